"""Stories as output, from hand-made steps and from the generated stream."""

import csv
import json
import pickle
from contextlib import closing
from itertools import islice

import msgspec
import polars as pl
import pytest
from msgspec.structs import replace

import newsburst as library
from newsburst.evaluation.generator import Stream
from newsburst.model.frame import Frame, Place
from newsburst.pipeline import collector, job
from newsburst.pipeline.api import plan
from newsburst.pipeline.batch import WindowResult
from tests.store.made import DAY, START, quake
from tests.stories.made import event_of, post, step, table

pytestmark = pytest.mark.usefixtures("saving_each_window")
QUAKE = [post(f"q{n}", f"Strong quake shakes Arequipa, street {n}", "quake") for n in range(3)]
SISMO = [post(f"s{n}", f"Fuerte sismo sacude el sur, calle {n}", "sismo", day=1) for n in range(2)]
TRAM = [post(f"t{n}", f"Council approves tram line {n}", "tram", day=2) for n in range(4)]
QUIET = post("late", "Aid reaches Arequipa after the quake", "quake", day=3)
NAMESAKE = post("q0", "What is for lunch?", hour=9)
SPAM = post("spam", "Win a phone", day=3)
FLOOD = Frame("NATURAL_DISASTER", "FLOODS", Place("Recife", country="BR"))
SISMO_EVENT = event_of("e2", SISMO, frame=FLOOD)
REJECTED = event_of("no", [SPAM, QUIET], kept=False, story_id="no")
# The second story proves to be part of the first, which goes on without a burst.
DAYS = [
    ([*QUAKE, NAMESAKE], {"events": [event_of("e1", QUAKE)]}),
    (SISMO, {"events": [SISMO_EVENT], "frames": {"sismo": FLOOD}, "young": ["sismo"]}),
    (TRAM, {"events": [event_of("e3", TRAM)], "young": ["sismo"]}),
    ([QUIET, SPAM], {"events": [REJECTED], "frames": {"quake": quake(9)}, "merged": {"sismo": "quake"}}),
    ([post("chat", "Good morning", day=4)], {}),
]


@pytest.fixture
def taken(monkeypatch):
    """Puts DAYS in the tracker's place; gives the days that have been taken so far."""
    days = []

    def windows(batches, settings, tally, cluster, checkpoint):
        for day, (posts, found) in enumerate(DAYS):
            days.append(day)
            window = table(posts).drop("story_id", "source", "fit")
            is_done = bool(checkpoint) and day < checkpoint.windows
            if checkpoint and not is_done:
                checkpoint.windows += 1
            made = step() if is_done else step(posts=posts, **found)
            yield WindowResult(START + day * DAY, START + (day + 1) * DAY, window, made, is_done)

    monkeypatch.setattr(job, "detect_windows", windows)
    return days


def test_events_wait_only_while_their_story_may_be_merged(taken):
    given = [(len(taken), [(e.id, e.story_id) for e in events]) for events in plan([]).windows()]
    assert given == [(1, [("e1", "quake")]), (4, [("e2", "quake")]), (4, [("e3", "tram")]), (4, []), (5, [])]


def test_a_story_has_the_posts_of_its_quiet_days_and_of_what_was_merged(taken):
    first, second = library.detect([], all=True).stories
    assert (first.id, first.rank, first.frame, second.id, second.rank) == ("quake", 1, quake(9), "tram", 2)
    assert first.post_ids == ["q0", "q1", "q2", "s0", "s1", "late"]
    assert [bar.posts for bar in first.volume] == [3, 2, 0, 1]
    assert first.developments[1] == replace(SISMO_EVENT, story_id="quake")


@pytest.mark.parametrize(
    ("options", "stories"),
    [
        ({"type": "earthquake"}, {"quake": 1}),
        ({"country": "PE"}, {"quake": 1}),
        ({"query": "sismo shakes"}, {"quake": 1}),
        ({"exclude": "sismo"}, {"tram": 2}),
        ({"type": "flood"}, {}),
        ({"query": "recife"}, {}),
    ],
)
def test_a_story_is_selected_whole_by_its_own_frame(taken, tmp_path, options, stories):
    events = library.detect([], posts_out=tmp_path / "posts.csv", **options)
    assert {story.id: story.rank for story in events.stories} == stories
    own = {"quake": (["e1", "e2"], 6), "tram": (["e3"], 4)}
    assert [event.id for event in events] == [id for story in stories for id in own[story][0]]
    rows = pl.read_csv(tmp_path / "posts.csv")
    assert rows["story_id"].drop_nulls().to_list() == [id for id in stories for _ in range(own[id][1])]
    assert set(rows["event_id"].drop_nulls()) == {event.id for event in events}


@pytest.mark.parametrize("all", [False, True])
def test_every_post_of_a_story_is_labelled_and_no_namesake(taken, tmp_path, all):
    library.detect([], posts_out=tmp_path / "posts.parquet", all=all)
    rows = pl.read_parquet(tmp_path / "posts.parquet").select("text", "event_id", "story_id")
    labels = {text: (event, story) for text, event, story in rows.iter_rows()}
    rejected = "no" if all else None
    assert [labels[each["text"]] for each in (QUAKE[0], NAMESAKE, SISMO[0], QUIET, SPAM)] == [
        ("e1", "quake"),
        (None, None),
        ("e2", "quake"),
        (rejected, "quake"),
        (rejected, rejected),
    ]


