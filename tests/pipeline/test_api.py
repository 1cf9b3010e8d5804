import inspect
import io
import logging
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pandas as pd
import polars as pl
import pytest

import newsburst
from newsburst.cli.commands.detect import detect as command
from newsburst.evaluation.generator import Stream
from newsburst.model.errors import NewsburstError, UsageError

STREAM = Stream(days=5, posts_per_day=500)
POSTS = STREAM.posts().select("id", "time", "text", "author")
PRESETS = ["default", "twevent"]


@cache
def usual(preset="default"):
    return newsburst.detect(POSTS, preset=preset)


def quake_in(events):
    return next(event for event in events if "Arequipa" in " ".join([event.headline, *event.segments]))


def test_it_finds_what_was_planted():
    planted = dict(STREAM.gold().select("id", "event").rows())
    assert {planted.get(event.headline_post_id) for event in usual()} == {
        "earthquake",
        "resignation",
        "final",
    }
    assert all(isinstance(event, newsburst.Event) and event.kept for event in usual())
    assert usual().tally.posts == len(POSTS)


def test_the_command_and_the_function_take_the_same_options():
    def defaults(function):
        return {name: option.default for name, option in inspect.signature(function).parameters.items()}

    of_the_command = {"output": None, "format": None, "by": "event"}
    assert defaults(command) | {"stage": None} == defaults(newsburst.detect) | of_the_command


def test_every_form_of_input_gives_the_same_events(tmp_path):
    POSTS[::2].write_csv(tmp_path / "even.csv")
    POSTS[1::2].write_parquet(tmp_path / "odd.parquet")
    forms = [
        tmp_path,
        tmp_path.iterdir(),
        POSTS.lazy(),
        POSTS.iter_rows(named=True),
        pd.DataFrame(POSTS.to_dicts()),
    ]
    for form in forms:
        assert newsburst.detect(form) == usual()


@pytest.mark.parametrize("preset", PRESETS)
def test_row_order_and_repeated_rows_change_nothing(preset):
    mixed = pl.concat([POSTS, POSTS[::7]]).sample(fraction=1, shuffle=True, seed=1)
    events = newsburst.detect([mixed[:900], mixed[900:]], preset=preset)
    assert events == usual(preset) and len(events) > 0
    assert events.tally.skipped == {"duplicate": len(POSTS[::7])}


def test_events_are_a_sequence_a_frame_and_a_display(tmp_path):
    events = usual()
    assert list(events[1:]) == list(events)[1:] and events[-1] in events
    assert events.to_polars()["id"].to_list() == events.to_pandas()["id"].tolist() == [e.id for e in events]
    assert events.to_pandas()["first_seen"][0] == events[0].first_seen
    assert events[0].headline[:30] in repr(events) and repr(events[:0]) == "0 events."
    assert events[:0].to_pandas().empty
    events.write(tmp_path / "events.jsonl")
    assert len((tmp_path / "events.jsonl").read_bytes().splitlines()) == len(events)


def test_a_notebook_shows_markup_as_text():
    posts = POSTS.with_columns(pl.col("text").str.replace_all("Arequipa", "Arequipa <i a=b>"))
    shown = newsburst.detect(posts)._repr_html_()
    assert "&lt;i a=b" in shown and "<i a=b" not in shown


def test_selection_leaves_the_events_as_they_were():
    chosen, others = newsburst.detect(POSTS, query="velden"), newsburst.detect(POSTS, exclude="velden")
    assert len(chosen) == 1
    assert sorted([*chosen, *others], key=lambda event: (event.window_start, event.rank)) == usual()


def test_all_adds_only_rejected_candidates():
    events = newsburst.detect(POSTS, all=True)
    assert [event for event in events if event.kept] == usual() and len(events) > len(usual())


def test_disasters_are_selected_by_type_and_country():
    events = newsburst.detect(POSTS, type="earthquake", country="PE")
    assert events[0].frame.place.name == "Arequipa" and events[0].frame.casualties.dead == 20
    assert events == [event for event in usual() if event.frame]
    assert not any(event.frame for event in newsburst.detect(POSTS, frames=False))


@pytest.mark.parametrize(
    "day", ["2025-03-14", date(2025, 3, 14), datetime(2025, 3, 14, tzinfo=UTC), "2025-03-14T05:30+05:30"]
)
def test_since_and_until_split_the_run(day):
    before, after = newsburst.detect(POSTS, until=day), newsburst.detect(POSTS, since=day)
    assert max(event.window_start.day for event in before) == 13
    assert {event.window_start.day for event in after} == {14}


def test_windows_and_bare_times_follow_the_zone():
    bare = POSTS.with_columns(pl.col("time").dt.to_string("%Y-%m-%d %H:%M:%S"))
    event = quake_in(newsburst.detect(bare, tz="Asia/Kolkata", since="2025-03-13"))
    assert event.window_start.isoformat() == "2025-03-13T00:00:00+05:30"
    assert event.post_ids == quake_in(usual()).post_ids
    assert event.first_seen == quake_in(usual()).first_seen - timedelta(hours=5.5)


