"""Choosing among events and stories by their words, type and country."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from newsburst.frames.labels import CLASSES, SUBTYPES
from newsburst.model.errors import UsageError
from newsburst.model.event import Event
from newsburst.model.frame import Frame, is_current
from newsburst.model.names import country_names, type_name
from newsburst.store.about import about_frame
from newsburst.text.query import Clause, matches, parse
from newsburst.text.searchable import BREAK, searchable, searchable_lines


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
        return (not self._wanted or matches(self._wanted, words)) and not matches(self._unwanted, words)


def listed(values: str | Iterable[str] | None) -> list[str]:
    """Values given one by one, with commas between, or both."""
    given = [values] if isinstance(values, str) else values or ()
    return [part.strip() for value in given for part in value.split(",") if part.strip()]


def _words_of(events: Sequence[Event], frame: Frame | None) -> str:
    own = searchable_lines(text for event in events for text in (event.headline, *event.segments))
    about = about_frame(frame)
    return f" {BREAK} ".join([own, about.words, about.place])


def _alternatives(queries: str | Iterable[str]) -> list[Clause]:
    alternatives = []
    for query in [queries] if isinstance(queries, str) else queries:
        if not (clauses := parse(query)):
            raise UsageError(f"The query {query!r} has no word to look for; give a word or a phrase.")
        alternatives += clauses
    return alternatives


def _key(name: str) -> str:
    return searchable(name).replace(" ", "").removesuffix("s")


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
    known = {searchable(called): code for code, names in country_names().items() for called in (code, *names)}
    if searchable(name) not in known:
        raise UsageError(f"There is no country {name!r}; give its English name or a code such as IN or BR.")
    return known[searchable(name)]
