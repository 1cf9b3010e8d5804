"""Finding the outlet's name that is put before or after a line of a report."""

from typing import NamedTuple

import numpy as np

from newsburst.detection.accounts import Accounts
from newsburst.detection.clauses import CLOSING, DASH, DOT, LINE, OPENING, STOP, TAG, Clauses
from newsburst.kernels import Bools, Bytes, Hashes, Ints, inline, kernel, subroutine
from newsburst.text.hashing import extend
from newsburst.text.slots import empty_slots, slot_of
from newsburst.text.tokens import CAPITAL, MENTION, NUMBER, UNSPACED

# A token's part. Only the BODY tells texts apart. A LABEL, such as a dateline, stays among the post's words,
# and an ASIDE does not. A GUESS or a surer NAME becomes one of those two in `settle_names`.
BODY, LABEL, ASIDE, GUESS, NAME = range(5)
LONGEST_NAME, LONGEST_DATELINE = 6, 8
# Where a whole line has capitals, or the script has none, only so few words pass for a name.
LONGEST_GUESS = 3
# The words that must remain beside a known outlet, a name that stands out, and any other.
BESIDE_OUTLET, BESIDE_NAME, BESIDE_GUESS = 2, 3, 5


class Writing(NamedTuple):
    text: Bytes
    text_offsets: Ints
    starts: Ints
    ends: Ints
    flags: Bytes
    words: Ints
    is_plain: Bools
    """By word: a function word in no language, which keeps the result the same in every window."""
    is_outlet: Bools


@kernel
def find_credits(
    writing: Writing, clauses: Clauses, keys: Hashes, accounts: Accounts, via: np.uint64
) -> Bytes:
    """Each token's part."""
    (offsets, firsts, joints), flags, words = clauses, writing.flags, writing.words
    parts = np.zeros(len(words), np.uint8)
    for post in range(len(offsets) - 1):
        line, between = offsets[post], 0
        for clause in range(offsets[post] + 1, offsets[post + 1] + 1):
            first = firsts[clause]
            if joints[clause] & LINE:
                if between & ~STOP:
                    byline = accounts.names[accounts.offsets[post] : accounts.offsets[post + 1] - 1]
                    _mark_line(writing, clauses, post, byline, line, clause, parts)
                line, between = clause, 0
            else:
                between |= joints[clause]
                if flags[first] & MENTION and keys[words[first - 1]] == via:
                    parts[first - 1 : first + 1] = ASIDE
    return parts


@subroutine
def _mark_line(
    writing: Writing, clauses: Clauses, post: int, byline: Bytes, start: int, end: int, parts: Bytes
) -> None:
    """Peel names off the end of the clauses `start` to `end`, and then off their start."""
    (_, firsts, joints), flags = clauses, writing.flags
    while end - 1 > start and (flags[firsts[end - 1]] & TAG or parts[firsts[end - 1]]):
        end -= 1
    for cut in range(end - 1, start, -1):
        if firsts[end] - firsts[cut] > LONGEST_NAME:
            break
        if joints[cut] != STOP:
            part = _judge(writing, post, byline, firsts[cut], firsts[end], firsts[start], firsts[cut])
            if not part and joints[cut] & OPENING and _is_note(writing, post, firsts[cut], firsts[end]):
                part = ASIDE
            if part != ASIDE and not (part and joints[cut] & (DASH | OPENING)):
                break
            parts[firsts[cut] : firsts[end]] = part if part == ASIDE or joints[cut] & DASH else LABEL
            end = cut
    for cut in range(start + 1, end):
        first, stop = firsts[start], firsts[cut]
        if stop - first > LONGEST_DATELINE:
            break
        if joints[cut] & OPENING and joints[cut + 1] & (CLOSING | DASH | LINE) == CLOSING | DASH:
            # A dateline: "IZMIR, March 13 (Reuters) - ".
            if _judge(writing, post, byline, stop, firsts[cut + 1], firsts[cut + 1], firsts[end]):
                parts[first:stop] = LABEL if flags[first] & CAPITAL else BODY
                parts[stop : firsts[cut + 1]] = ASIDE
            break
        if joints[cut] != STOP:
            part = _judge(writing, post, byline, first, stop, stop, firsts[end])
            if not part:
                break
            # Before a line, a name is more often a place, a speaker or a team than an outlet.
            is_label = stop - first == 1 and not joints[cut] & CLOSING
            parts[first:stop] = part if part == ASIDE else LABEL if is_label else GUESS
            start = cut


