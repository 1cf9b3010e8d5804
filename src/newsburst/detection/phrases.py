"""Counting a window's phrases of one to three words."""

from typing import NamedTuple

import numpy as np

from newsburst.background.counts import (
    ALL_POSTS,
    ALL_SOURCES,
    ALL_WORDS,
    CLUES,
    NAMED,
    SOURCES,
    SQUARES,
    USES,
)
from newsburst.detection.sparse import Rows, rows_across_cores
from newsburst.kernels import Bools, Bytes, Hashes, Ints, kernel
from newsburst.text.hashing import extend
from newsburst.text.slots import empty_slots, number_keys
from newsburst.text.tokens import BREAK, CAPITAL, HASHTAG, MENTION, NUMBER, OPENS

LONGEST = 3
# The paper's normalisation removes these.
UNPLAIN = HASHTAG | MENTION | NUMBER


class Phrases(NamedTuple):
    """Phrases are numbered within their window, the single words first."""

    at: Ints
    """at[n - 1, token] is the phrase of n words that starts at the token, or -1."""
    keys: Hashes
    lengths: Bytes
    firsts: Ints
    """A token at which each phrase starts."""
    counts: Ints
    totals: Ints


@kernel
def _shows_case(offsets: Ints, flags: Bytes) -> Bools:
    """For each token, whether its post's capitals mean something: not so in a Title Or A SHOUT."""
    shows = np.empty(len(flags), np.bool_)
    for post in range(len(offsets) - 1):
        capitals = 0
        for token in range(np.uint64(offsets[post]), np.uint64(offsets[post + 1])):
            capitals += flags[token] & (CAPITAL | HASHTAG | OPENS) == CAPITAL
        shows[offsets[post] : offsets[post + 1]] = 2 * capitals < offsets[post + 1] - offsets[post]
    return shows


@kernel
def count_phrases(
    offsets: Ints, flags: Bytes, words: Ints, word_keys: Hashes, voices: Ints, by_voice: Ints
) -> Phrases:
    """Count every word, and each longer phrase that two sources use.

    A post's voice is its source, or -1 for a copy; `by_voice` lists the posts in order of voice.
    """
    at = np.empty((LONGEST, len(words)), np.int32)
    room = len(word_keys) + len(words) * (LONGEST - 1) // 2
    keys, lengths = np.empty(room, np.uint64), np.empty(room, np.uint8)
    firsts, sources = np.empty(room, np.int32), np.empty(room, np.int32)
    size = 0
    for n in range(LONGEST):
        numbers, found = (
            _lengthen(at[n - 1], n, flags, words, keys, sources[:size]) if n else (words, word_keys)
        )
        found_sources, starts = _count_sources(offsets, numbers, len(found), voices, by_voice)
        renumbered = np.empty(len(found) + 1, np.int32)
        renumbered[:] = -1
        for number in range(len(found)):
            if n == 0 or found_sources[number] >= 2:
                keys[size], lengths[size] = found[number], n + 1
                firsts[size], sources[size], renumbered[number + 1] = (
                    starts[number],
                    found_sources[number],
                    size,
                )
                size += 1
        for token in range(len(words)):
            at[n, token] = renumbered[np.uint32(numbers[token] + 1)]
    counts, totals = _count_uses(offsets, flags, at, np.int64(size))
    for phrase in range(size):
        counts[phrase, SOURCES], counts[phrase, SQUARES] = sources[phrase], np.int64(sources[phrase]) ** 2
    for post in range(len(voices)):
        if voices[post] >= 0:
            totals[ALL_SOURCES] += 1
            totals[ALL_WORDS] += offsets[post + 1] - offsets[post]
    totals[ALL_POSTS] = len(voices)
    return Phrases(at, keys[:size].copy(), lengths[:size].copy(), firsts[:size].copy(), counts, totals)


@kernel
def _lengthen(
    shorter: Ints, n: int, flags: Bytes, words: Ints, keys: Hashes, sources: Ints
) -> tuple[Ints, Hashes]:
    """Number the phrases of n + 1 words. Only those whose two shorter parts have two sources can have two."""
    tokens, size = np.empty(len(words), np.uint32), np.uint64(0)
    # The last place takes the tokens without a phrase, which spares a branch.
    is_shared = np.zeros(len(sources) + 1, np.bool_)
    for phrase in range(len(sources)):
        is_shared[phrase] = sources[phrase] >= 2
    tails, last_flags = shorter[1:], flags[n:]
    for token in range(len(words) - n):
        tokens[size] = token
        size += np.uint64(
            is_shared[shorter[token]] & is_shared[tails[token]] & (last_flags[token] & BREAK == 0)
        )
    tried = np.empty(size, np.uint64)
    for i, token in enumerate(tokens[:size]):
        tried[i] = extend(keys[np.uint32(shorter[token])], keys[np.uint32(words[token + n])])
    tried_numbers, found = number_keys(tried[: _keep_repeats(tried, tokens)])
    numbers = np.empty(len(words), np.int32)
    numbers[:] = -1
    for i in range(len(tried_numbers)):
        numbers[tokens[i]] = tried_numbers[i]
    return numbers, found


