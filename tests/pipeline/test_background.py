from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import polars as pl
import psutil
import pytest

import newsburst
from newsburst.background.counts import ALL_POSTS, SHARE, USES, WHOLE_SHARE, WINDOWS
from newsburst.background.saved import PHRASE_COLUMNS, open_background
from newsburst.evaluation.generator import Stream
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.pipeline.background import build_background
from newsburst.text.tokens import hash_phrases
from tests.servers import PASSWORD, redis_server
from tests.sources.wikipedia.dumps import articles

STREAM = Stream(days=5, posts_per_day=1000)
POSTS = STREAM.posts()


def days(first, last):
    since, until = (STREAM.start + timedelta(days=day) for day in (first, last))
    return POSTS.filter(pl.col("time").is_between(since, until, closed="left"))


def phrase_counts(path):
    saved = open_background(path)
    keys, values = map(np.concatenate, zip(*saved.table.parts(), strict=True))
    return keys.tolist(), values[:, PHRASE_COLUMNS].tolist(), saved.contents


def test_the_counts_are_those_of_equations_12_and_14(tmp_path):
    texts = [
        ["red fox runs", "red fox sleeps", "owl. Owl hoots", "rain falls"],
        ["owl flies", "snow"],
        ["wind"],
    ]
    rows = [
        {"time": datetime(2024, 5, day, hour, tzinfo=UTC), "text": text}
        for day, today in enumerate(texts, 1)
        for hour, text in enumerate(today)
    ]
    built = build_background(rows, tmp_path / "past")
    saved = open_background(tmp_path / "past")
    counts = saved.phrases(hash_phrases(["owl", "red fox", "wolf"]))
    assert counts.values[:, USES].tolist() == [3, 2, 0] and counts.totals[:3].tolist() == [15, 7, 2]
    [history] = saved.history(hash_phrases(["owl"])).values
    assert history[SHARE] / WHOLE_SHARE / history[WINDOWS] == (1 / 4 + 1 / 2) / 2
    assert (built.posts, built.windows) == (7, 3)


def test_extending_equals_counting_once_in_any_order_and_with_overlaps(tmp_path):
    build_background(POSTS, tmp_path / "once")
    for first, last in [(3, 4), (0, 2), (1, 5), (0, 5)]:
        built = build_background(days(first, last), tmp_path / "grown", extend=True)
    assert phrase_counts(tmp_path / "grown") == phrase_counts(tmp_path / "once")
    assert built.tally.skipped == {"from a time that the background holds": len(POSTS)}


def test_the_rest_of_a_day_is_added_but_is_no_second_window(tmp_path):
    build_background(days(0, 1.5), tmp_path / "past")
    built = build_background(days(1, 3), tmp_path / "past", extend=True)
    assert (built.posts, built.windows) == (len(days(0, 3)), 3)
    assert build_background(days(0, 3), tmp_path / "past", extend=True).tally.posts == 0


def test_days_are_not_lost_by_a_forgotten_flag(tmp_path):
    path = tmp_path / "past"
    build_background(days(1, 3), path, window="12h", tz="Asia/Tokyo")
    before = path.read_bytes()
    for other in (days(2, 5), days(0, 2)):
        with pytest.raises(NewsburstError, match="--extend, or pass --replace"):
            build_background(other, path)
    with pytest.raises(UsageError, match="windows of 12h in Asia/Tokyo"):
        build_background(days(3, 4), path, extend=True, window="1d")
    assert path.read_bytes() == before
    assert build_background(days(3, 4), path, extend=True).posts == len(days(1, 4))
    assert build_background(days(0, 4), path).posts == len(days(0, 4))
    assert build_background(days(4, 5), path, replace=True).posts == len(days(4, 5))


@pytest.mark.parametrize("preset", ["default", "twevent"])
def test_a_saved_past_is_as_good_as_the_past_itself(tmp_path, preset):
    build_background(days(0, 3), tmp_path / "past")
    whole = newsburst.detect(days(0, 4), since="2025-03-13", preset=preset)
    saved = newsburst.detect(days(3, 4), background=tmp_path / "past", preset=preset)
    alone = newsburst.detect(days(3, 4), preset=preset)
    quake = [
        next(e for e in events if "arequipa" in " ".join(e.segments).lower()) for events in (whole, saved)
    ]
    assert quake[1].n_posts == pytest.approx(quake[0].n_posts, rel=0.1)
    assert len(saved) <= len(whole) + 1 and list(saved) != list(alone)


