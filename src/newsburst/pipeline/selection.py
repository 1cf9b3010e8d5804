"""Choosing among events and stories by their words, type and country."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from newsburst.frames.labels import CLASSES, SUBTYPES
from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.frame import Frame, is_current
from newsburst.report.summary import type_name
from newsburst.text.characters import FOLD_BITS, FOLDS, FULL_STOP, HAN, KINDS, SILENT, TABLE_SIZE

_TERM = re.compile(r'(-|NOT +)?(?:["“”„]([^"“”„]*)["“”„]|([(),|]|(?:[^\s(),|]|(?<=\d),(?=\d))+))')
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENGLISH_ENDINGS = "(?:e?s|e?d|ing)?(?![^ \n])"


class Selection:
    """Holds for what fits any `query`, no `exclude`, any of `types` and any of `countries`."""

    def __init__(
        self,
        query: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
        types: str | Iterable[str] = (),
        countries: str | Iterable[str] = (),
    ) -> None:
        self._wanted = _alternatives(query)
        self._unwanted = _alternatives(exclude)
        self._types = {kind for name in listed(types) for kind in _kinds(name)}
        self._countries = set(map(_country, listed(countries)))

    def __bool__(self) -> bool:
        """Whether it narrows anything."""
        return bool(self._wanted or self._unwanted or self._types or self._countries)

    def __call__(self, event: Event) -> bool:
        return self.holds_for([event], event.frame)

    def holds_for(self, events: Sequence[Event], frame: Frame | None) -> bool:
        """For a story: by the words of all its events, and by its own frame."""
        if self._types and not (frame and is_current(frame) and self._types & {frame.class_, frame.type}):
            return False
        if self._countries and not (frame and frame.place and frame.place.country in self._countries):
            return False
        if not (self._wanted or self._unwanted):
            return True
        words = _words_of(events, frame)
        return (not self._wanted or _fits(words, self._wanted)) and not _fits(words, self._unwanted)


def listed(values: str | Iterable[str] | None) -> list[str]:
    """Values given one by one, with commas between, or both."""
    given = [values] if isinstance(values, str) else values or ()
    return [part.strip() for value in given for part in value.split(",") if part.strip()]


def _fits(words: str, alternatives: list[list[re.Pattern[str]]]) -> bool:
    return any(all(term.search(words) for term in terms) for terms in alternatives)


def _words_of(events: Sequence[Event], frame: Frame | None) -> str:
    """A line for each phrase, so that no quoted phrase matches across two."""
    texts = [text for event in events for text in (event.headline, *event.segments)]
    texts += [_CAMEL_HUMP.sub(" ", text) for text in texts if "#" in text]
    if frame:
        texts += [type_name(frame.type), *([frame.place.text, frame.place.name or ""] if frame.place else [])]
    return "\n".join(map(_plain, texts))


def _alternatives(queries: str | Iterable[str]) -> list[list[re.Pattern[str]]]:
    return [
        terms for query in ([queries] if isinstance(queries, str) else queries) for terms in _parse(query)
    ]


def _parse(query: str) -> list[list[re.Pattern[str]]]:
    groups: list[list[re.Pattern[str]]] = [[]]
    for negation, phrase, word in _TERM.findall(query):
        if word in ("(", ")"):
            raise UsageError(f"The query {query!r} has brackets; spell it out, as in: a c OR b c.")
        if word in ("OR", ",", "|"):
            groups.append([])
        elif word != "AND" and _plain(phrase or word):
            term = _term(phrase or word)
            groups[-1].append(re.compile(rf"(?s)\A(?!.*{term})" if negation else term))
    if not any(groups):
        raise UsageError(f"The query {query!r} has no word to look for; give a word or a phrase.")
    return list(filter(None, groups))


def _term(term: str) -> str:
    """A whole word with its English endings. In other scripts, which inflect more, the start of a word."""
    plain = _plain(term)
    start = "" if _kind(plain[0]) >= HAN else "(?<![^ \n])"
    end = _ENGLISH_ENDINGS if plain[-1].isascii() and not term.endswith("*") else ""
    return start + re.escape(plain) + end


def _plain(text: str) -> str:
    """Words as the tokeniser folds them, with a space between."""
    return " ".join("".join(map(_folded, text)).split())


def _kind(character: str) -> int:
    return int(KINDS[ord(character)]) if ord(character) < TABLE_SIZE else HAN


@cache
def _folded(character: str) -> str:
    if (kind := _kind(character)) <= SILENT:
        return " " if kind <= FULL_STOP else ""
    packed = int(FOLDS[ord(character)]) if ord(character) < TABLE_SIZE else ord(character)
    codes = [packed >> shift & (1 << FOLD_BITS) - 1 for shift in range(0, 3 * FOLD_BITS, FOLD_BITS)]
    return "".join(map(chr, filter(None, codes)))


def _key(name: str) -> str:
    return _plain(name).replace(" ", "").removesuffix("s")


def _kinds(name: str) -> Iterable[str]:
    """The classes or the subtype that a name stands for."""
    known: dict[str, Iterable[str]] = {"any": CLASSES, "disaster": CLASSES, "wildfire": ["FOREST_FIRE"]}
    known |= {_key(class_.removesuffix("_DISASTER")): [class_] for class_ in CLASSES}
    known |= {_key(alias): [kind] for kind in (*CLASSES, *SUBTYPES) for alias in (kind, type_name(kind))}
    if _key(name) not in known:
        choices = ["any", "natural", "manmade", *sorted(subtype.lower() for subtype in SUBTYPES)]
        near = get_close_matches(name.lower(), choices)
        advice = f"try {' or '.join(near)}" if near else f"choose from {', '.join(choices)}"
        raise UsageError(f"There is no disaster type {name!r}; {advice}.")
    return known[_key(name)]


def _country(name: str) -> str:
    from babel import Locale

    names = {code: called for code, called in Locale("en").territories.items() if code.isalpha()}
    known = {_plain(called): code for code, called in names.items()} | {code.lower(): code for code in names}
    known |= {"uk": "GB", "usa": "US", "turkey": "TR"}
    if _plain(name) not in known:
        raise UsageError(f"There is no country {name!r}; give its English name or a code such as IN or BR.")
    return str(known[_plain(name)])
