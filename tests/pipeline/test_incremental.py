from dataclasses import astuple
from datetime import timedelta

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from newsburst.background.counts import ALL_POSTS
from newsburst.background.rolling import Background
from newsburst.model.posts import conform
from newsburst.model.settings import Settings
from newsburst.pipeline.incremental import sliding
from newsburst.pipeline.incremental.following import follow
from newsburst.pipeline.incremental.precheck import may_burst
from newsburst.pipeline.incremental.recent import Recent
from newsburst.sources.live.source import Deleted
from newsburst.stories.tracking.tracker import Tracker
from newsburst.text.tokens import tokenise
from tests.live.made import BREAKS, FIRE, MINUTE, chatter, story, stream


def table(posts):
    return conform(posts).with_columns(batch=pl.lit(0, pl.Int64))


@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "add", "remove", "drop"]), st.sets(st.integers(0, 19))), max_size=8
    )
)
def test_kept_tokens_are_those_of_the_posts_whatever_came_and_went(steps):
    posts, recent, held = table(chatter()[:20]), Recent(), set()
    for step, rows in steps:
        if step == "add":
            assert len(recent.add(posts[sorted(rows)])) == len(rows - held)
            held |= rows
        elif step == "remove":
            recent.remove(Deleted(frozenset(posts["id"].gather(sorted(rows)))))
            held -= rows
        elif held:
            first = posts["id"].index_of(recent.posts["id"][0])
            recent.drop_first(1)
            held.remove(first)
        assert (
            set(recent.posts["id"]) == set(posts["id"].gather(sorted(held)))
            and recent.posts["time"].is_sorted()
        )
        pairs = zip(
            astuple(recent.tokens(0, len(held))), astuple(tokenise(recent.posts["text"])), strict=True
        )
        assert all(np.array_equal(*pair) for pair in pairs)


def test_the_background_holds_only_a_bounded_past(monkeypatch):
    monkeypatch.setattr(sliding, "MEMORY", 5)
    monkeypatch.setattr(sliding, "FEWEST_POSTS", 30)
    posts, window = table(chatter()[:2000]), sliding.Sliding(Settings(window=timedelta(minutes=10)))
    window.add(posts)
    looks = [look.context for look in window.advance(posts["time"].to_physical().max())]
    assert len(looks) > 100
    for context in looks:
        earlier = posts.filter(
            pl.col("time").is_between(context.window.start - timedelta(minutes=66), context.window.start)
        )
        assert 0 < context.past.whole.totals[ALL_POSTS] <= len(earlier)
    assert len(window.buckets) == 6 and len(window.recent.posts) < 300


def glances(*stories):
    """The end of each, and whether the tracker saw it."""
    posts, window, tracker = table(stream(*stories)), sliding.Sliding(Settings(window=30 * MINUTE)), Tracker()
    window.add(posts)
    looks = window.advance(posts["time"].to_physical().max())
    followed = ((look, follow(look, window, tracker)) for look in looks)
    return {look.context.window.end: bool(step) for look, step in followed if look.is_glance}


def test_more_of_a_large_story_waits_for_the_full_looks_and_a_new_one_does_not():
    fire = story("fire", FIRE, BREAKS + 30 * MINUTE, posts=8, every=5)
    tracked = [end for end, is_tracked in glances(story(posts=300, every=8), fire).items() if is_tracked]
    assert [end for end in tracked if BREAKS < end < BREAKS + 3 * MINUTE]
    assert not [end for end in tracked if BREAKS + 15 * MINUTE < end < BREAKS + 30 * MINUTE]
    assert [end for end in tracked if BREAKS + 30 * MINUTE < end < BREAKS + 31 * MINUTE]


def test_copies_pass_no_precheck():
    def passes(texts):
        return may_burst(tokenise(texts), 3, 3, np.empty(0, np.uint64), Background())

    texts = story(posts=6)["text"].to_list()
    assert passes(texts) and not passes([f"RT @user{n}: {texts[0]}" for n in range(6)])