@pytest.mark.parametrize("preset", ["default", "twevent"])
def test_a_window_is_left_out_of_a_background_that_holds_it(tmp_path, preset):
    build_background(days(0, 3), tmp_path / "before")
    (tmp_path / "with").write_bytes((tmp_path / "before").read_bytes())
    build_background(days(3, 4), tmp_path / "with", extend=True)
    before, held = (
        newsburst.detect(days(3, 4), background=tmp_path / name, preset=preset) for name in ("before", "with")
    )
    assert list(held) == list(before) != []


def test_other_posts_from_the_same_day_stay_in_the_background(tmp_path):
    build_background(
        [{"time": f"2025-03-13T{time}", "text": "calm"} for time in ("00:00", "23:59")], tmp_path / "p"
    )
    saved = open_background(tmp_path / "p")
    times = np.array([datetime(2025, 3, 13, 12, tzinfo=UTC).timestamp() * 1e6], np.int64)
    own, other = saved.phrases(hash_phrases(["calm"])), saved.phrases(hash_phrases(["storm"]))
    assert saved.holds(times, own) and not saved.holds(times, other._replace(values=other.values + 1))
    assert not saved.holds(times + 10**11, own) and own.totals[ALL_POSTS] == 2


def test_history_of_another_window_length_is_not_used(tmp_path, caplog):
    build_background(days(0, 3), tmp_path / "past")
    assert newsburst.detect(days(3, 4), background=tmp_path / "past", preset="twevent", window="6h")
    assert "another --window" in caplog.text


def test_redis_gives_what_files_give(newsburst, tmp_path):
    for name, (first, last) in {"old": (0, 2), "new": (2, 3), "today": (3, 5)}.items():
        days(first, last).write_parquet(tmp_path / f"{name}.parquet")
    (tmp_path / "dump.xml").write_bytes(articles("[[Arequipa]] had an [[earthquake]].", "An earthquake."))

    def run(anchors, past):
        results = [
            newsburst("anchors", tmp_path / "dump.xml", "-o", anchors),
            newsburst("background", tmp_path / "old.parquet", "-o", past, "--anchors", anchors),
            newsburst("background", tmp_path / "new.parquet", "-o", past, "--anchors", anchors, "--extend"),
        ]
        for preset in ("default", "twevent"):
            tables = ["--anchors", anchors, "--background", past, "--db", tmp_path / "db"]
            results.append(newsburst("detect", tmp_path / "today.parquet", "--preset", preset, *tables))
        assert all(result.code == 0 and PASSWORD not in result.err for result in results)
        assert "in 3 windows" in results[2].err and results[-1].out
        return [result.out for result in results]

    with redis_server(tmp_path) as url:
        assert run(url, url) == run(tmp_path / "anchors", tmp_path / "past")
    assert not any(PASSWORD.encode() in file.read_bytes() for file in tmp_path.glob("db*"))


def test_wrong_tables_are_refused_before_any_post_is_read(newsburst, tmp_path):
    (tmp_path / "posts.csv").write_text("no posts here")
    for flag in ("--background", "--anchors"):
        result = newsburst("detect", tmp_path / "posts.csv", flag, tmp_path / "missing")
        assert result.code == 1 and f"make one with `newsburst {flag[2:]}" in result.err
    assert (
        "name another file"
        in newsburst("background", tmp_path / "posts.csv", "-o", tmp_path / "posts.csv").err
    )


@pytest.mark.parametrize("how", [{}, {"extend": True}, {"replace": True}])
def test_a_table_is_no_longer_mapped_when_it_is_replaced(tmp_path, monkeypatch, how):
    """Windows would refuse."""
    build_background(days(0, 2), tmp_path / "past")
    mapped, replace = [], Path.replace

    def checked(draft, target):
        mapped.append([one.path for one in psutil.Process().memory_maps() if str(tmp_path) in one.path])
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", checked)
    build_background(days(0, 3), tmp_path / "past", **how)
    assert mapped == [[]]
