"""The default tagger: many texts in, their triggers and arguments out."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from newsburst.frames.labels import CLASS_OF, SUBTYPES
from newsburst.frames.tagging.chain import KINDS, TRIGGER
from newsburst.frames.tagging.decode import decode
from newsburst.frames.tagging.model import Model, read_model
from newsburst.frames.tagging.words import split_words
from newsburst.model.frame import Span

LANGUAGES = ("en", "hi", "bn", "mr", "ta")
MODELS = Path(__file__).with_name("models")
BATCH_CHARACTERS = 100_000
# A longer text is tagged in pieces, which bounds memory. They end at a line's end, a sentence's or a space.
_PIECE = re.compile(r".{1,50000}\Z|.{25000,50000}\n|.{25000,50000}[.।]\s|.{1,50000}\s|.{1,50000}", re.DOTALL)
_LABELS = (*KINDS, *CLASS_OF.values())
_TYPES = (*[None] * len(KINDS), *SUBTYPES)


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model

    def tag(self, texts: Sequence[str], gate: bool = True) -> list[list[Span]]:
        """Each text's spans, of whole space-separated words and in text order.

        A text that reports no disaster has none, unless `gate` is off.
        """
        found: list[list[Span]] = [[] for _ in texts]
        for batch in _batches(texts):
            words = split_words([texts[text][start:end] for text, start, end in batch])
            spans, subtypes = decode(words, self.model, gate)
            owners, offsets, _ = np.array(batch)[spans.text].T
            starts, ends = offsets + words.starts[spans.first], offsets + words.ends[spans.last]
            names = np.where(spans.kind == TRIGGER, len(KINDS) + subtypes, spans.kind)
            for text, start, end, name in zip(*np.stack([owners, starts, ends, names]).tolist(), strict=True):
                found[text].append(Span(start, end, _LABELS[name], texts[text][start:end], _TYPES[name]))
        return found


@cache
def load_tagger(lang: str) -> Tagger:
    """The shipped tagger for one of `LANGUAGES`."""
    return Tagger(read_model(MODELS / f"{lang}.npz"))


def _batches(texts: Sequence[str]) -> Iterator[list[tuple[int, int, int]]]:
    """Pieces: a text's number, and a start and an end in it."""
    batch, size = [], 0
    for number, text in enumerate(texts):
        for piece in _PIECE.finditer(text):
            start, end = piece.span()
            batch.append((number, start, end))
            size += end - start
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
