"""From a story's posts, events and frame to a `Story`."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import polars as pl

from newsburst.detection.window import count_window
from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame
from newsburst.model.score import score_of, severity_of
from newsburst.model.story import Story
from newsburst.stories.telling.languages import post_languages, ranked_languages
from newsburst.stories.telling.posts import denials_of, sample_of, wanted_posts
from newsburst.stories.telling.quoting import Quoter
from newsburst.stories.telling.reach import Reach


class Telling(NamedTuple):
    story: Story
    quoted: set[str]
    """The ids of the posts whose words it repeats."""


def tell(
    id: str, posts: pl.DataFrame, events: Sequence[Event], frame: Frame | None, reach: Reach, rank: int = 0
) -> Telling:
    """`posts` are STORY_POSTS in time order, and need hold no more than their `sample_of`."""
    sample = sample_of(posts, wanted_posts(events, frame))
    counted = count_window(reach.first_seen, reach.last_seen + timedelta(hours=1), sample)
    spoken, ids, denying = post_languages(counted), sample["id"].to_list(), denials_of(frame)
    langs = ranked_languages(reach.stated, spoken[[lang is None for lang in sample["lang"].to_list()]])

    quoter = Quoter(counted, spoken, frame)
    headline = quoter.headline()
    main = spoken[headline.row]
    headlines = {lang: headline if lang == main else quoter.headline(lang) for lang in langs}
    summary = quoter.summary(headline, main)
    evidence = sorted(
        {*quoter.evidence(headline), *[row for row, post in enumerate(ids) if post in denying][:1]}
    )

    story = Story(
        id=id,
        rank=rank,
        score=score_of(reach.n_sources, reach.n_texts, severity_of(frame)),
        single_source=reach.n_sources == 1,
        headline=headline.text,
        headline_post_id=ids[headline.row],
        headlines={lang: quote.text for lang, quote in headlines.items() if quote.text},
        summary=[quote.text for quote in summary or [headline]],
        first_seen=reach.first_seen,
        last_seen=reach.last_seen,
        n_posts=reach.n_posts,
        n_sources=reach.n_sources,
        langs=langs,
        volume=reach.volume,
        developments=sorted(events, key=lambda event: (event.window_start.timestamp(), event.rank)),
        evidence=[
            Evidence(post_id, text, author, time.astimezone(reach.first_seen.tzinfo), link)
            for post_id, time, text, author, link, *_ in map(sample.row, evidence)
        ],
        post_ids=posts["id"].to_list(),
        frame=frame,
    )
    quoted = [*evidence, *(quote.row for quote in (*summary, *headlines.values()) if quote.text)]
    return Telling(story, {ids[row] for row in quoted})
