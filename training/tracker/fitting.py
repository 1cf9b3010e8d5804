"""From lessons to the networks."""

import re
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import polars as pl

from newsburst.detection.learned.network import Network
from newsburst.stories.measuring import belonging, likeness
from newsburst.stories.tracking.judge import name_of
from training.network import fit_network
from training.tracker.lessons import Pupil, lessons_in
from training.tracker.streams import Stream

MOST_LESSONS = 80_000
FALSE_MERGE, UNWORDED = 6, 8
TELLING = ("kind_agrees", "country_agrees", "words")
# By question: its features, the hidden units, and the penalty on weights.
_SHAPES = {"belongs": (belonging.FEATURES, 16, 1e-4), "same": (likeness.FEATURES, 12, 4e-4)}
SHAPES = {name_of(name, is_desk): shape for name, shape in _SHAPES.items() for is_desk in (False, True)}
# Features are evidence for, unless they are against or only give the setting.
AGAINST = r"is_early|pause|calm|later|unknown_\w+|\w*elsewhere|other_kind|\w+_differs"
STRANGE = r"\w+_differs|same_kind_elsewhere"
SETTING = r"dominance|cohesion\w*|texts\w*|length|is_disaster|is_report|\w*news"


def lessons_of(streams: Iterable[Stream], pupil: Pupil | None) -> dict[str, pl.DataFrame]:
    asked = [lessons_in(stream, pupil) for stream in streams]
    return {name: pl.concat(own[name] for own in asked if name in own) for name in SHAPES}


def train(streams: Iterable[Stream], guided: dict[str, pl.DataFrame], without: Collection[str] = ()) -> Pupil:
    """`guided` are the lessons of a run by the labels. `without` names streams and happenings to hold out."""
    own = lessons_of((stream for stream in streams if stream.name not in without), fit(guided, without))
    return fit({name: pl.concat([guided[name], own[name]]) for name in SHAPES}, without)


def fit(lessons: dict[str, pl.DataFrame], without: Collection[str]) -> Pupil:
    is_allowed = ~pl.any_horizontal(
        pl.col("one", "other", "stream").str.replace(r" twin \d", "").is_in(list(without))
    )
    return Pupil({name: _network(asked.filter(is_allowed), *SHAPES[name]) for name, asked in lessons.items()})


def _network(lessons: pl.DataFrame, names: Sequence[str], units: int, penalty: float) -> Network:
    # A story that is asked about often teaches more than others, but not in proportion.
    weights = lessons.select(pl.len().over("other") ** -0.5).to_series().to_numpy()
    if differing := [place for place, name in enumerate(names) if re.fullmatch(STRANGE, name)]:
        # A disaster elsewhere prints a wrong toll if it is let in, which is worse than a story in two pieces.
        is_strange = lessons["features"].to_numpy()[:, differing].max(axis=1) > 0.3
        weights = weights * np.where(is_strange & ~lessons["answer"].to_numpy(), FALSE_MERGE, 1)
    if "kind_agrees" in names:
        # Few pairs agree in kind and country yet share hardly a word, and there the network must be right.
        kind, country, words = (lessons["features"].arr.get(names.index(name)) for name in TELLING)
        weights = weights * np.where((kind > 0.5) & (country > 0.5) & (words < 0.15), UNWORDED, 1)
    chances = np.minimum(weights * MOST_LESSONS / weights.sum(), 1)
    is_drawn = np.random.default_rng(0).random(len(lessons)) < chances
    lessons = lessons.filter(is_drawn)
    signs = [-1 if re.fullmatch(AGAINST, name) else 0 if re.fullmatch(SETTING, name) else 1 for name in names]
    answers = lessons["answer"].cast(pl.Float32).to_numpy()
    return fit_network(
        lessons["features"].to_numpy(),
        answers,
        (weights / chances)[is_drawn],
        np.array(signs),
        units,
        penalty,
    )