def test_no_file_shows_a_merged_storys_id(taken, newsburst, tmp_path):
    (posts := tmp_path / "in.csv").write_text("time,text\n")
    for by in ("event", "story"):
        files = [tmp_path / f"{by}.{suffix}" for suffix in ("jsonl", "csv", "html", "geojson")]
        assert newsburst("detect", posts, "--by", by, *(f"-o{file}" for file in files)).code == 0
        assert not any('"sismo"' in file.read_text("utf-8").replace(',"sismo",', "") for file in files)
        assert '"quake"' in files[0].read_text("utf-8")


@pytest.mark.parametrize("after", [2, 3, 4])
def test_a_run_that_resumes_around_a_merge_gives_the_same(taken, tmp_path, caplog, after):
    (posts := tmp_path / "in.csv").write_text("time,text\n")

    def run(name):
        events = library.detect(posts, db=tmp_path / name, posts_out=tmp_path / "out.csv")
        return list(events), list(events.stories), (tmp_path / "out.csv").read_bytes()

    expected, broken = run("unbroken"), plan(posts, db=tmp_path / "broken", posts_out=tmp_path / "out.csv")
    with closing(broken._stored(broken.db)) as windows:
        assert len(list(islice(windows, after))) == after
    with caplog.at_level("INFO", "newsburst"):
        assert run("broken") == expected and "Resuming" in caplog.text
    assert [story.n_posts for story in expected[1]] == [6, 4]


@pytest.fixture(scope="module")
def stream(tmp_path_factory):
    Stream(days=6, posts_per_day=900).posts().write_parquet(
        path := tmp_path_factory.mktemp("in") / "p.parquet"
    )
    return path


def test_every_format_holds_the_stories_that_python_gives(newsburst, stream, tmp_path):
    stories = library.detect(stream, tz="Asia/Kolkata").stories
    names = ("jsonl", "json", "csv", "parquet", "geojson", "html", "txt", "md")
    files = {name: tmp_path / f"s.{name}" for name in names}
    outputs = [f"-o{file}" for file in ("-", *files.values())]
    result = newsburst("detect", stream, "--tz", "Asia/Kolkata", "--by", "story", *outputs)
    assert f"They make {len(stories)} stories." in result.err and len(stories) > 3
    assert [story.rank for story in stories] == list(range(1, len(stories) + 1))
    assert [story.score for story in stories] == sorted((s.score for s in stories), reverse=True)

    assert msgspec.json.Decoder(library.Story).decode_lines(files["jsonl"].read_bytes()) == stories
    assert msgspec.json.decode(files["json"].read_bytes(), type=list[library.Story]) == stories
    assert msgspec.convert(pl.read_parquet(files["parquet"]).to_dicts(), list[library.Story]) == stories
    assert pl.read_parquet(files["parquet"]).equals(stories.to_polars())
    rows = list(csv.DictReader(files["csv"].read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows] == list(stories.to_pandas()["id"]) == [story.id for story in stories]
    assert rows[0]["dead"] == str(stories[0].frame.casualties.dead) and rows[0]["link"].startswith("https:")
    points = json.loads(files["geojson"].read_bytes())["features"]
    assert [point["id"] for point in points] == [story.id for story in stories if story.frame]
    assert result.out == files["txt"].read_text("utf-8")
    for name in ("txt", "md", "html"):
        assert all(story.headline in files[name].read_text("utf-8") for story in stories[:12])
    assert repr(stories[:1]).endswith("\n1 story.") and stories[0].headline in stories._repr_html_()


def test_a_briefing_holds_stories_beside_a_file_of_events(newsburst, stream, tmp_path):
    newsburst("detect", stream, "-o", tmp_path / "brief.md", "-o", tmp_path / "events.jsonl")
    events = library.detect(stream)
    assert len((tmp_path / "events.jsonl").read_bytes().splitlines()) == len(events) > len(events.stories)
    events.write(tmp_path / "python.md")
    briefings = [
        (tmp_path / name).read_text("utf-8").split("\n## ")[1:] for name in ("brief.md", "python.md")
    ]
    assert briefings[0] == briefings[1] and events.stories[0].headline in briefings[0][0]


def test_stories_are_told_only_when_they_are_asked_for(newsburst, stream, monkeypatch):
    told, tell = [], collector.tell
    monkeypatch.setattr(collector, "tell", lambda id, *rest: told.append(id) or tell(id, *rest))
    events = pickle.loads(pickle.dumps(library.detect(stream)))
    assert not told
    assert [story.id for story in events[:1].stories] == told == [events[0].story_id]
    monkeypatch.setattr(collector.Collector, "add", None)
    assert newsburst("detect", stream, "--type", "any").code == 0


def test_no_stories_still_make_valid_files(newsburst, stream, tmp_path):
    names = ("s.csv", "s.parquet", "s.md", "s.txt", "s.html")
    outputs = (f"-o{tmp_path / name}" for name in names)
    assert newsburst("detect", stream, "--by", "story", "--until", "2020-01-01", *outputs).code == 0
    assert "n_sources" in pl.read_parquet(tmp_path / "s.parquet").columns
    assert "No stories." in (tmp_path / "s.md").read_text()


def test_a_wrong_unit_is_refused(newsburst, stream):
    result = newsburst("detect", stream, "--by", "day")
    assert result.code == 2 and "--by story" in result.err
