"""Small random streams, in the reference's form and in the package's."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import polars as pl

from newsburst.background.table import write_table
from newsburst.model.posts import conform
from newsburst.text.tokens import hash_phrases
from tests.detection.reference import Post, n_grams

START = datetime(2024, 5, 6, tzinfo=UTC)
CHATTER = "the of in and a to, coffee, rain, bus, tired, lunch, good morning, song, cat, long day, work"
TOPICS = [
    "river, flood, flooded, floods, port alder, bank of the river, rescue boats, in the town",
    "mayor, resigns, resigned, city hall, ada lorn, mayor of kelso, budget, vote",
    "cup, final, cup final, goal, goals, kelso united, extra time, fans",
    "strike, rail strike, union, trains, train, pay, end of the line, talks",
]
RARE_WORDS = ["".join(letters) for letters in product("bdgk", "aeiou", "lmnr", "aeiou", "pstvz")]
OPENINGS = ["", "", "", "", "@someone "]
ENDINGS = ["", "", "", " #news", " https://example.org/x", " @friend"]
JOINTS = [" "] * 8 + [", ", " 42 "]


@dataclass(frozen=True)
class Sample:
    windows: list[list[Post]]
    links: dict[tuple[str, ...], int]
    """Of 1,000 articles that contain a phrase, how many link it."""

    def q(self, phrase):
        return self.links.get(phrase, 0) / 1000

    def table(self):
        rows = [
            (post.id, START + timedelta(days=day, seconds=int(post.moment * 86_400)), post.text, post.author)
            for day, posts in enumerate(self.windows)
            for post in posts
        ]
        return conform(
            pl.DataFrame(rows, ["id", "time", "text", "author"], orient="row", infer_schema_length=None)
        )

    def write_anchors(self, path):
        phrases = sorted(self.links, key=key_of)
        keys = np.array([key_of(phrase) for phrase in phrases], np.uint64)
        write_table(
            path, "anchors", [(keys, np.array([[self.links[p], 1000] for p in phrases], np.uint32))], {}
        )
        return str(path)


@cache
def key_of(phrase):
    return int(hash_phrases([" ".join(phrase)])[0])


def sample(seed, days, with_authors):
    random = Random(seed)
    phrases = sorted({g for topic in TOPICS for p in topic.split(", ") for g in n_grams(tuple(p.split()))})
    links = {phrase: random.randrange(1000) for phrase in random.sample(phrases, random.choice([1, 10, 40]))}
    return Sample([_window(random, day, with_authors) for day in range(days)], links)


def _window(random, day, with_authors):
    topics = [(random.choice(TOPICS), random.random()) for _ in range(random.randrange(4))]
    rare = iter(random.sample(RARE_WORDS, 300))
    posts = []
    for number, second in enumerate(sorted(random.sample(range(86_400), random.choice([40, 40, 64, 90])))):
        moment = Fraction(second, 86_400)
        near = [topic for topic, peak in topics if abs(moment - peak) < 0.2]
        parts = random.sample(random.choice([CHATTER, *near, *near]).split(", "), random.randint(1, 3))
        # Three words of its own keep a post from being a near copy, which the reference does not know.
        parts.insert(random.randint(0, len(parts)), " ".join(next(rare) for _ in range(3)))
        text = "".join(part + random.choice(JOINTS) for part in parts).strip()
        text = random.choice(OPENINGS) + text + random.choice(ENDINGS)
        if posts and random.random() < 0.1:
            text = "RT @someone: " + posts[-1].body
        # With under 25 authors, the package takes them for news outlets.
        author = f"user{number if number < 25 else random.randrange(30)}" if with_authors else None
        posts.append(Post(f"{day}-{number}", moment, text, author))
    return posts
