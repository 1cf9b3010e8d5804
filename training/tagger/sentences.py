"""The sentences that we wrote, as labelled articles.

`LANG.txt` marks spans as `[words](SUBTYPE or ROLE)`; a line without marks reports no disaster, and `{a|b}`
offers choices. `wordings/LANG.toml` lists names for each subtype, and patterns with an `@` to put them in.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from newsburst.frames.labels import CLASS_OF
from newsburst.model.frame import Span
from newsburst.sources.article import NewsArticle

HERE = Path(__file__).parent
MARK = re.compile(r"\[([^][]*)\]\((\w+)\)")
CHOICES = re.compile(r"\{(.*?)\}")
REPEATS = 2
VARIANTS = 10
PATTERNS_EACH = 8


def written_articles(lang: str) -> list[NewsArticle]:
    return [parse(line) for line in (*_sentences(lang), *_wordings(lang))]


def checks(lang: str) -> list[tuple[str | None, str]]:
    """Sentences that nothing trains on, each with its subtype."""
    rows = [line.split("\t") for line in (HERE / "checks" / f"{lang}.tsv").read_text("utf-8").splitlines()]
    return [(None if subtype == "NONE" else subtype, text) for subtype, text in rows]


def parse(line: str) -> NewsArticle:
    text, spans, done = "", [], 0
    for mark in MARK.finditer(line):
        text += line[done : mark.start()]
        words, name, done = mark[1], mark[2], mark.end()
        subtype = name if name in CLASS_OF else None
        spans.append(Span(len(text), len(text) + len(words), CLASS_OF.get(name, name), words, subtype))
        text += words
    return NewsArticle("written", text + line[done:], spans=spans)


def _sentences(lang: str) -> Iterator[str]:
    for line in filter(None, (HERE / f"{lang}.txt").read_text("utf-8").splitlines()):
        choose = random.Random(line).choice
        for _ in range(VARIANTS if CHOICES.search(line) else REPEATS):
            yield CHOICES.sub(lambda choices, choose=choose: choose(choices[1].split("|")), line)


def _wordings(lang: str) -> Iterator[str]:
    listed = tomllib.loads((HERE / "wordings" / f"{lang}.toml").read_text("utf-8"))
    for subtype, wordings in listed["wordings"].items():
        for wording in wordings:
            marked = (wording if "[" in wording else f"[{wording}]").replace("]", f"]({subtype})")
            for pattern in random.Random(wording).sample(listed["patterns"], PATTERNS_EACH):
                yield pattern.replace("@", marked)
