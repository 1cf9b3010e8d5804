from collections import Counter

import polars as pl

from newsburst.evaluation.generator import Stream, stream
from newsburst.model.posts import POST_SCHEMA


def test_a_seed_fixes_the_stream():
    assert Stream(4, 200).posts().equals(Stream(4, 200).posts())
    assert not Stream(4, 200).posts().equals(Stream(4, 200, seed=1).posts())


def test_batches_are_bounded_ordered_and_hold_every_plant(monkeypatch):
    monkeypatch.setattr(stream, "BATCH", 150)
    made = Stream(days=14, posts_per_day=400)
    batches, gold = list(made.batches()), made.gold()
    posts = pl.concat(batches)
    assert len(batches) == 14 * 3
    assert posts.schema == POST_SCHEMA
    assert posts["time"].is_sorted() and posts["id"].is_unique().all()
    assert len(posts) == 14 * 400 + len(gold)
    assert set(gold["id"]) <= set(posts["id"])
    assert not posts["text"].str.contains(r"[{}$]").any()


def test_the_script_repeats_in_other_places():
    made = Stream(days=14, posts_per_day=0)
    told = made.posts().join(made.gold(), on="id")
    assert told.filter(event="earthquake")["time"].dt.day().unique().to_list() == [13, 14, 15]
    assert told.filter(event="earthquake-1")["text"].str.contains("Izmir|Turkey").all()
    assert told.filter(event="ranter")["author"].n_unique() == 1
    assert set(told.filter(~pl.col("news"))["event"]) >= {"greeting", "giveaway", "weatherbot", "copypasta"}


def test_chatter_is_zipfian_and_sleeps_at_night():
    posts = Stream(days=4, posts_per_day=2000, planted=False).posts()
    counts = [count for _, count in Counter(" ".join(posts["text"]).split()).most_common()]
    assert len(posts) == 8000
    assert 5 < counts[9] / counts[99] < 15
    hours = posts["time"].dt.hour()
    assert (hours == 20).sum() > 4 * (hours == 3).sum()