@pytest.mark.parametrize(("day", "hours"), [((2025, 3, 30), 23), ((2025, 10, 26), 25)])
def test_a_day_on_which_the_clocks_change_is_one_window(day, hours):
    midnight = datetime(*day, tzinfo=ZoneInfo("Europe/Lisbon"))
    moved = POSTS.with_columns(pl.col("time") + (midnight.astimezone(UTC) - STREAM.start - timedelta(days=3)))
    event = quake_in(newsburst.detect(moved, tz="Europe/Lisbon"))
    assert event.window_start == midnight
    assert event.window_end.timestamp() - midnight.timestamp() == hours * 3600
    assert sum(event.timeline) == event.n_posts


@pytest.mark.parametrize("preset", PRESETS)
class TestFaultsOfOtherTools:
    def test_a_few_posts_over_thousands_of_empty_windows(self, preset):
        sparse = POSTS[:12].with_columns(pl.col("time") + pl.duration(days=400 * pl.int_range(12)))
        assert newsburst.detect(sparse, window="1m", preset=preset) == []

    def test_strictly_increasing_times(self, preset):
        posts = POSTS.with_columns(pl.col("time") + pl.duration(microseconds=pl.int_range(pl.len())))
        assert posts["time"].is_unique().all()
        assert quake_in(newsburst.detect(posts, preset=preset)).window_start.day == 13

    def test_no_mention_author_hashtag_or_id(self, preset):
        plain = POSTS.select("time", pl.col("text").str.replace_all(r"(RT )?[@#]\w+:?|https://\S+", ""))
        assert quake_in(newsburst.detect(plain, preset=preset)).n_sources > 5

    @pytest.mark.parametrize("ids", [2**62 + pl.int_range(pl.len()), "at://did:plc:x/post/" + pl.col("id")])
    def test_ids_come_back_as_they_were(self, preset, ids, tmp_path):
        (posts := POSTS.with_columns(id=ids)).write_ndjson(tmp_path / "posts.jsonl")
        texts = {str(id): text for id, text in posts.select("id", "text").rows()}
        event = quake_in(newsburst.detect(tmp_path / "posts.jsonl", preset=preset))
        assert all(texts[post.id] == post.text for post in event.evidence) and set(event.post_ids) <= set(
            texts
        )

    def test_an_optional_key_that_comes_and_goes(self, preset):
        rows = [
            row | {"author": row["author"]} if n % 3 else {"time": row["time"], "text": row["text"]}
            for n, row in enumerate(POSTS.to_dicts())
        ]
        events = newsburst.detect(rows, preset=preset)
        assert events.tally.posts == len(POSTS) and quake_in(events).n_authors > 5

    def test_every_post_identical(self, preset):
        assert (
            newsburst.detect(POSTS.with_columns(text=pl.lit("Big fire in Porto tonight")), preset=preset)
            == []
        )

    @pytest.mark.parametrize("text", ["", "!!! 😀", "https://example.org/a", "the of and"])
    def test_a_window_without_a_word(self, preset, text):
        blank = POSTS.with_columns(
            text=pl.when(pl.col("time").dt.day() == 11).then(pl.lit(text)).otherwise("text")
        )
        assert quake_in(newsburst.detect(blank, preset=preset, all=True)).window_start.day == 13

    @pytest.mark.parametrize("year", [1970, 2099])
    def test_one_absurd_date(self, preset, year):
        stray = POSTS[:1].with_columns(id=pl.lit("stray"), time=datetime(year, 1, 1, tzinfo=UTC))
        events = newsburst.detect([POSTS, stray], preset=preset)
        assert {event.window_start.year for event in events} == {2025}
        assert quake_in(events).window_start.day == 13


def test_nothing_but_chatter_gives_no_event():
    assert newsburst.detect(Stream(days=8, posts_per_day=1500, planted=False).posts()) == []


def test_skipped_rows_are_a_warning(caplog):
    rows = [*POSTS[:60].to_dicts(), {"time": "whenever", "text": "no time to speak of"}]
    with caplog.at_level(logging.WARNING, "newsburst"):
        assert newsburst.detect(rows).tally.posts == 60
    assert "skipped 1 of 61 rows" in caplog.text


def test_wrong_options_and_empty_input_raise():
    with pytest.raises(UsageError, match="length of time"):
        newsburst.detect(POSTS, window=5)
    with pytest.raises(TypeError, match="windows"):
        newsburst.detect(POSTS, windows="1d")
    with pytest.raises(NewsburstError, match="no rows"):
        newsburst.detect(iter([]))


@pytest.mark.parametrize("posts", [io.StringIO("time,text\n"), POSTS["text"], pd.Series(["A post"]), ""])
def test_what_is_no_path_is_not_taken_for_one(posts):
    with pytest.raises(UsageError, match=r"give paths|name is empty"):
        newsburst.detect(posts)


def test_an_address_is_told_from_a_missing_file():
    with pytest.raises(NewsburstError, match="download the file"):
        newsburst.detect("http://127.0.0.1/posts.csv")


def test_options_given_as_objects():
    assert newsburst.detect(POSTS, tz=UTC) == newsburst.detect(POSTS, tz=ZoneInfo("UTC")) == usual()
    with pytest.raises(UsageError, match="such as '2'"):
        newsburst.detect(POSTS, time_column=2)


def test_dir_lists_the_public_names():
    assert set(newsburst.__all__) <= set(dir(newsburst))
