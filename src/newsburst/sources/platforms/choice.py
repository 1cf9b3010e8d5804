"""Telling platforms apart by their records."""

from typing import Any

from newsburst.sources.formats.objects import wanted_fields
from newsburst.sources.job import Job
from newsburst.sources.names import names_text
from newsburst.sources.platforms import (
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


def choose_platform(sample: list[dict[str, Any]], job: Job) -> Platform | None:
    """The platform that most records are from, unless the user named a text field that they have."""
    if job.options.text_column and names_text([name for name, _ in wanted_fields(sample, job)], job.options):
        return None
    votes = {platform: sum(map(platform.recognises, sample)) for platform in PLATFORMS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > len(sample) / 10 else None
