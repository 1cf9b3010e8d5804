"""A sentence's wording, which tells "just passed" from "must pass" and from "set to pass"."""

import numpy as np

from newsburst.detection.headlines.sentences import Sentences
from newsburst.detection.sparse import Rows
from newsburst.kernels import Bytes, Floats, Hashes, Ints, kernel
from newsburst.text.hashing import SEED, absorb, extend
from newsburst.text.tokens import CAPITAL, HASHTAG, MENTION, NUMBER, Tokens

SLOTS, MOST_WORDS = 1 << 17, 40
# In bytes. An ending is two Latin or Cyrillic letters, which is often the tense.
SHORTEST_INFLECTED, ENDING, WIDE_ENDING = 5, 2, 4
EARLY = 6


@kernel
def log_odds(patterns: Rows, weights: Floats) -> Floats:
    sums = np.zeros(len(patterns.offsets) - 1, np.float32)
    for at in range(len(sums)):
        for entry in range(patterns.offsets[at], patterns.offsets[at + 1]):
            sums[at] += weights[patterns.columns[entry]] * patterns.values[entry]
    return sums


def patterns_of(tokens: Tokens, sentences: Sentences) -> Rows:
    """Each sentence's words, endings and pairs of words, as slots. All share slot 0."""
    return _patterns(
        tokens.text, tokens.text_offsets, tokens.hashes, tokens.flags, tokens.starts, tokens.ends,
        sentences.posts, sentences.firsts, np.minimum(sentences.stops, sentences.firsts + MOST_WORDS),
    )  # fmt: skip


@kernel
def _patterns(
    text: Bytes, text_offsets: Ints, hashes: Hashes, flags: Bytes, starts: Ints, ends: Ints,
    posts: Ints, firsts: Ints, stops: Ints,
) -> Rows:  # fmt: skip
    room, size = len(posts) + 4 * (stops.sum() - firsts.sum()), 0
    offsets, keys, values = (
        np.zeros(len(posts) + 1, np.int64),
        np.zeros(room, np.uint64),
        np.ones(room, np.float32),
    )
    for at, post in enumerate(posts):
        previous, follows_name, size = SEED, False, size + 1
        for token in range(firsts[at], stops[at]):
            # In a pair, any name, tag or figure is like any other, so that no subject is learnt.
            kind = flags[token] & (NUMBER | MENTION | HASHTAG)
            shape = kind or (flags[token] & CAPITAL if token > firsts[at] else 0)
            word = np.uint64(shape) if shape else hashes[token]
            keys[size], size = extend(previous, word), size + 1
            if not kind:
                keys[size], size = hashes[token], size + 1
            if not kind and ends[token] - starts[token] >= SHORTEST_INFLECTED:
                ending, end = SEED, text_offsets[post] + ends[token]
                for byte in text[end - (ENDING if text[end - 1] < 128 else WIDE_ENDING) : end]:
                    ending = absorb(ending, byte | 32 if byte < 128 else byte)
                place = 1 + follows_name + 2 * (token - firsts[at] < EARLY)
                keys[size], keys[size + 1] = extend(ending, np.uint64(0)), extend(ending, np.uint64(place))
                size += 2
            previous, follows_name = word, shape != 0
        values[offsets[at] + 1 : size], offsets[at + 1] = (size - offsets[at] + 5) ** -0.25, size
    return Rows(offsets, (keys[:size] & np.uint64(SLOTS - 1)).astype(np.int32), values[:size], SLOTS)
