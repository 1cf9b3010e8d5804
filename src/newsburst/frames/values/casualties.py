"""Reading figures for the dead, injured and missing from running text.

Each word becomes one letter of a sketch, and patterns over the sketch pair numbers with casualty words.
"At least 14 passengers, including two children, were injured" is `aNp,iNg,fK`.
"""

import re
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import NamedTuple

from newsburst.frames.values.numbers import combined, number_entries, value_of_digits
from newsburst.frames.values.phrases import (
    LANGUAGES_OF_SCRIPT,
    Entry,
    Meaning,
    PhraseMatcher,
    entries_of,
    wording,
)
from newsburst.frames.values.words import Words, folded_words, script_of

KINDS = ("dead", "injured", "missing")

# A role's letter. N is a count, Y one that could be a year, R a rough one, x any other word.
# K is a casualty word: it follows its number as `dead`, leads it as `dead_then` or heads it as `dead_toll`.
_LETTERS = {
    **{kind + form: "K" for kind in KINDS for form in ("", "_then", "_toll")},
    **dict.fromkeys(("number", "times", "plus"), "n"),
    "roughly": "R",
    "aside": "z",  # The sentence is about another time, or about what might be.
    "uncounted": "q",
    "label": "l",  # The next number is a name, an age or a magnitude.
    "unit": "u",  # The number before counts something else.
    "including": "i",
    "more": "m",
    "people": "p",
    "group": "g",
    "one": "o",
    "about": "a",
    "and": "&",
    "filler": "f",
    "break": "b",
    "to": "b",
}
_SIGNS = {",": ",", "-": "-", ":": ":", "(": "(", ")": ")", **dict.fromkeys(".!?;।|…", ".")}
_SIGNS |= dict.fromkeys('"“”«»#', " ")  # A space is no letter: it also pads the rest of a phrase.

_MOST = 10**9
_GAP = re.compile(" +")
_RUN = re.compile(r"n(?: *-?n)*")
_NO_COUNT = re.compile(
    r"(?=[NYR])(?:(?<=l)[NY]|[NYR](?=-?a?u)|(?<=\()[NY](?=\))|(?<=[ox],)N(?=,)|"
    r"(?<=o,)N|(?<=o)N(?=f*K)|(?<=x-)N(?![pgK]))"
)
_INCLUDED = re.compile(r"[,(-]?i[^K.,)]*(?:,[^K.,)fb]*&[^K.,)]*)?[,)-]?")
_NUMBER_BEFORE = re.compile(
    r"""(?: [NYR] [-amf]* x{0,4} [pgo] [pgoxamf,b()]{0,7}?  # 12 people of the village were
          | [NR]  [-amf]* (?: x-? ){0,3} [amf]*             # 12 Indians were
          | Y     [amf]*
        ) (?<![b,]) (?: f+ & )? $""",
    re.VERBOSE,
)
_INDEFINITE = re.compile("Nx+f*$")  # In many languages "one" is also "a": "un número de muertos".
_ONE_BEFORE = re.compile(r"(?<![&,o-])of*$")
_NUMBER_AFTER = re.compile(r"[amf]*(?:x?[pgo]-?b[amf]*)?[NYR]")
_NUMBER_OF_TOLL = re.compile(r"[^K.]{0,16}")
_OTHER_GROUP = re.compile(r"Nx{0,2}[pgo]+,?&$")
_CLAIMED_BY_NEXT = re.compile(r"[-apmf]*K")
_SOME_ONLY = re.compile(r"[-af]*(?:m|x{0,2}[go](?!p)|x+f*K)")


class Figure(NamedTuple):
    kind: str
    number: int
    first: int
    stop: int
    whole: bool
    """False for a floor under the toll: "two police officers", "three more", "dozens"."""
    rough: bool
    headed: bool
    """It follows "death toll" or the like."""
    aside: bool
    """Its sentence names another year, an anniversary, an average or a risk."""


class _Sketch(NamedTuple):
    letters: str
    firsts: list[int]
    """For each letter, its first word."""
    stops: list[int]
    """For each such word, the word after the phrase."""
    meanings: list[Meaning]


