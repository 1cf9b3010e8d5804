"""The patterns of a text's wording, which tell "just passed" from "must pass" and from "set to pass"."""

from typing import NamedTuple, Self

import numpy as np

from newsburst.detection.sparse import Rows
from newsburst.kernels import Bytes, Floats, Hashes, Ints, kernel, subroutine
from newsburst.text.hashing import SEED, absorb, extend
from newsburst.text.tokens import CAPITAL, HASHTAG, MENTION, NUMBER, Tokens

MOST_WORDS = 40
MOST_PATTERNS = 1 + 4 * MOST_WORDS
# In bytes. An ending is two Latin or Cyrillic letters, which is often the tense.
SHORTEST_INFLECTED, ENDING, WIDE_ENDING = 5, 2, 4
EARLY = 6

Words = tuple[Bytes, Hashes, Bytes, Ints, Ints]
"""The text; and by token, its hash, flags, start and end."""


class TokenSpans(NamedTuple):
    """Parts of posts."""

    firsts: Ints
    """Tokens."""
    stops: Ints
    origins: Ints
    """Bytes in the text: where the post starts, and where the part's last sign ends."""
    ends: Ints

    @classmethod
    def of_posts(cls, tokens: Tokens, posts: slice = slice(None)) -> Self:
        words, text = tokens.offsets, tokens.text_offsets
        return cls(words[:-1][posts], words[1:][posts], text[:-1][posts], text[1:][posts])


def log_odds(tokens: Tokens, spans: TokenSpans, weights: Floats) -> Floats:
    """There is a weight for each slot, and their number is a power of two."""
    return _log_odds(_words(tokens), spans, weights)


def patterns_of(tokens: Tokens, spans: TokenSpans, n_slots: int) -> Rows:
    """For training: the matrix whose product with the weights is `log_odds`."""
    return _listed(_words(tokens), spans, n_slots)


def _words(tokens: Tokens) -> Words:
    return tokens.text, tokens.hashes, tokens.flags, tokens.starts, tokens.ends


@kernel
def _log_odds(words: Words, spans: TokenSpans, weights: Floats) -> Floats:
    sums, keys = np.empty(len(spans.firsts), np.float32), np.empty(MOST_PATTERNS, np.uint64)
    for span in range(len(sums)):
        size, total = _fill(words, spans.origins[span], spans.firsts[span], spans.stops[span], keys), 0.0
        for at in range(size):
            total += weights[keys[at] & np.uint64(len(weights) - 1)]
        sums[span] = total * _scale(size)
    return sums


@kernel
def _listed(words: Words, spans: TokenSpans, n_slots: int) -> Rows:
    offsets = np.zeros(len(spans.firsts) + 1, np.int64)
    room = len(offsets) * MOST_PATTERNS
    keys, values = np.empty(room, np.uint64), np.empty(room, np.float32)
    for span, origin in enumerate(spans.origins):
        size = _fill(words, origin, spans.firsts[span], spans.stops[span], keys[offsets[span] :])
        offsets[span + 1] = offsets[span] + size
        values[offsets[span] : offsets[span + 1]] = _scale(size)
    slots = (keys[: offsets[-1]] & np.uint64(n_slots - 1)).astype(np.int32)
    return Rows(offsets, slots, values[: len(slots)], n_slots)


@subroutine
def _scale(n_patterns: int) -> float:
    return float(1 / np.sqrt(np.sqrt(n_patterns + 5.0)))


@subroutine
def _fill(words: Words, origin: int, first: int, stop: int, keys: Hashes) -> int:
    """The keys of words, endings and pairs of words, after one that all texts share. Gives their number."""
    text, hashes, flags, starts, ends = words
    keys[0], previous, follows_name, size = 0, SEED, False, 1
    for token in range(first, min(stop, first + MOST_WORDS)):
        # In a pair, any name, tag or figure is like any other, so that no subject is learnt.
        kind = flags[token] & (NUMBER | MENTION | HASHTAG)
        shape = kind or (flags[token] & CAPITAL if token > first else 0)
        word = np.uint64(shape) if shape else hashes[token]
        keys[size], size = extend(previous, word), size + 1
        if not kind:
            keys[size], size = hashes[token], size + 1
        if not kind and ends[token] - starts[token] >= SHORTEST_INFLECTED:
            ending, end = SEED, origin + ends[token]
            for at in range(end - (ENDING if text[end - 1] < 128 else WIDE_ENDING), end):
                ending = absorb(ending, text[at] | 32 if text[at] < 128 else text[at])
            place = 1 + follows_name + 2 * (token - first < EARLY)
            keys[size], keys[size + 1] = extend(ending, np.uint64(0)), extend(ending, np.uint64(place))
            size += 2
        previous, follows_name = word, shape != 0
    return size
