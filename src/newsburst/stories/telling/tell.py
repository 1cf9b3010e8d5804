"""From a story's posts, events and frame to a `Story`."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np
import polars as pl

from newsburst.detection.window import count_window
from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame
from newsburst.model.story import Story, score_of
from newsburst.stories.telling.languages import post_languages, ranked_languages
from newsburst.stories.telling.leading import best_event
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
    best = best_event(events, frame)
    sample = sample_of(posts, wanted_posts(best, frame))
    counted = count_window(reach.first_seen, reach.last_seen + timedelta(hours=1), sample)
    quoter, spoken = Quoter(counted, frame), post_languages(counted)
    langs = ranked_languages(reach.stated, spoken[sample["lang"].is_null().to_numpy()])
    rows = {lang: own for lang in langs if len(own := np.flatnonzero(spoken == lang))}
    ids, everything = sample["id"].to_list(), np.arange(len(sample))

    main = next(iter(rows), "")
    if best:
        headline, source = best.headline, best.headline_post_id
        main = (spoken[ids.index(source)] if source in ids else None) or main
    else:
        row, headline = quoter.headline(rows.get(main, everything))
        source = ids[row]
    others = {lang: quoter.headline(own) for lang, own in rows.items() if lang != main}
    headlines = {lang: others[lang].text if lang in others else headline for lang in rows}
    summary, denying = quoter.summary(rows.get(main, everything), headline), denials_of(frame)
    evidence = sorted({*quoter.evidence(), *[row for row, post in enumerate(ids) if post in denying][:1]})

    story = Story(
        id=id,
        rank=rank,
        score=score_of(reach.n_sources),
        headline=headline,
        headlines={lang: text for lang, text in headlines.items() if text},
        summary=[quote.text for quote in summary] or [headline],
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
    quoted = [*evidence, *(quote.row for quote in (*summary, *others.values()))]
    return Telling(story, {source, *(ids[row] for row in quoted)})