def mentions_casualties(text: str) -> bool:
    """A quick test that spares most posts from being read."""
    return any(map(_holds_casualty_word, text.split()))


def figures_in(words: Words, lang: str | None, years: Collection[int] = ()) -> list[Figure]:
    """Every casualty figure, in text order. A sentence that names a year outside `years` is an aside."""
    spoken = _language_of(words, lang)
    if spoken is None:
        return []
    sketch = _sketch(words, spoken)
    letters = sketch.letters
    if "i" in letters:
        letters = _INCLUDED.sub(lambda found: "f" * len(found[0]), letters)
    figures, free, at = [], 0, -1
    while (at := letters.find("K", at + 1)) >= 0:
        if pair := _pair(letters, sketch.meanings, at, free):
            figures.append(_figure(sketch, letters, at, *pair, free, years))
            free = max(at, pair[1]) + 1
    return figures


def _pair(letters: str, meanings: list[Meaning], at: int, free: int) -> tuple[str, int] | None:
    """The kind of the casualty word at `at` and where its number is, at or after `free`."""
    roles = meanings[at]
    kind = _kind(tuple(roles))
    if f"{kind}_toll" in roles:
        reach = _NUMBER_OF_TOLL.match(letters, at + 1)
        numbers = [i for i in range(*reach.span()) if letters[i] in "NY"] if reach else []
        reached = [i for i in numbers if "to" in meanings[len(letters[:i].rstrip("a")) - 1]]
        chosen = reached or [i for i in numbers if letters[i] == "N"]
        if chosen:
            return kind, chosen[0]
    before = _NUMBER_BEFORE.search(letters, max(free, at - 14), at) if kind in roles else None
    if before and meanings[before.start()].get("number") == 1 and _INDEFINITE.match(before[0]):
        before = None
    after = _NUMBER_AFTER.match(letters, at + 1) if f"{kind}_then" in roles else None
    if after and not (before and _CLAIMED_BY_NEXT.match(letters, after.end())):
        return kind, after.end() - 1
    if not before and kind in roles:
        before = _ONE_BEFORE.search(letters, max(free, at - 5), at)
    return (kind, before.start()) if before else None


def _figure(
    sketch: _Sketch, letters: str, at: int, kind: str, number: int, free: int, years: Collection[int]
) -> Figure:
    meanings, first, last = sketch.meanings, min(at, number), max(at, number)
    rough = letters[number] == "R"
    count = meanings[number].get("roughly" if rough else "number", 1)
    whole = letters[number] in "NY" and not _SOME_ONLY.match(letters, number + 1)
    headed = f"{kind}_toll" in meanings[at]
    whole = (whole and letters[number - 1 : number] != "m") or headed
    other = _OTHER_GROUP.search(letters, max(free, number - 7), number)
    if other and number < at and letters[number + 1] in "xpgo":
        first, count, whole = other.start(), count + meanings[other.start()]["number"], True
    start, end = letters.rfind(".", 0, first) + 1, (letters + ".").find(".", last)
    sentence = letters[start:end]
    aside = "z" in sentence or (
        "Y" in sentence
        and any(
            letters[i] == "Y" and i != number and meanings[i]["number"] not in years
            for i in range(start, end)
        )
    )
    return Figure(
        kind, int(count), sketch.firsts[first], sketch.stops[sketch.firsts[last]], whole, rough, headed, aside
    )


