"""Texts as space-separated words, which is what EDNIL labels, each described by hashed traits."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from newsburst.frames.tagging.alphabet import BREAK, FOLDS, FULL_STOP, KINDS, PUNCTUATION, SILENT
from newsburst.kernels import Bools, Ints, inline, kernel
from newsburst.text.characters import FOLD_BITS

LONGEST = 24
GRAMS = 6
SHORT = 45
_OTHER_STOPS = ord("!"), ord("?")
LETTER = (1 << FOLD_BITS) - 1


class Trait(IntEnum):
    NONE = 0
    WORD = auto()
    """Folded, with digits as zeros and without the punctuation around it."""
    FIRST3 = auto()
    FIRST4 = auto()
    STEM = auto()
    """The first five letters."""
    FIRST7 = auto()
    LAST1 = auto()
    LAST2 = auto()
    LAST3 = auto()
    LAST4 = auto()
    SHAPE = auto()
    OPENER = auto()
    CLOSER = auto()
    POSITION = auto()
    SENTENCE = auto()
    SEEN = auto()
    """How often its stem came earlier in the text."""
    USES = auto()
    LENGTH = auto()
    """Up to five letters, which roughly tells function words from others."""
    KIN = auto()
    """Its group of words of like meaning. `Kinship` fills it in where it is needed."""
    TOPIC = auto()
    """The main subtype of the word's text, once its triggers are known."""
    GRAM = auto()
    """The first of `GRAMS` runs of four letters, which find the parts of compounds."""


TRAITS = Trait.GRAM + GRAMS


class TaggerWords(NamedTuple):
    texts: Sequence[str]
    offsets: Ints
    """Text `i` holds the words from `offsets[i]` up to `offsets[i + 1]`."""
    starts: Ints
    ends: Ints
    """Counted in characters of the word's own text."""
    opens_paragraph: Bools
    sentences: Ints
    """The number of each word's sentence in its text."""
    traits: Ints


class Spans(NamedTuple):
    """Runs of words, numbered across all the texts."""

    text: Ints
    first: Ints
    last: Ints
    kind: Ints

    def select(self, chosen: Bools | Ints) -> "Spans":
        return Spans(*(column[chosen] for column in self))


def split_words(texts: Sequence[str]) -> TaggerWords:
    joined = " ".join([*texts, ""]).encode("utf-32-le", "surrogatepass")
    limits = np.cumsum([0, *(len(text) + 1 for text in texts)])
    points = np.frombuffer(joined, np.uint32)
    offsets, starts, ends, opens_paragraph = _bounds(points, limits, KINDS)
    traits = _spell(points, limits, offsets, starts, ends, KINDS, FOLDS)
    return TaggerWords(texts, offsets, starts, ends, opens_paragraph, _situate(traits, offsets), traits)


@inline
def mix(key: int, value: int) -> int:
    key = (((key ^ value) & 0xFFFFFFFF) * 0x2C1B3C6D + 0x9E3779B1) & 0xFFFFFFFF
    return key ^ (key >> 15)


