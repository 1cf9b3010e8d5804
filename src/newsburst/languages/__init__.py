"""The closed classes of each language's words, from one LANG.toml each.

The files use TOML's 'literal' strings, which load many times as fast as "basic" ones.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

# Ties between languages go to the earlier, and the shipped detection models were trained with this order.
_ORDER = "en pt es it fr de nl id tl tr hi mr bn ta ru uk ar zh th"


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    scripts: tuple[str, ...]
    """As `newsburst.text.scripts.script_of` names them."""
    function_words: tuple[str, ...]
    """Articles, pronouns, prepositions, conjunctions, auxiliaries and particles. None may name a happening
    in another language of the same stream, as German "die" and "war" would."""
    countries: tuple[str, ...] = ()
    """ISO codes of where it is mostly written, the main one first."""
    endings: tuple[str, ...] = ()
    """What is written onto a name. After ">" comes what may replace it, between slashes; "-" is nothing."""
    prefixes: tuple[str, ...] = ()
    numbers: dict[str, str] = {}
    """Terms by role. `newsburst.frames.values.numerals` explains the roles."""
    days: dict[str, str] = {}
    """Likewise, for `newsburst.frames.values.sketch`."""


class Term(NamedTuple):
    role: str
    value: float


def terms(table: dict[str, str]) -> Iterator[tuple[str, Term]]:
    """Each phrase of a table such as `number = 'two/both=2, three=3'`, with what it stands for."""
    for role, listed in table.items():
        for item in listed.split(","):
            phrases, _, value = item.partition("=")
            term = Term(role, float(value or 0))
            yield from ((phrase.strip(), term) for phrase in phrases.split("/"))


def _read(path: Path) -> Language:
    fields = tomllib.loads(path.read_text("utf-8"))
    lists = {key: value.split() for key, value in fields.items() if key != "name" and isinstance(value, str)}
    return msgspec.convert(fields | lists, Language)


_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
LANGUAGES = {code: _read(_FILES[code]) for code in dict.fromkeys([*_ORDER.split(), *_FILES])}
