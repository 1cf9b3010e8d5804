"""Finding the words of a text that may name a place, and how well their setting vouches for each reading.

Roles: `within` comes before a place ("near"), `division` after one ("district"); `naming` comes before a name
that is not one ("Hurricane") and `street` after it ("Delhi Road"); `from` and `from_after` mark an origin.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from newsburst.frames.values.phrases import LANGUAGES_OF_SCRIPT, Entry, PhraseMatcher, entries_of, wording
from newsburst.frames.values.places.gazetteer import Use, location
from newsburst.frames.values.places.names import look_up
from newsburst.frames.values.words import Words, script_of

# Evidence counts in the units of fame: one point is ten times the population.
_COMMON, _LOWER_CASE, _PART_OF_A_NAME = -3.0, -1.5, -1.5
_WITHIN, _DIVISION, _STREET, _QUALIFIED, _CONTRADICTED = 1.0, 1.5, -4.0, 4.0, -3.0
_IN_A_CAPITAL = 2.2
"""A common word with a capital after "in" is a name: "in Boulder"."""
_OPENING = -0.8
"""Any word that opens a sentence has a capital."""
_LONGEST_NAME = 5
_ABBREVIATIONS = Use.ACRONYM, Use.CODE


class Mention(NamedTuple):
    first: int
    stop: int
    name: str
    readings: dict[int, float]
    """The score of each place that it could be."""
    weight: float
    """Less than 1 for "Nepali" and for "80 km from Kathmandu", which say little of where it happened."""


def mentions_in(words: Words) -> list[Mention]:
    cased = not words.text.islower()
    mentions: list[Mention] = []
    stop = 0
    for first, (raw, before) in enumerate(zip(words.raw, ["", *words.folded], strict=False)):
        hashtag = before == "#"
        if cased and raw[0].islower() and not hashtag and "within" not in _roles(before):
            continue
        if first < stop or len(raw) < 2 or not raw[0].isalpha():
            continue
        if mention := _mention_at(words, first, hashtag, cased):
            if mentions and mentions[-1].stop >= first - 1:
                _qualify(mentions[-1], mention, words)
            mentions.append(mention)
            stop = mention.stop
    return mentions


def _mention_at(words: Words, first: int, hashtag: bool, cased: bool) -> Mention | None:
    name, best = "", None
    for last in range(first, min(first + _LONGEST_NAME, len(words.raw))):
        word = words.folded[last]
        if word in "-." and name:
            continue
        found = look_up(name, word, hashtag) if word[0].isalpha() else None
        if found is None:
            break
        name += word
        if found.readings:
            best = last + 1, name, found
        if not found.continues:
            break
    if best is None:
        return None
    stop, name, found = best
    raw, before = words.raw[first], _roles(words.at(first - 1 - hashtag))
    lower = raw[0].islower() or words.raw[stop - 1][0].islower()
    common = found.common and stop == first + 1
    if "naming" in before or (lower and common and cased and not hashtag):
        return None
    evidence = _COMMON * common + _WITHIN * ("within" in before)
    after = _roles(words.at(stop))
    evidence += _DIVISION * ("division" in after) + _STREET * ("street" in after)
    if common and "within" in before and raw.istitle() and words.raw[first - 1].islower():
        evidence += _IN_A_CAPITAL * (not words.raw[stop : stop + 1] or not words.raw[stop].istitle())
    if lower:
        evidence += _LOWER_CASE * (1 if cased and not hashtag else 0.3)
    elif "within" not in before and (_is_name(words, first - 1) or _is_name(words, stop)):
        evidence += _PART_OF_A_NAME
    if raw.istitle() and stop == first + 1 and words.at(first - 1) in ("", ".", "!", "?"):
        evidence += _OPENING
    capitals = raw.isupper() and not (common and words.text.isupper())
    readings: dict[int, float] = {}
    for place, use, score in found.readings:
        if use in _ABBREVIATIONS:
            if not capitals and (common or not (hashtag or len(name) > 2)):
                continue
            score -= _COMMON * common * (use == Use.ACRONYM)
        readings[place] = max(score + evidence, readings.get(place, -99))
    adjective = all(use == Use.PEOPLE for _, use, _ in found.readings)
    weight = 0.4 if adjective else 0.2 if "from" in before or "from_after" in after else 1
    return Mention(first, stop, name, readings, weight) if readings else None


def _qualify(town: Mention, area: Mention, words: Words) -> None:
    """Read "Paris, Texas" and "Long Beach CA" as one address."""
    comma = words.at(town.stop) == ","
    if area.weight < 1 or not (comma or town.stop == area.first):
        return
    inside = {place: set(location(place).chain[:-1]) & area.readings.keys() for place in town.readings}
    for place, areas in inside.items():
        town.readings[place] += (_QUALIFIED if comma else _QUALIFIED / 2) * bool(areas)
    for place in set().union(*inside.values()):
        area.readings[place] += _QUALIFIED / 2
    states = [place for place, score in area.readings.items() if len(location(place).chain) <= 2]
    if comma and states and not any(inside.values()) and words.at(area.stop) not in (",", "and", "&"):
        for place in town.readings:
            town.readings[place] += _CONTRADICTED * (len(location(place).chain) > 2)


def _is_name(words: Words, index: int) -> bool:
    """Whether a neighbour is a proper name too, as "George" is beside "Floyd"."""
    if not words.at(index).isalpha() or not words.raw[index].istitle():
        return False
    found = look_up("", words.folded[index], False)
    return not found.common and all(len(location(place).chain) > 2 for place, _, _ in found.readings[:8])


@lru_cache(maxsize=1 << 14)
def _roles(word: str) -> frozenset[str]:
    options = _phrases(script_of(word)).starting_with(word) if word else None
    return frozenset(role for _, meaning in options or () for role in meaning)


@cache
def _phrases(script: str) -> PhraseMatcher:
    entries: list[Entry] = []
    for lang in LANGUAGES_OF_SCRIPT[script]:
        entries += entries_of(wording(lang)["places"])
    return PhraseMatcher(entries)
