"""Labelled texts: real ones by their offsets, and written ones with their marks inline. See GUIDE.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from training.reader.texts import real_texts

HERE = Path(__file__).parent
LABELS = HERE.parent / "labels" / "readings.tsv"
STATUS_CODES = "NRAEDXP"
MARK = r"[tpwc]|[dime][12~]?[=+<^]?"
_INLINE = re.compile(rf"\[({MARK}) ([^][]+)\]")


class Example(NamedTuple):
    source: str
    lang: str
    status: str
    kind: str
    pieces: tuple[tuple[str, str], ...]
    """The text in stretches, each with its mark or none."""
    scene: str = ""
    """Its country, then perhaps its latitude and longitude."""

    @property
    def is_held_out(self) -> bool:
        """From training, to set thresholds by."""
        return self.source.endswith("*")

    @property
    def is_rare(self) -> bool:
        """Whether it has a count that is not the whole toll."""
        return any(mark[-1:] in ("+", "^") for _, mark in self.pieces)

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.pieces)


def labelled() -> Iterator[Example]:
    texts = real_texts()
    for line in LABELS.read_text().splitlines():
        key, source, lang, status, kind, marks, scene = line.split("\t")
        extents = [(mark, int(start), int(end)) for mark, start, end in (m.split(":") for m in marks.split())]
        yield Example(source, lang, status, kind, pieces_of(texts[key], extents), scene)


def written() -> Iterator[Example]:
    for path in sorted((HERE / "written").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            status, text = line.split(" ", 1)
            kind, text = ("", text) if status == "N" else text.split(" ", 1)
            parts = ["", *_INLINE.split(text)]
            pieces = [
                piece
                for at in range(0, len(parts), 3)
                for piece in ((parts[at], at and parts[at - 1]), (parts[at + 1], ""))
                if piece[0]
            ]
            yield Example("written", path.stem, status, kind, tuple(pieces))


def pieces_of(text: str, marks: list[tuple[str, int, int]]) -> tuple[tuple[str, str], ...]:
    pieces, at = [], 0
    for mark, start, end in marks:
        pieces += [(text[at:start], ""), (text[start:end], mark)]
        at = end
    return tuple(piece for piece in (*pieces, (text[at:], "")) if piece[0])
