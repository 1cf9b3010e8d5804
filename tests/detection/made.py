"""Small written streams for the default detector."""

import random
from datetime import UTC, datetime, timedelta

START = datetime(2025, 5, 5, tzinfo=UTC)
ENDINGS = [vowel + rest for vowel in "aeiou" for rest in ("na", "ro", "l", "sk")]
WORDS = [
    f"{a}{b}{c}" for a in ("ba", "ko", "mi", "su", "te", "lo", "ra") for b in "dfgklmnprstv" for c in ENDINGS
]
BRIDGE = ["Orlen bridge collapses", "Varta river", "rescue teams", "two lorries", "engineers inspect"]
STRIKE = ["Dockers strike", "Melkor harbour", "wage talks", "cargo ships", "union leader"]


def posts(day, texts, name, author=None):
    draw = random.Random(f"{name}{day}")
    return [
        {
            "id": f"{name}-{day}-{i}",
            "time": START + timedelta(days=day, seconds=draw.randrange(86_400)),
            "text": text,
            "author": author or f"{name}{draw.randrange(10**6)}",
        }
        for i, text in enumerate(texts)
    ]


def chatter(days, size=400):
    draw = random.Random(1)
    weights = [1 / rank for rank in range(3, len(WORDS) + 3)]
    return [
        post
        for day in range(days)
        for post in posts(day, [" ".join(draw.choices(WORDS, weights, k=9)) for _ in range(size)], "chat")
    ]


def told(phrases, size, seed=0):
    """Texts by different hands: the first phrase, two of the others, and a few words of their own."""
    draw = random.Random(seed)
    return [
        ", ".join([phrases[0], *draw.sample(phrases[1:], 2), " ".join(draw.sample(WORDS, 5))])
        for _ in range(size)
    ]