@subroutine
def _judge(writing: Writing, post: int, byline: Bytes, first: int, stop: int, rest: int, end: int) -> int:
    """The part of the tokens `first` to `stop`, beside the tokens `rest` to `end`."""
    _, text_offsets, starts, ends, flags, words, is_plain, is_outlet = writing
    if stop - first > LONGEST_NAME or end - rest < BESIDE_OUTLET:
        return BODY
    text = writing.text[text_offsets[post] :]
    if _spell_alike(text[starts[first] : ends[stop - 1]], byline):
        return ASIDE
    size, small, figures, is_known, has_joiner = 0, 0, 0, False, False
    for token in range(first, stop):
        is_inner = first < token < stop - 1
        is_address = token > first and text[starts[token] - 1] == DOT and not flags[token] & NUMBER
        size += is_plain[words[token]]
        small += _is_small(text, starts[token], flags[token]) and (is_plain[words[token]] or not is_inner)
        has_joiner |= is_inner and not flags[token] & CAPITAL
        figures += flags[token] & NUMBER != 0
        is_known |= is_outlet[words[token]] and not is_inner
        if is_address and token == stop - 1 and stop - first <= LONGEST_GUESS:
            return ASIDE
    others, small_others, capitals = 0, 0, 0
    for token in range(rest, end):
        others += is_plain[words[token]]
        small_others += is_plain[words[token]] and _is_small(text, starts[token], flags[token])
        capitals += flags[token] & CAPITAL != 0
    if is_known and size <= LONGEST_GUESS and (not small or (not capitals and is_outlet[words[stop - 1]])):
        return ASIDE
    if small or figures > 1 or flags[first] & (NUMBER | TAG) or not size:
        return BODY
    stands_out = small_others and flags[first] & CAPITAL
    if stands_out and size > 1:
        is_long_enough = others >= BESIDE_NAME
    else:
        is_long_enough = size <= LONGEST_GUESS and others >= max(BESIDE_GUESS, 2 * size)
    # German clauses have capitals too, as in "Sieg in Rom".
    return BODY if not is_long_enough else NAME if stands_out and not has_joiner else GUESS


@inline
def _is_note(writing: Writing, post: int, first: int, stop: int) -> bool:
    """One small word in brackets after a line tells of the post, not of its subject: "(video)"."""
    start = writing.text_offsets[post] + writing.starts[first]
    return stop - first == 1 and _is_small(writing.text, start, writing.flags[first])


@inline
def _is_small(text: Bytes, start: int, flag: int) -> bool:
    """Whether a word opens with a small letter. In UTF-8, Latin, Greek and Cyrillic come before 0xD6."""
    return not flag & (CAPITAL | NUMBER | UNSPACED) and text[start] < 0xD6


@inline
def _next_letter(text: Bytes, at: int) -> int:
    while at < len(text) and (text[at] < 48 or text[at] in (64, 95)):
        at += 1
    return at


@subroutine
def _spell_alike(one: Bytes, other: Bytes) -> bool:
    """As "Harbor Herald" and "@harbor_herald" do."""
    i, j = _next_letter(one, 0), _next_letter(other, 0)
    while i < len(one) and j < len(other) and one[i] | 32 == other[j] | 32:
        i, j = _next_letter(one, i + 1), _next_letter(other, j + 1)
    return i == len(one) and j == len(other)


def settle_names(offsets: Ints, words: Ints, keys: Hashes, originals: Ints, parts: Bytes) -> None:
    """Set aside each NAME, and each GUESS that a copy changes, unless the window reports on it."""
    if len(named := np.flatnonzero(parts >= GUESS)):
        _settle(named, offsets.searchsorted(named, "right") - 1, words, keys, originals, parts)


@kernel
def _settle(named: Ints, posts: Ints, words: Ints, keys: Hashes, originals: Ints, parts: Bytes) -> None:
    sums, varies = np.zeros(len(originals), np.uint64), np.zeros(len(originals), np.bool_)
    for i in range(len(named)):
        sums[posts[i]] += keys[words[named[i]]]
    for post, original in enumerate(originals):
        varies[original] |= sums[post] != sums[original]

    # A name goes by its last two words. Its balance is its uses beside a line, less those within one.
    slots, is_last = empty_slots(len(named)), np.zeros(len(keys), np.bool_)
    balances, places = np.zeros(len(slots), np.int32), np.empty(len(named), np.int64)
    joined = np.zeros(len(named), np.bool_)
    for i in range(len(named) - 1):
        joined[i] = named[i + 1] == named[i] + 1 and posts[i + 1] == posts[i]
    for i in range(len(named) - 1, -1, -1):
        if joined[i]:
            places[i] = places[i + 1]
            continue
        word = words[named[i]]
        key = extend(keys[words[named[i] - 1]], keys[word]) if i and joined[i - 1] else keys[word]
        places[i] = slot_of(slots, key)
        slots[places[i]], is_last[word] = key, True
        balances[places[i]] += 1
    for token in range(len(words)):
        if is_last[np.uint32(words[token])] and parts[token] == BODY:
            for key in (keys[words[token]], extend(keys[words[token - 1]], keys[words[token]])):
                balances[slot_of(slots, key)] -= 1
    for i in range(len(named)):
        is_credit = (parts[named[i]] == NAME or varies[originals[posts[i]]]) and balances[places[i]] > 0
        parts[named[i]] = ASIDE if is_credit else LABEL
