"""Hours of generated chatter, and breaking stories to put in them."""

import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache

import polars as pl

from newsburst.evaluation.generator import Stream

START = datetime(2025, 3, 10, 12, tzinfo=UTC)
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
BREAKS = START + 2.25 * HOUR
QUAKE = [
    ["Strong earthquake shakes", "Powerful earthquake strikes", "Major earthquake hits", "Earthquake rocks"],
    ["Arequipa in Peru", "Arequipa", "the city of Arequipa", "Arequipa, southern Peru"],
    [
        "police confirm {} dead",
        "officials say {} people killed",
        "at least {} dead",
        "{} killed, reports say",
    ],
]
FIRE = [
    ["Huge fire engulfs", "Massive fire destroys", "Firefighters battle a fire at", "Blaze tears through"],
    [
        "a Rotterdam hotel",
        "the hotel in Rotterdam",
        "Rotterdam hotel",
        "an old hotel in Rotterdam",
    ],
    ["police confirm {} injured", "officials say {} guests injured", "at least {} injured"],
]
SYLLABLES = [consonant + vowel for consonant in "bdgklmnprstv" for vowel in "aeiou"]


@cache
def chatter(hours=3.25):
    posts = Stream(days=1, posts_per_day=20_000, planted=False).posts()
    return posts.filter(pl.col("time").is_between(START, START + hours * HOUR)).select(
        "id", "time", "author", "text"
    )


def story(name="quake", parts=QUAKE, at=BREAKS, toll=12, posts=30, every=20):
    chance = random.Random(name)

    def text():
        """With words of its own, so that it is no copy of another."""
        what, where, said = map(chance.choice, parts)
        own = " ".join("".join(chance.sample(SYLLABLES, 3)) for _ in range(4))
        return f"{what} {where}: {said.format(toll)}. {own}"

    return pl.DataFrame(
        {
            "id": f"{name}-{n}",
            "time": at + timedelta(seconds=every * n),
            "author": f"{name}-witness-{n}",
            "text": text(),
        }
        for n in range(posts)
    )


def stream(*stories, hours=3.25):
    return pl.concat([chatter(hours), *stories]).sort("time", "id")


@cache
def eventful():
    """A quake whose toll rises, then a fire."""
    return stream(
        story(),
        story("later", at=BREAKS + 20 * MINUTE, toll=31),
        story("fire", FIRE, BREAKS + 45 * MINUTE, 4),
    )


def shifted(posts, end):
    return posts.with_columns(pl.col("time") + (end - posts["time"].max()))


def json_lines(posts):
    return b"".join(
        json.dumps(post, default=datetime.isoformat).encode() + b"\n" for post in posts.to_dicts()
    )


def said(alerts):
    return [(alert.kind, alert.event.frame and alert.event.frame.type) for alert in alerts]
