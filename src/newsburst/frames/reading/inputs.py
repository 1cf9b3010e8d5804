"""What the reader sees of each word: its vector, its shape and pieces of its spelling."""

from typing import NamedTuple

import numpy as np

from newsburst.kernels import Bytes, Floats, Ints, inline, kernel, subroutine
from newsburst.text.characters import FOLDS, KINDS, PAUSE, decode, kind_of
from newsburst.text.hashing import SEED, absorb, finish
from newsburst.text.tokens import CAPITAL, HASHTAG, MENTION, UNSPACED, Tokens
from newsburst.text.vectors.pieces import LONGEST_WORD, normal_letters
from newsburst.text.vectors.table import Directions, word_vectors

MOST_WORDS = 110
"""Read of a text; an article opens with its facts."""
N_SHAPES, SHAPE_SLOTS = 6, 1 << 10
N_SPELLINGS, SPELLING_SLOTS = 12, 1 << 16
ZERO, NINE, HANGUL, HANGUL_END, HEBREW, ARABIC_END = 48, 57, 0xAC00, 0xD7A4, 0x590, 0x700


class Inputs(NamedTuple):
    offsets: Ints
    """Text t has the words offsets[t] to offsets[t + 1]."""
    directions: Directions
    lengths: Floats
    shapes: Ints
    spellings: Ints
    """Slots from 1, then zeros."""


def inputs_of(tokens: Tokens, posts: Ints) -> Inputs:
    offsets, chosen = first_words(tokens.offsets, posts)
    directions, lengths = word_vectors(tokens, chosen)
    texts = tokens.text, tokens.text_offsets[posts], tokens.text_offsets[posts + 1] - 1
    words = tokens.starts[chosen], tokens.ends[chosen], tokens.flags[chosen]
    shapes, spellings = _described(*texts, offsets, *words, directions, lengths, KINDS, FOLDS)
    return Inputs(offsets, directions, lengths, shapes, spellings)


@kernel
def first_words(token_offsets: Ints, posts: Ints) -> tuple[Ints, Ints]:
    """The tokens that are read, with their offsets by post."""
    offsets = np.zeros(len(posts) + 1, np.int64)
    for at, post in enumerate(posts):
        offsets[at + 1] = offsets[at] + min(token_offsets[post + 1] - token_offsets[post], MOST_WORDS)
    chosen = np.empty(offsets[-1], np.int64)
    for at, post in enumerate(posts):
        for word in range(offsets[at + 1] - offsets[at]):
            chosen[offsets[at] + word] = token_offsets[post] + word
    return offsets, chosen


@inline
def _shape(aspect: int, value: int) -> int:
    return int(finish(absorb(absorb(SEED, aspect), value)) % np.uint64(SHAPE_SLOTS))


@inline
def _spelling(state: np.uint64) -> int:
    return 1 + int(finish(state) % np.uint64(SPELLING_SLOTS - 1))


@subroutine
def _sign(text: Bytes, start: int, end: int, kinds: Bytes) -> int:
    """The first sign between two words, and whether a space comes before it. Emoji are all one."""
    at = start
    while at < end:
        code, width = decode(text, at)
        if code > 32 and kind_of(code, kinds) >= PAUSE:
            return 2 * (code if code < 0x2100 or 0x3000 <= code < 0x10000 else 0x2100) + (at > start)
        at += width
    return int(end > start)


@subroutine
def _magnitude(letters: Ints, size: int) -> int:
    """0 for a word without digits; else their rough value, and the side on which letters stand."""
    value = digits = 0
    for at in range(size):
        if ZERO <= letters[at] <= NINE:
            value, digits = min(10 * value + letters[at] - ZERO, 10**7), digits + 1
    if not digits:
        return 0
    band = min(value, 3) + (value > 9) + (value > 31) + (value > 99) + (value > 999) + (value > 9999)
    band = 9 if 1900 <= value < 2040 else band
    return int(1 + band + 10 * (letters[0] > NINE) + 20 * (letters[size - 1] > NINE))


@subroutine
def _spell(letters: Ints, size: int, slots: Ints) -> None:
    """The word, then its runs of a few letters, fewer in the denser scripts. Digits are all alike."""
    last, state = letters[size - 1], SEED
    run = 2 if HANGUL <= last < HANGUL_END else 3 if HEBREW <= last < ARABIC_END else 4
    kept = 0
    for at in range(size):
        is_digit = letters[at] <= NINE
        if not (is_digit and kept and letters[kept - 1] == ZERO):
            letters[kept], kept = ZERO if is_digit else letters[at], kept + 1
            state = absorb(state, letters[kept - 1])
    slots[0] = _spelling(state)
    n_runs = kept + 3 - run if kept > 1 else 0
    for number in range(min(n_runs, N_SPELLINGS - 1)):
        # A long word gives its beginning and its end.
        first = number if number < N_SPELLINGS // 2 else number + max(n_runs - N_SPELLINGS + 1, 0)
        state = absorb(SEED, 1)
        for at in range(first - 1, first - 1 + run):
            state = absorb(state, letters[at] if 0 <= at < kept else 32)
        slots[number + 1] = _spelling(state)


@kernel
def _described(
    text: Bytes,
    origins: Ints,
    stops: Ints,
    offsets: Ints,
    starts: Ints,
    ends: Ints,
    flags: Bytes,
    directions: Directions,
    lengths: Floats,
    kinds: Bytes,
    folds: Ints,
) -> tuple[Ints, Ints]:
    """Also clears the vectors of figures: which one it is says nothing of its role."""
    shapes = np.empty((len(starts), N_SHAPES), np.int32)
    spellings, letters = np.zeros((len(starts), N_SPELLINGS), np.int32), np.zeros(LONGEST_WORD, np.int64)
    for post, origin in enumerate(origins):
        first, stop = offsets[post], offsets[post + 1]
        for word in range(first, stop):
            start, end = origin + starts[word], origin + ends[word]
            size = normal_letters(text, start, end, kinds, folds, letters)
            magnitude = 0 if flags[word] & MENTION else _magnitude(letters, size)
            if 0 < magnitude <= 10:
                directions[word], lengths[word] = 0, 0
            is_shouted = flags[word] & CAPITAL != 0 and size > 1 and 65 <= text[end - 1] <= 90
            following = origin + starts[word + 1] if word + 1 < stop else min(stops[post], end + 4)
            shapes[word, 0] = _shape(0, flags[word] & (CAPITAL | HASHTAG | MENTION | UNSPACED) | is_shouted)
            shapes[word, 1] = _shape(1, magnitude)
            shapes[word, 2] = _shape(
                2, _sign(text, origin + ends[word - 1], start, kinds) if word > first else 2
            )
            shapes[word, 3] = _shape(3, _sign(text, end, following, kinds))
            shapes[word, 4] = _shape(4, int(2 * np.log2(1 + lengths[word])))
            # A separator and the digits after it tell 7.2 and 7:20 from 7,200.
            separator = 0
            for at in range(start, end if magnitude else start):
                separator = 4 * text[at] + min(end - at - 1, 3) if text[at] in (44, 46, 58) else separator
            shapes[word, 5] = _shape(5, separator)
            if size and not flags[word] & MENTION:
                _spell(letters, size, spellings[word])
            if flags[word] & UNSPACED and word > first:
                pair = absorb(absorb(SEED, spellings[word - 1, 0]), spellings[word, 0])
                spellings[word, 1 if size == 1 else N_SPELLINGS - 1] = _spelling(pair)
    return shapes, spellings
