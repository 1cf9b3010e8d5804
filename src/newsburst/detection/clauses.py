"""Cutting posts at the punctuation that can set a credit or a footer apart from a report."""

from typing import NamedTuple

import numpy as np

from newsburst.kernels import Bytes, Ints, inline, kernel
from newsburst.text.characters import decode
from newsburst.text.tokens import BREAK, HASHTAG, MENTION, OPENS

# What lies before a clause. A STOP is the end of a sentence, a link, or either side of a tag or a mention.
STOP, LINE, DASH, COLON, OPENING, CLOSING = (1 << bit for bit in range(6))
TAG = HASHTAG | MENTION
# A SPACED character is a dash only beside a space or doubled: not so in "Saint-Denis" or "24/7".
SPACE, SPACED, LETTER = (1 << bit for bit in range(6, 9))
DOT = ord(".")


def _roles() -> Ints:
    roles = np.zeros(0x10000, np.int16)
    for role, characters in {
        LINE: "\n", DASH: "|｜—―•", COLON: ":：", OPENING: "([（【", CLOSING: ")]）】",
        SPACE: " \t\xa0", SPACED: "-–/·", LETTER: "abcdefghijklmnopqrstuvwxyz",
    }.items():  # fmt: skip
        roles[list(map(ord, characters))] = role
    return roles


ROLES = _roles()


class Clauses(NamedTuple):
    offsets: Ints
    """Post p has the clauses offsets[p] to offsets[p + 1]."""
    firsts: Ints
    """Clause c has the tokens firsts[c] to firsts[c + 1]."""
    joints: Bytes
    """What lies before each clause. A post opens with a LINE, and one more follows the last."""


@inline
def _joint(text: Bytes, start: int, end: int, roles: Ints) -> int:
    """What the bytes between two words hold. Letters there belong to a link or an entity."""
    joint, previous, at = 0, 0, start
    while at < end:
        code, width = decode(text, at)
        role = roles[min(code, len(roles) - 1)]
        at += width
        while role == LETTER and at < end and 32 < text[at] < 128:
            at += 1
        is_dash = (role | previous) & SPACED and role & (SPACE | SPACED) and previous & (SPACE | SPACED)
        joint, previous = joint | role | (DASH if is_dash else 0), role
    return joint & SPACE - 1


@kernel
def split_clauses(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints, roles: Ints
) -> Clauses:
    by_post = np.zeros(len(offsets), np.int64)
    firsts, joints = np.empty(len(flags) + 1, np.int32), np.empty(len(flags) + 1, np.uint8)
    size = 0
    for post in range(len(offsets) - 1):
        origin = text_offsets[post]
        firsts[size], joints[size] = offsets[post], LINE
        size += offsets[post] < offsets[post + 1]
        for token in range(np.uint64(offsets[post] + 1), np.uint64(offsets[post + 1])):
            flag, start, end = flags[token], ends[token - np.uint64(1)], starts[token]
            if (flag & BREAK) | (end - start > 1):
                is_stop = flag & BREAK and (flag & OPENS or (flag | flags[token - np.uint64(1)]) & TAG)
                joint = _joint(text, origin + start, origin + end, roles) | (STOP if is_stop else 0)
                firsts[size], joints[size] = token, joint
                size += joint != 0 and not (end - start == 1 and text[origin + start] == DOT)
        by_post[post + 1] = size
    firsts[size], joints[size] = len(flags), LINE
    return Clauses(by_post, firsts[: size + 1], joints[: size + 1])
