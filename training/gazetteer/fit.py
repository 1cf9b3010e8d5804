"""Fit the points that score a place name: python -m training.gazetteer.fit

The scenes marked in the reader's labels stand in for the reader. Half are fitted, the other half measured.
"""

import argparse
import zlib
from collections import Counter, defaultdict
from math import cos, hypot, radians
from typing import NamedTuple

import msgspec

from newsburst.frames.places import bystanders, mentions, names, runs
from newsburst.frames.places.choice import place_in
from newsburst.frames.places.points import FITTED, POINTS
from newsburst.languages import LANGUAGES
from newsburst.text.passage import Passage
from training.reader.examples import labelled

_WORTH = {"right": 1, "wrong": -3, "located": 0.5}
_LEAST_GAIN = 2.5
"""One text alone moves no weight."""
_STEPS = dict.fromkeys(("byte", "sound"), 0.03) | dict.fromkeys(("everyday", "witness", "margin"), 0.15)
_SCORED = (
    *(names.scored, names.sounding_like, runs.names_in),
    *(bystanders.area_named, bystanders._well_known, mentions._read, mentions._witnessed),
)


class Example(NamedTuple):
    passage: Passage
    scene: list[float]
    lang: str
    country: str
    point: list[float] | None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="0 only measures")
    arguments = parser.parse_args()
    fitted, held_out = _halves()
    for _ in range(arguments.rounds):
        _improve(fitted)
        FITTED.write_bytes(msgspec.json.format(msgspec.json.encode(POINTS)) + b"\n")
    print("| Language | Texts | Right | Wrong | None | Located |\n|---|--:|--:|--:|--:|--:|")
    for lang, own in sorted(_outcomes(held_out).items()):
        shares = [own[outcome] / own["texts"] for outcome in ("right", "wrong", "none")]
        shares.append(own["located"] / max(own["points"], 1))
        print(f"| {lang} | {own['texts']} |", *(f"{share:.1%} |" for share in shares))


def _halves() -> tuple[list[Example], list[Example]]:
    halves: tuple[list[Example], list[Example]] = [], []
    for label in labelled():
        if label.scene:
            passage, (country, *point) = Passage.of(label.text), label.scene.split()
            is_marked = [mark == "p" for words, mark in label.pieces for _ in words]
            scene = [float(any(is_marked[slice(*passage.extent(at, at + 1))])) for at in range(len(passage))]
            example = Example(passage, scene, label.lang, country, list(map(float, point)) or None)
            halves[zlib.crc32(label.text.encode()) % 2].append(example)
    return halves


def _improve(examples: list[Example]) -> None:
    """One weight at a time, for as long as a step helps."""

    def merit() -> float:
        outcomes = _outcomes(examples)["all"]
        return sum(worth * outcomes[outcome] for outcome, worth in _WORTH.items())

    best = merit()
    for name in POINTS.__struct_fields__:
        start = kept = getattr(POINTS, name)
        for step in (_STEPS.get(name, 0.4), -_STEPS.get(name, 0.4)):
            while True:
                setattr(POINTS, name, round(kept + step, 2))
                if (tried := merit()) < best + _LEAST_GAIN:
                    break
                best, kept = tried, getattr(POINTS, name)
            if kept != start:
                break
        setattr(POINTS, name, kept)


def _outcomes(examples: list[Example]) -> dict[str, Counter[str]]:
    for cached in _SCORED:
        cached.cache_clear()
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        verdicts = _judged(example)
        outcomes[example.lang].update(verdicts)
        outcomes["all"].update(verdicts)
    return outcomes


def _judged(example: Example) -> list[str]:
    passage, scene, lang, country, point = example
    homes = LANGUAGES[lang].countries if lang in LANGUAGES else ()
    choice = place_in(passage, mentions.mentions_in(passage, scene), homes)
    asked = ["texts", "points"] if point else ["texts"]
    if choice is None:
        return [*asked, "none"]
    _, found, lat, lon, _, chain = choice.location
    if point and len(chain) > 1:
        kilometres = 111 * hypot(lat - point[0], (lon - point[1]) * cos(radians(lat)))
        asked += ["located"] * (kilometres < (300 if len(chain) == 2 else 75))
    return [*asked, "right" if found == country else "wrong"]


if __name__ == "__main__":
    main()