@kernel
def _keep_repeats(keys: Hashes, tokens: Ints) -> int:
    """Moves those that may come twice to the front, and gives their number. It spares a far larger table."""
    uses, size = empty_slots(len(keys) // 4).view(np.uint8), 0
    mask = np.uint64(len(uses) - 1)
    for key in keys:
        uses[key >> np.uint64(32) & mask] = min(uses[key >> np.uint64(32) & mask] + 1, 2)
    for at, key in enumerate(keys):
        keys[size], tokens[size] = key, tokens[at]
        size += uses[key >> np.uint64(32) & mask] > 1
    return size


@kernel
def _count_sources(
    offsets: Ints, numbers: Ints, n_phrases: int, voices: Ints, by_voice: Ints
) -> tuple[Ints, Ints]:
    """Each phrase's number of voices, and a token at which it starts."""
    # Place 0 takes the tokens without a phrase, which spares a branch.
    counted = np.zeros((n_phrases + 1, 3), np.int32)  # Sources, start and last voice, in one fetch.
    for post in by_voice:
        voice = voices[post] + 1
        for token in range(np.uint64(offsets[post]), np.uint64(offsets[post + 1])):
            place = np.uint32(numbers[token] + 1)
            counted[place, 0] += counted[place, 2] != voice
            counted[place, 1], counted[place, 2] = token, voice
    return counted[1:, 0], counted[1:, 1]


@kernel
def _count_uses(offsets: Ints, flags: Bytes, at: Ints, n_phrases: np.int64) -> tuple[Ints, Ints]:
    counts, totals = np.zeros((n_phrases, 5), np.int64), np.zeros(6, np.int64)
    # `held` is what spoils the phrase at each token. A post opens with a BREAK, so none runs into the next.
    shows_case, held = _shows_case(offsets, flags), np.zeros(len(flags), np.uint8)
    for n in range(LONGEST):
        phrases, lasts, plain = at[n], flags[n:], 0
        for token in range(len(lasts)):
            held[token] |= lasts[token] & (UNPLAIN | BREAK if n else UNPLAIN)
            plain += held[token] == 0
        totals[n] = plain
        for token in range(len(lasts)):
            if phrases[token] >= 0:
                phrase, first, last = np.uint32(phrases[token]), flags[token], lasts[token]
                clue = shows_case[token] & (last & OPENS == 0) & (held[token] == 0)
                is_tag = first & (HASHTAG | BREAK) == HASHTAG | BREAK and (
                    token + 1 == len(lasts) or lasts[token + 1] & BREAK != 0
                )
                counts[phrase, USES] += held[token] == 0
                counts[phrase, CLUES] += clue | is_tag
                counts[phrase, NAMED] += (clue & (first & last & CAPITAL != 0)) | is_tag
    return counts, totals


def phrases_by_post(offsets: Ints, at: Ints, columns: Ints, width: int, counted: bool) -> Rows:
    """For each post, the columns of the phrases that it holds, once each. Column -1 leaves a phrase out.

    The value is the number of uses if `counted`, else 1.
    """
    return rows_across_cores(
        lambda part: _by_post(offsets[part.start : part.stop + 1], at, columns, width, counted),
        len(offsets) - 1,
    )


@kernel
def _by_post(offsets: Ints, at: Ints, columns: Ints, width: int, counted: bool) -> Rows:
    row_offsets, room = np.zeros(len(offsets), np.int64), len(at) * (offsets[-1] - offsets[0])
    found, values = np.empty(room, np.int32), np.empty(room, np.float32)
    places = np.zeros(width, np.int64)
    size = 0
    for post in range(len(offsets) - 1):
        for n in range(len(at)):
            for token in range(offsets[post], offsets[post + 1]):
                column = columns[at[n, token]] if at[n, token] >= 0 else -1
                if column < 0:
                    continue
                if places[column] <= row_offsets[post]:
                    found[size], values[size] = column, 1
                    size += 1
                    places[column] = size
                else:
                    values[places[column] - 1] += counted
        row_offsets[post + 1] = size
    return Rows(row_offsets, found[:size].copy(), values[:size].copy(), width)
