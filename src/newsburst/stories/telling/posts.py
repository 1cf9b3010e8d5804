"""The table of a story's posts, and the sample of it that is read."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.ids import content_hashes

STORY_POSTS = pl.Schema(
    {name: POST_SCHEMA[name] for name in ("id", "time", "text", "author", "link", "lang")}
    | {"story_id": pl.String(), "source": pl.Int64(), "fit": pl.Float64()}
    | {"voice": pl.Int64(), "luck": pl.Float64()}
)
EARLIEST, PER_LANGUAGE, CONTENDERS = 20, 150, 10
_BITS = 52


def story_posts(joined: pl.DataFrame, lang: str | None = None) -> pl.DataFrame:
    """A step's posts as STORY_POSTS. `lang` is the language that the user gave for all of them.

    `voice` stands for the author; a text without one has its own. The posts with most `luck` are a sample
    that favours a good fit. Luck comes from a post's content, so the sample is the same however they arrived.
    """
    if joined.is_empty():
        return STORY_POSTS.to_frame()
    authors, source = joined["author"], joined["source"].to_numpy().view(np.int64)
    hashes = content_hashes(joined["text"], authors, joined["time"]) >> 64 - _BITS
    made = {
        "source": source,
        "lang": [lang] * len(joined) if lang else joined["lang"],
        "voice": np.where(authors.is_null().to_numpy(), source, voices(authors).to_numpy()),
        "luck": np.log((hashes + 1) / 2**_BITS) / (joined["fit"].to_numpy() ** 2 + 0.01),
    }
    return pl.DataFrame(
        {name: made[name] if name in made else joined[name] for name in STORY_POSTS}, STORY_POSTS
    )


def voices(authors: pl.Series) -> pl.Series:
    """A number for each author, the same on every machine."""
    return pl.Series(content_hashes(None, authors, None) >> 64 - _BITS, dtype=pl.Int64)


def denials_of(frame: Frame | None) -> list[str]:
    """The ids of the posts that dispute it."""
    spans = frame.spans if frame and frame.disputed else []
    return [span.post_id for span in spans if span.label == "DENIAL" and span.post_id]


def wanted_posts(events: Sequence[Event], frame: Frame | None) -> list[str]:
    """Those that head its largest events, give its latest tolls or dispute it."""
    largest = sorted(events, key=lambda e: (-e.n_sources, e.window_start.timestamp(), e.rank))[:CONTENDERS]
    reports = frame.casualties.reports[-CONTENDERS:] if frame else []
    tolls = [report.post_id for report in reports if report.post_id]
    return [*(event.headline_post_id for event in largest), *tolls, *denials_of(frame)]


def sample_of(posts: pl.DataFrame, wanted: list[str]) -> pl.DataFrame:
    """Of posts in time order with a text: the earliest, the luckiest in each language, and some by id."""
    if len(posts) <= PER_LANGUAGE:
        return posts
    return posts.filter(
        (pl.int_range(pl.len()) < EARLIEST)
        | (pl.col("luck").rank("ordinal", descending=True).over("lang") <= PER_LANGUAGE)
        | pl.col("id").is_in(wanted)
    )
