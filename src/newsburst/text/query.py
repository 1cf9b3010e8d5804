"""The one grammar of searches. `report/page/query.js` is its twin, and the two share their test cases."""

import re
from typing import NamedTuple

from newsburst.model.errors import UsageError
from newsburst.text.inflections import inflections, is_latin
from newsburst.text.searchable import searchable

_PART = re.compile(r'(-|NOT +)?(?:["“”„]([^"“”„]*)["“”„]|([(),|]|(?:[^\s(),|]|(?<=[0-9]),(?=[0-9]))+))')
_LAST_WORD = re.compile(r"(?:^|\s)([A-Za-z0-9\u00c0-\u024f]{4,})\Z")


class Form(NamedTuple):
    words: str
    """As `searchable` gives them."""
    is_prefix: bool = False


Term = list[Form]
"""Any of them will do."""


class Clause(NamedTuple):
    wanted: list[Term]
    unwanted: list[Term]


def parse(query: str) -> list[Clause]:
    """Alternatives; none if it has no word."""
    clauses, has_brackets, negates_brackets = [Clause([], [])], False, False
    for negation, phrase, word in _PART.findall(query):
        if word in ("(", ")"):
            has_brackets, negates_brackets = True, negates_brackets or bool(negation)
        elif word in ("OR", ",", "|"):
            clauses.append(Clause([], []))
        elif word != "AND" and searchable(phrase or word):
            (clauses[-1].unwanted if negation else clauses[-1].wanted).append(_term(phrase or word))
    clauses = [clause for clause in clauses if clause.wanted or clause.unwanted]
    if negates_brackets or (has_brackets and len(clauses) > 1):
        raise UsageError(f"The query {query!r} has brackets; spell it out, as in: a c OR b c.")
    return clauses


def matches(clauses: list[Clause], words: str) -> bool:
    """`words` are `searchable`."""
    spaced = f" {words} "

    def occurs(term: Term) -> bool:
        return any(f" {form.words}{'' if form.is_prefix else ' '}" in spaced for form in term)

    return any(all(map(occurs, wanted)) and not any(map(occurs, unwanted)) for wanted, unwanted in clauses)


def last_word(query: str) -> str | None:
    """One that someone may still be typing."""
    found = _LAST_WORD.search(query)
    return found[1] if found else None


def _term(typed: str) -> Term:
    """Scripts other than Latin inflect more, so there the start of a word is enough."""
    words = searchable(typed)
    head, space, last = words.rpartition(" ")
    is_prefix = typed.endswith("*") or (len(last) > 1 and not is_latin(last))
    others = inflections(last) - {last} if len(last) > 1 else ()
    return [Form(words, is_prefix), *(Form(head + space + other) for other in sorted(others))]
