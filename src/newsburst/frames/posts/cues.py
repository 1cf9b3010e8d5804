"""The words by which a post shows that it reports a disaster, or that it does not.

cue_words/en.toml explains the lists.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from newsburst.frames.values.phrases import LANGUAGES_OF_SCRIPT, PhraseMatcher, entries_of, read_lists
from newsburst.frames.values.words import Words, folded_words, script_of

FAINT = 0.1
"""Cues up to this weight, such as "covid", are too common to raise the question."""
_OTHER_SCRIPT = re.compile("[\u0400-\u1c88]")


class Cue(NamedTuple):
    first: int
    stop: int
    kind: str
    weight: float


class Signs(NamedTuple):
    cues: list[Cue]
    marks: set[str]
    """Which of `harm`, `policy`, `past`, `pastime` and `forecast` it has words for."""
    loudest: float


def signs_in(words: Words) -> Signs:
    cues, marks, loudest = [], set(), 0.0
    mixed = not words.text.isascii() and _OTHER_SCRIPT.search(words.text)
    for script in sorted(set(map(script_of, words.folded))) if mixed else ("latin",):
        for first, stop, meaning in _phrases(script).find(words):
            for role, weight in meaning.items():
                if role.isupper():
                    cues.append(Cue(first, stop, role, weight))
                    loudest = max(loudest, weight)
                else:
                    marks.add(role)
    return Signs(cues, marks, loudest)


def may_be_disaster(summary: str, evidence: Sequence[str]) -> bool:
    """A quick first test: an event's own words hold a cue, or they speak of harm and its evidence does."""
    return has_cue(summary) or ("harm" in map(_opens, summary.split()) and has_cue(" ".join(evidence)))


def may_alarm(word: str) -> bool:
    """Whether a cue or a phrase of harm can start with it."""
    return bool(_opens(word))


def has_cue(text: str) -> bool:
    """Far quicker than reading it."""
    chunks = text.split()
    openings = list(map(_opens, chunks))
    return "cue" in openings and any(
        opening == "cue" and signs_in(Words(" ".join(chunks[at : at + 3]))).loudest > FAINT
        for at, opening in enumerate(openings)
    )


@lru_cache(maxsize=1 << 16)
def _opens(chunk: str) -> str:
    """Whether a `cue` or a word of `harm` may start in this stretch between spaces."""
    opens = ""
    for word in () if chunk.startswith("http") else folded_words(chunk):
        for _, meaning in _phrases(script_of(word)).starting_with(word) or ():
            if any(role.isupper() and weight > FAINT for role, weight in meaning.items()):
                return "cue"
            opens = "harm" if "harm" in meaning else opens
    return opens


@cache
def _phrases(script: str) -> PhraseMatcher:
    folder = Path(__file__).with_name("cue_words")
    tables = [read_lists(folder / f"{lang}.toml") for lang in LANGUAGES_OF_SCRIPT[script]]
    return PhraseMatcher(entry for table in reversed(tables) for entry in entries_of(table))
