"""The default tagger: many texts in, their triggers and arguments out."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from newsburst.frames.labels import CLASS_OF, SUBTYPES
from newsburst.frames.tagging.chain import KINDS
from newsburst.frames.tagging.decode import decode
from newsburst.frames.tagging.model import Model, read_model
from newsburst.frames.tagging.words import split_words
from newsburst.model.frame import Span

LANGUAGES = ("en", "hi", "bn", "mr", "ta")
MODELS = Path(__file__).with_name("models")
BATCH_CHARACTERS = 60_000
# A longer text is tagged in pieces, which bounds memory. They end at a line's end, a sentence's or a space.
_PIECE = re.compile(r".{1,50000}\Z|.{25000,50000}\n|.{25000,50000}[.।]\s|.{1,50000}\s|.{1,50000}", re.DOTALL)


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model

    def tag(self, texts: Sequence[str], gate: bool = True) -> list[list[Span]]:
        """Each text's spans, of whole space-separated words and in text order.

        A text that reports no disaster has none, unless `gate` is off.
        """
        found: list[list[Span]] = [[] for _ in texts]
        for batch in _batches(texts):
            words = split_words([piece for _, _, piece in batch])
            spans, subtypes = decode(words, self.model, gate)
            columns = spans.text, words.starts[spans.first], words.ends[spans.last], spans.kind, subtypes
            for at, start, end, kind, subtype in zip(*(column.tolist() for column in columns), strict=True):
                text, offset, piece = batch[at]
                type_ = SUBTYPES[subtype] if subtype >= 0 else None
                label = CLASS_OF[type_] if type_ else KINDS[kind]
                found[text].append(Span(offset + start, offset + end, label, piece[start:end], type_))
        return found


@cache
def load_tagger(lang: str) -> Tagger:
    """The shipped tagger for one of `LANGUAGES`."""
    return Tagger(read_model(MODELS / f"{lang}.npz"))


def _batches(texts: Sequence[str]) -> Iterator[list[tuple[int, int, str]]]:
    """Pieces, each with its text's number and its offset in it."""
    batch, size = [], 0
    for number, text in enumerate(texts):
        for piece in _PIECE.finditer(text):
            batch.append((number, piece.start(), piece[0]))
            size += len(piece[0])
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