def _sketch(words: Words, lang: str) -> _Sketch:
    drafts, alone, unsettled = zip(*map(_reader(lang), words.folded), strict=True)
    letters, meanings = list(drafts), list(alone)
    stops = list(range(1, len(letters) + 1))
    for first, stop, meaning in _phrases(lang).find(words, unsettled):
        after_number = first > 0 and letters[first - 1] == "n"
        letters[first] = _letter(tuple(meaning), after_number)
        if words.folded[first] == "#" and not words.at(stop).isdecimal():
            letters[first] = " "  # A hashtag is read as its words; "#12" is a label.
        letters[first + 1 : stop] = " " * (stop - first - 1)
        meanings[first], stops[first] = meaning, stop
    for run in _RUN.finditer("".join(letters)):
        first, stop = run.span()
        if stop == first + 1:
            letters[first], meanings[first] = _count([meanings[first]])
        else:
            parts = [meanings[at] for at in range(first, stop) if letters[at] == "n"]
            letters[first], meanings[first] = _count(parts)
            letters[first + 1 : stop], stops[first] = " " * (stop - first - 1), stops[stop - 1]
        if (after := words.at(stop)) == "…" or after == "." == words.at(stop + 1):
            letters[first] = "q"  # The text was cut short, perhaps inside the number.
    drawn, firsts = "".join(letters), list(range(len(letters)))
    for gap in reversed(list(_GAP.finditer(drawn))):
        del firsts[gap.start() : gap.end()], meanings[gap.start() : gap.end()]
    drawn = drawn.replace(" ", "")

    def unless_kept(found: re.Match[str]) -> str:
        # A year stays one. "One" after a person is no age: Tamil counts so.
        at = found.start()
        return (
            found[0] if found[0] == "Y" or (drawn[at - 1] == "o" and meanings[at].get("number") == 1) else "q"
        )

    return _Sketch(_NO_COUNT.sub(unless_kept, drawn), firsts, stops, meanings)


def _count(parts: list[Meaning]) -> tuple[str, Meaning]:
    value = combined(parts)
    if not value or not 1 <= value < _MOST or abs(value - round(value)) > 1e-6:
        return "q", {}
    return "Y" if "year" in parts[0] and len(parts) == 1 else "N", {"number": round(value)}


@cache
def _kind(roles: tuple[str, ...]) -> str:
    return next(kind for kind in KINDS for role in roles if role.startswith(kind))


@cache
def _letter(roles: tuple[str, ...], after_number: bool) -> str:
    return "u" if after_number and "unit" in roles else next(v for k, v in _LETTERS.items() if k in roles)


@cache
def _reader(lang: str) -> Callable[[str], tuple[str, Meaning, bool]]:
    """Gives a word's letter and meaning, and whether its neighbours may change them."""

    @lru_cache(maxsize=1 << 15)
    def read(word: str) -> tuple[str, Meaning, bool]:
        options = _phrases(lang).starting_with(word)
        if options:
            rest, meaning = options[0]
            if not (rest or "unit" in meaning or word == "#"):
                return _letter(tuple(meaning), False), meaning, False
        return *_unlisted(word), bool(options)

    return read


def _unlisted(word: str) -> tuple[str, Meaning]:
    if not word[0].isdecimal():
        return _SIGNS.get(word, "x"), {}
    value = value_of_digits(word)
    if value is None:
        return "q", {}
    return "n", {"number": value, "year": 1} if len(word) == 4 and 1900 < value < 2100 else {"number": value}


def _language_of(words: Words, lang: str | None) -> str | None:
    """The language whose casualty words the text uses: the posts of one event may be in several."""
    used: dict[str, float] = {}
    for found in filter(None, map(_languages_using, words.folded)):
        for spoken in found:
            used[spoken] = used.get(spoken, 0) + 1 / len(found)
    return max(used, key=lambda spoken: (used[spoken], spoken == lang), default=None)


@lru_cache(maxsize=1 << 15)
def _holds_casualty_word(chunk: str) -> bool:
    return any(map(_languages_using, folded_words(chunk)))


@lru_cache(maxsize=1 << 15)
def _languages_using(word: str) -> tuple[str, ...]:
    options = _markers(script_of(word)).starting_with(word)
    return tuple(dict.fromkeys(lang for _, meaning in options for lang in meaning)) if options else ()


@cache
def _markers(script: str) -> PhraseMatcher:
    """The word that marks each casualty phrase, its longest, with the languages that use it as its roles."""
    return PhraseMatcher(
        Entry(max(entry.phrase.split()[::-1], key=len), lang)
        for lang in LANGUAGES_OF_SCRIPT[script]
        for entry in entries_of({r: w for r, w in wording(lang)["casualties"].items() if _LETTERS[r] == "K"})
    )


@cache
def _phrases(lang: str) -> PhraseMatcher:
    return PhraseMatcher([*number_entries(lang), *entries_of(wording(lang)["casualties"])])
