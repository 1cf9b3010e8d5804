"""Two disasters that differ in little but their place and toll, which real streams seldom hold."""

import re
from collections import Counter
from datetime import timedelta
from functools import cache
from itertools import islice
from random import Random
from string import ascii_lowercase

import polars as pl

from newsburst.frames.places.gazetteer import Location, location
from newsburst.frames.reading.reader import Reading, read

N_PLACES, LEAST_FAME = 100_000, 5.5
SIZES, HOURS_APART = (6, 8, 12, 20, 40), (0, 0.25, 1, 6, 12, 24, 48)
HOURS_TO_RETELL = (0, 0, 0, 6, 24)
MINUTES_APART, REWORDED, N_LONE = (1, 3, 10, 30), 6, 2
_TOLD = {"QUAKE": "Erdbeben", "FLOOD": "Hochwasser", "FIRE": "Großbrand", "WILDFIRE": "Waldbrand"}
_TOLD |= {"TRAIN": "Zugunglück", "AIR": "Absturz", "BOMB": "Bombenanschlag", "SHOOTING": "Schüsse"}
_TOLD |= {"HURRICANE": "Hurrikan", "CYCLONE": "Taifun", "EXPLOSION": "Detonation"}
_NAME, _NUMBER = re.compile(r"(?<=#)\w+|\b[A-Z]\w+"), re.compile(r"\d+")


def twins_of(one: pl.DataFrame, other: pl.DataFrame, common: set[str], chance: Random) -> pl.DataFrame:
    """Two samples of first posts, each moved to a place. Names that are not in `common` are changed.

    `other` is a disaster of another kind.
    """
    town, event = chance.choice(_towns()), one["event"][0]
    compatriots = [to for to in _towns() if to.country == town.country and to.chain[1] != town.chain[1]]
    country = location(town.chain[0])
    home, source, place, label = chance.choices(
        [
            (town, one, chance.choice(_towns()), f"{event} twin 1"),
            (town, one, chance.choice(compatriots or _towns()), f"{event} twin 1"),
            (country, one, country, f"{event} twin 3"),  # Only its names, and a pause, tell it apart.
            (town, other, town, f"{other['event'][0]} twin 2"),
            (town, one, country, f"{event} twin 0"),  # The same, in other words and by its country.
        ],
        (3, 2, 3, 3, 6),
    )[0]
    first = _sample(one[0::2], home, common, 1, chance.choice(SIZES))
    is_same = label.endswith("0")
    second = _sample(source[1::2], place, common, 2, chance.choice(SIZES if is_same else (*SIZES, 1, 2)))
    if is_same:
        second = chance.choice([_reworded, _retold, _retold])(second, place.name)
    if home == country:
        first, second = _named(first, chance), _named(second, chance)
    pace = timedelta(minutes=chance.choice(MINUTES_APART))
    pauses = HOURS_TO_RETELL if is_same else HOURS_APART[-2:] if home == country else HOURS_APART
    later = timedelta(hours=chance.choice(pauses))
    rows = [
        (f"{event} {side} {number}", one["time"][0] + side * later + number * pace, text, own)
        for side, (texts, own) in enumerate([(first, f"{event} twin 0"), (second, label)])
        for number, text in enumerate(texts)
    ]
    # Lone reports of its like from elsewhere, which make no burst.
    for number in range(N_LONE):
        time = one["time"][0] + timedelta(hours=chance.uniform(1, 30))
        for text in _sample(one[20 * number + 1 :: 2], chance.choice(_towns()), common, 3, 1):
            rows.append((f"{event} lone {number}", time, text, f"{event} twin {4 + number}"))
    return pl.DataFrame(rows, one.select("id", "time", "text", "event").schema, orient="row")


def strays_of(twins: pl.DataFrame, chatter: pl.DataFrame, common: set[str], chance: Random) -> pl.DataFrame:
    """Chatter of the same day that happens to hold one of their everyday words."""
    words = [word for word, _ in _uses(twins["text"].to_list()).most_common(5) if word in common]
    strays = chatter.sample(len(words), seed=chance.randrange(10**6))
    hours = pl.Series([timedelta(hours=chance.uniform(-2, 12)) for _ in words], dtype=pl.Duration("us"))
    return strays.with_columns(
        id=f"{twins['id'][0]} " + pl.col("id"),
        time=hours + twins["time"].min(),
        text=pl.col("text") + " " + pl.Series(words, dtype=pl.String),
    )


def common_words(posts: pl.DataFrame) -> set[str]:
    """Those that several disasters use."""
    users = Counter(
        word
        for _, own in posts.group_by("event")
        for word in set(re.findall(r"\w+", " ".join(own["text"]).lower()))
    )
    return {word for word, count in users.items() if count >= 3}


def _sample(posts: pl.DataFrame, place: Location, common: set[str], shift: int, size: int) -> list[str]:
    moved = (_moved(text, place, common, shift) for text in posts["text"][len(posts) // 20 :][:150])
    return list(islice(filter(None, moved), size))


def _named(texts: list[str], chance: Random) -> list[str]:
    """Most posts on a happening use a name or two of its own, such as an airline's."""
    names = ["".join(chance.choices(ascii_lowercase, k=7)).title() for _ in range(3)]
    return [" ".join([*(name for name in names if chance.random() < 0.5), text]) for text in texts]


def _uses(texts: list[str]) -> Counter[str]:
    return Counter(word for text in texts for word in re.findall(r"\w{5,}", text.lower()))


def _moved(text: str, town: Location, common: set[str], shift: int) -> str | None:
    """None for a text that names no place."""
    reading, parts, done = _reading(text), [], 0

    def renamed(part: str) -> str:
        part = _NAME.sub(
            lambda name: name[0] if name[0].lower() in common else name[0][:-shift][::-1].title(), part
        )
        return _NUMBER.sub(lambda number: str(int(number[0]) * shift + shift), part)

    for mention in reading.mentions:
        best = max(mention.readings, key=mention.readings.__getitem__)
        if mention.readings[best] >= LEAST_FAME:
            start, end = reading.passage.extent(mention.first, mention.stop)
            # The first is always the town, or two twins of one country could not be told apart.
            is_country = bool(parts) and len(location(best).chain) == 1
            parts += [renamed(text[done:start]), location(town.chain[0]).name if is_country else town.name]
            done = end
    return "".join([*parts, renamed(text[done:])]) if parts else None


def _reworded(texts: list[str], kept: str) -> list[str]:
    """With unknown synonyms for its commonest long words."""
    words = [word for word, _ in _uses(texts).most_common(REWORDED) if word not in kept.lower()]
    pattern = "|".join(words) or "$^"
    return [re.sub(pattern, lambda word: word[0][::-1].lower(), text, flags=re.IGNORECASE) for text in texts]


def _retold(texts: list[str], place: str) -> list[str]:
    """With nothing left but the kind, in another language, and the place."""
    retold = []
    for text, reading in zip(texts, read(texts), strict=True):
        rest = [word[::-1].lower() for word in re.findall(r"\w{4,}", text)[:7]]
        retold.append(" ".join([_TOLD.get(reading.kind, "Tote"), "in", place, *rest]))
    return retold


@cache
def _reading(text: str) -> Reading:
    return read([text])[0]


@cache
def _towns() -> list[Location]:
    places = map(location, range(N_PLACES))
    return [
        place
        for place in places
        if len(place.chain) > 2 and place.fame >= LEAST_FAME and place.name.isalpha()
    ]
