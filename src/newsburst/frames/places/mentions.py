"""From the words that the tagger takes for the scene to the places that they may name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from newsburst.frames.places.bystanders import Words, area_named, qualifier_at, readings_of, witnesses_in
from newsburst.frames.places.company import SURE, in_company, is_in_doubt, with_witnesses
from newsburst.frames.places.names import Readings
from newsburst.frames.places.runs import RunName, names_in
from newsburst.frames.places.stretch import TAGGED, UNTAGGED, WEAK
from newsburst.text.passage import Passage, fold
from newsburst.text.tokens import BREAK, HASHTAG

_FAINT, _LIKELY = 0.1, 0.4
_REACH = 2
"""How many untagged words on either side may belong to a name."""
_INSIDE_A_NAME = frozenset('."״׳・·&')


class Mention(NamedTuple):
    first: int
    stop: int
    name: str
    readings: Readings
    """The score of each place that it could be. Texts share it, so it must not be changed."""
    weight: float
    """The tagger's probability that it names the scene."""


class _Run(NamedTuple):
    words: Words
    tags: tuple[int, ...]
    hashtag: bool
    qualifier: Words
    """The words after it, where they may name its area."""


def mentions_in(passage: Passage, scene: Sequence[float]) -> list[Mention]:
    """`scene` has each word's probability of being in a name of the scene."""
    stretches = _stretches(passage, scene)
    if not stretches:
        return []
    runs = tuple([_run(passage, scene, *stretch) for stretch in stretches])
    names, in_doubt = _read(runs)
    if in_doubt:
        is_taken = [False] * len(passage)
        for run, (first, stop, *_) in names:
            is_taken[stretches[run][0] + first : stretches[run][0] + stop] = [True] * (stop - first)
        names = _witnessed(runs, witnesses_in(passage, is_taken))
    mentions = []
    for run, (first, stop, name, readings) in names:
        first, stop = stretches[run][0] + first, stretches[run][0] + stop
        mentions.append(Mention(first, stop, name, readings, float(max(scene[first:stop]))))
    if in_doubt and all(max(mention.readings.values()) < SURE for mention in mentions):
        mentions += _area_instead(runs[-1], stretches[-1][0], scene, mentions)
    return mentions


def _area_instead(run: _Run, start: int, scene: Sequence[float], mentions: list[Mention]) -> list[Mention]:
    """The area that is written after a town which the gazetteer lacks."""
    length, areas = area_named(run.qualifier)
    first = start + _tagged_end(run.tags)
    if not areas or any(mention.stop > first for mention in mentions):
        return []
    return [
        Mention(first, first + length, fold("".join(run.qualifier[:length])), areas, float(scene[first - 1]))
    ]


def _stretches(passage: Passage, scene: Sequence[float]) -> list[tuple[int, int]]:
    """The tagged words with their neighbours, up to a sign that no name holds."""

    def is_joined(word: int) -> bool:
        return not passage.flags[word] & BREAK or passage.gap(word).strip() in _INSIDE_A_NAME

    stretches: list[tuple[int, int]] = []
    for word in [word for word, chance in enumerate(scene) if chance >= _FAINT]:
        start, end = word, word + 1
        while start > max(word - _REACH, 0) and is_joined(start):
            start -= 1
        while end < min(word + _REACH + 1, len(scene)) and is_joined(end):
            end += 1
        if stretches and start < stretches[-1][1]:
            start, _ = stretches.pop()
        stretches.append((start, end))
    return stretches


def _run(passage: Passage, scene: Sequence[float], start: int, end: int) -> _Run:
    tags = tuple([TAGGED if p >= _LIKELY else WEAK if p >= _FAINT else UNTAGGED for p in scene[start:end]])
    after = start + _tagged_end(tags)
    hashtag = bool(passage.flags[after - 1] & HASHTAG)
    return _Run(tuple(map(passage.raw, range(start, end))), tags, hashtag, qualifier_at(passage, after))


def _tagged_end(tags: tuple[int, ...]) -> int:
    return max([at for at, tag in enumerate(tags, 1) if tag])


@lru_cache(maxsize=1 << 14)
def _read(runs: tuple[_Run, ...]) -> tuple[list[tuple[int, RunName]], bool]:
    """Each name with the number of its run, and whether the country of any is in doubt."""
    names: list[tuple[int, RunName, Readings]] = []
    for number, run in enumerate(runs):
        found = names_in(run.words, run.tags, run.hashtag)
        areas = area_named(run.qualifier)[1]
        names += [(number, name, areas if name is found[-1] else {}) for name in found]
    # A name that is hardly taken for the scene may only settle a doubt.
    sure = [name for number, name, _ in names if TAGGED in runs[number].tags[name.first : name.stop]]
    settled = []
    for number, own, areas in names:
        company = [name for _, name, _ in names] if is_in_doubt(own.readings) else sure
        others = [other.readings for other in company if other.name != own.name]
        settled.append((number, own._replace(readings=in_company(own.readings, others, areas))))
    return settled, not settled or any(is_in_doubt(name.readings) for _, name in settled)


@lru_cache(maxsize=1 << 12)
def _witnessed(runs: tuple[_Run, ...], witnesses: tuple[Words, ...]) -> list[tuple[int, RunName]]:
    heard = list(map(readings_of, witnesses))
    return [
        (number, name._replace(readings=with_witnesses(name.readings, heard)))
        if is_in_doubt(name.readings)
        else (number, name)
        for number, name in _read(runs)[0]
    ]