@kernel
def _bounds(points: Ints, limits: Ints, kinds: Ints) -> tuple[Ints, Ints, Ints, Bools]:
    offsets = np.zeros(len(limits), np.int64)
    starts = np.empty(len(points) // 2 + 1, np.int64)
    ends = np.empty(len(starts), np.int64)
    opens_paragraph = np.empty(len(starts), np.bool_)
    count = 0
    for text in range(len(limits) - 1):
        start, breaks = -1, 2
        for at in range(limits[text], limits[text + 1]):
            kind = kinds[min(points[at], len(kinds) - 1)]
            if kind > SILENT and start < 0:
                start = at
            elif kind < SILENT and start >= 0:
                starts[count], ends[count] = start - limits[text], at - limits[text]
                opens_paragraph[count] = breaks >= 2
                count, start, breaks = count + 1, -1, 0
            breaks += kind == BREAK
        offsets[text + 1] = count
    return offsets, starts[:count], ends[:count], opens_paragraph[:count]


@kernel
def _spell(
    points: Ints, limits: Ints, offsets: Ints, starts: Ints, ends: Ints, kinds: Ints, folds: Ints
) -> Ints:
    traits = np.zeros((len(starts), TRAITS), np.uint32)
    letters = np.zeros(LONGEST, np.int64)
    for text in range(len(limits) - 1):
        for word in range(offsets[text], offsets[text + 1]):
            written = length = opener = closer = shape = previous = 0
            for at in range(limits[text] + starts[word], limits[text] + ends[word]):
                point = min(points[at], len(kinds) - 1)
                kind, parts = int(np.int64(kinds[point])), folds[point]
                if kind == SILENT:
                    continue
                if kind == PUNCTUATION and written == 0:
                    opener = parts & LETTER
                else:
                    rest = parts
                    while rest and written < LONGEST:
                        letters[written], rest, written = rest & LETTER, rest >> FOLD_BITS, written + 1
                if kind != PUNCTUATION:
                    if (kind != previous or closer) and length < LONGEST:
                        shape = mix(shape, kind + 8 * (closer != 0 and length > 0))
                    length, previous, closer = written, kind, 0
                elif closer != FULL_STOP:  # Of `killed."` the full stop matters more than the quote.
                    closer = parts & LETTER
            if length == 0:
                letters[0], length = closer, 1
            key = 0
            for at in range(max(length, 7)):
                if at < length:
                    key = mix(key, letters[at])
                if 2 <= at <= 4:
                    traits[word, Trait.FIRST3.value + at - 2] = key
                elif at == 6:
                    traits[word, Trait.FIRST7.value] = key
            traits[word, Trait.WORD.value] = key
            key = 0
            for at in range(4):
                if at < length:
                    key = mix(key, letters[length - 1 - at])
                traits[word, Trait.LAST1.value + at] = key
            for gram in range(min(length - 3, GRAMS)):
                traits[word, Trait.GRAM.value + gram] = mix(
                    mix(mix(mix(1, letters[gram]), letters[gram + 1]), letters[gram + 2]), letters[gram + 3]
                )
            traits[word, Trait.SHAPE.value] = shape + 1
            traits[word, Trait.LENGTH.value] = min(length, 5)
            traits[word, Trait.OPENER.value] = opener + 1
            traits[word, Trait.CLOSER.value] = closer + 1
    return traits


@kernel
def _situate(traits: Ints, offsets: Ints) -> Ints:
    """Fill in the traits that depend on the rest of the text."""
    sentences = np.empty(len(traits), np.int64)
    uses = np.zeros(1 << 14, np.int32)
    for text in range(len(offsets) - 1):
        first, end = offsets[text], offsets[text + 1]
        sentence = 0
        for word in range(first, end):
            slot = traits[word, Trait.STEM.value] % len(uses)
            uses[slot] += 1
            if word > first:
                closer = traits[word - 1, Trait.CLOSER.value] - 1
                initial = traits[word - 1, Trait.WORD.value] == traits[word - 1, Trait.LAST1.value]
                sentence += (closer == FULL_STOP and not initial) or closer in _OTHER_STOPS
            sentences[word] = sentence
            # A lone sentence is labelled by other habits than an article, so it gets values of its own.
            if end - first > SHORT:
                traits[word, Trait.SEEN.value] = min(uses[slot], 4)
                traits[word, Trait.SENTENCE.value] = 1 + min(sentence, 3) + (sentence > 6)
            traits[word, Trait.POSITION.value] = 1 + min(int(np.sqrt(np.sqrt(word - first)) * 2.2), 10)
        for word in range(first, end):
            traits[word, Trait.USES.value] = min(uses[traits[word, Trait.STEM.value] % len(uses)], 4)
        for word in range(first, end):
            uses[traits[word, Trait.STEM.value] % len(uses)] = 0
    return sentences
