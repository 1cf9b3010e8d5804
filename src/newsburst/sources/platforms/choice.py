"""Telling platforms apart by their records."""

from typing import Any

from newsburst.sources.columns.names import names_text
from newsburst.sources.formats.objects import wanted_fields
from newsburst.sources.job import ReadJob
from newsburst.sources.platforms import (
    bluesky,
    jetstream,
    mastodon,
    reddit,
    snscrape,
    telegram,
    twitter_v1,
    twitter_v2,
    zeeschuimer,
)
from newsburst.sources.platforms.platform import Platform

PLATFORMS = (
    bluesky.PLATFORM,
    jetstream.PLATFORM,
    mastodon.PLATFORM,
    reddit.PLATFORM,
    snscrape.PLATFORM,
    telegram.PLATFORM,
    twitter_v1.ARCHIVE,
    twitter_v1.PLATFORM,
    twitter_v2.PLATFORM,
    zeeschuimer.PLATFORM,
)


def names_own_text(sample: list[dict[str, Any]], job: ReadJob) -> bool:
    """Whether the user named a text field that the records have. They are then read as a table."""
    fields = (name for name, _ in wanted_fields(sample, job))
    return bool(job.options.text_column) and names_text(list(fields), job.options)


def choose_platform(sample: list[dict[str, Any]]) -> Platform | None:
    """The platform that most records are from."""
    votes = {platform: sum(map(platform.recognises, sample)) for platform in PLATFORMS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > len(sample) / 10 else None
