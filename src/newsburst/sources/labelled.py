"""Labelled articles: EDNIL XML files, or JSON Lines with `id`, `text` and `spans`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from newsburst.model.errors import NewsburstError
from newsburst.model.frame import Span
from newsburst.sources import ednil
from newsburst.sources.article import NewsArticle
from newsburst.sources.documents import file_id
from newsburst.sources.job import naming
from newsburst.sources.opening import read_text
from newsburst.sources.read import files_in


class _Mark(msgspec.Struct):
    start: int
    end: int
    label: str
    type: str | None = None


class _Line(msgspec.Struct):
    text: str
    spans: list[_Mark]
    id: str | int | None = None
    lang: str | None = None


def read_labelled(inputs: Sequence[str | Path]) -> list[NewsArticle]:
    articles = []
    for path in [file for given in inputs for file in files_in(Path(given))]:
        text = read_text(path)
        with naming(str(path)):
            if ednil.ROOT.match(text[:4000].encode(errors="replace")):
                articles.append(ednil.read_ednil(text, file_id(path.name)))
            else:
                articles += _lines(text, file_id(path.name))
    if not any(article.spans for article in articles):
        raise NewsburstError("The input holds no labels; give labelled EDNIL XML, or JSON Lines with spans.")
    return articles


def _lines(text: str, stem: str) -> Iterator[NewsArticle]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = msgspec.json.decode(line, type=_Line)
        except (msgspec.DecodeError, RecursionError) as error:
            raise NewsburstError(
                f"line {number} is not a labelled article ({error}); "
                "give EDNIL XML, or JSON Lines with text and spans."
            ) from None
        spans = []
        for mark in sorted(record.spans, key=lambda mark: (mark.start, mark.end)):
            if not 0 <= mark.start < mark.end <= len(record.text):
                raise NewsburstError(
                    f"line {number}: the span {mark.start}-{mark.end} does not lie in its text of "
                    f"{len(record.text)} characters; count offsets in characters, not bytes."
                )
            subtype = mark.type.upper() if mark.type else None
            spans.append(
                Span(mark.start, mark.end, mark.label.upper(), record.text[mark.start : mark.end], subtype)
            )
        yield NewsArticle(
            f"{stem}-{number}" if record.id is None else str(record.id), record.text, None, record.lang, spans
        )
