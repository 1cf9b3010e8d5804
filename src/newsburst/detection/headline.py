"""Choosing the sentence that best says what happened."""

import html
import re

import numpy as np

from newsburst.detection.cues import BITS
from newsburst.kernels import Bytes, Floats, Ints, inline, kernel
from newsburst.text.tokens import BREAK, CAPITAL, HASHTAG, MENTION, NUMBER, OPENS, UNSPACED

DOT, COLON, QUESTION, EXCLAMATION, NEW_LINE = b".:?!\n"
LONGEST_HEADLINE = 240
# What a word with each cue does to its sentence's score. A headline reports; it does not plead or point.
STYLES = {
    "happening": 1.25, "report": 1.18, "timely": 1.15, "public": 1.05,
    "personal": 0.8, "appeal": 0.75, "pointer": 0.75, "promotion": 0.7, "greeting": 0.8,
}  # fmt: skip
PAST_TENSE, BEST_STYLE = 1.12, 2.0
# Endings of verbs in the past tense in English, Portuguese, Spanish and Russian: their bytes, and a mask.
PAST_ENDINGS = tuple(
    (int.from_bytes(ending), 256 ** len(ending) - 1)
    for ending in map(str.encode, ("ed", "ou", "aram", "ó", "aron", "ил", "ал", "ли"))
)

_MARKDOWN_LINK = re.compile(r"\[([^\]]*)\]\(\S*\)?")
_CLUTTER = re.compile(r"https?:/\S*|\b(?:www\.|pic\.twitter\.com/)\S+|\*\*|__|^\W*(?:RT|rt) @\w+:?")
# After a short word such as "about", the tags are part of the sentence.
_TRAILING_TAGS = re.compile(r"(?<=[^\s#@]{6})(?: [#@]\w+){2,}$| via @\w+$")


def word_styles(cues: Ints) -> Floats:
    styles, cued = np.ones(len(cues)), np.flatnonzero(cues)
    bits = np.array([BITS[name] for name in STYLES])
    styles[cued] = np.where(cues[cued, None] & bits, list(STYLES.values()), 1).prod(axis=1)
    return styles


def tidy(sentence: str) -> str:
    """The sentence on one line, without links, markup or a tail of tags."""
    text = _CLUTTER.sub("", _MARKDOWN_LINK.sub(r"\1", html.unescape(sentence)))
    text = _TRAILING_TAGS.sub("", " ".join(text.split())).strip(" :|-–—,>").removeprefix(".")
    for pair in "[]", "()", "“”", "«»":
        if (pair[0] in text) != (pair[1] in text):
            text = text.replace(pair[0], "").replace(pair[1], "").strip()
    if text.count('"') == 1:
        text = text.replace('"', "")
    if len(text) > LONGEST_HEADLINE:
        text = text[: max(text.rfind(" ", 0, LONGEST_HEADLINE), LONGEST_HEADLINE // 2)] + "…"
    return text


@kernel
def _is_past(text: Bytes, start: int, end: int) -> bool:
    if end - start < 5:
        return False
    tail, found = 0, False
    for byte in range(end - 4, end):
        tail = tail << 8 | text[byte]
    for ending, mask in PAST_ENDINGS:
        found |= tail & mask == ending
    return found


@inline
def _ends_sentence(text: Bytes, start: int, end: int, following: int, flag: int) -> bool:
    """Whether the stop after a word is a real one: not so in "Sen. Reid", "U.S. Army" or "Paris: 12 dead"."""
    if text[end] == COLON:
        return following > end + 3 or text[end + 1] == NEW_LINE
    if text[end] != DOT or following > end + 2 or text[end + 1] == NEW_LINE:
        return True
    is_title = flag & CAPITAL and end - start <= 3 and text[end - 1] >= 97
    return not (is_title or text[end - 2] == DOT or following == end + 1)


@kernel
def best_sentence(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints,
    words: Ints, weights: Floats, styles: Floats, posts: Ints, late: int,
) -> tuple[int, int, int]:  # fmt: skip
    """The post, and the bytes in it, of the sentence that holds most weight and reads most like a report.

    Each word multiplies its sentence's score by its style. Figures grow stale, so they count against a post
    before the one numbered `late`.
    """
    best, chosen = -1.0, (int(np.int64(posts[0])), 0, 0)
    seen_in = np.zeros(len(weights), np.int64)
    for post in posts:
        own, first = text[text_offsets[post] : text_offsets[post + 1]], offsets[post]
        weight = length = 0.0
        style, is_stale = 1.0, False
        for token in range(offsets[post], offsets[post + 1]):
            word, flag = words[token], flags[token]
            if seen_in[word] != first + 1:
                seen_in[word] = first + 1
                weight += weights[word] * (0.5 if flag & HASHTAG else 1)
            length += 0.5 if flag & UNSPACED else 1
            style *= styles[word] * (0.9 if flag & BREAK and flag & (HASHTAG | MENTION) else 1)
            style *= PAST_TENSE if _is_past(own, starts[token], ends[token]) else 1
            is_stale |= post < late and flag & NUMBER != 0
            is_last = token + 1 == offsets[post + 1]
            following = len(own) - 1 if is_last else starts[token + 1]
            if not is_last and not (
                flags[token + 1] & OPENS and _ends_sentence(own, starts[token], ends[token], following, flag)
            ):
                continue
            start, end = int(np.int64(starts[first])), int(np.int64(ends[token]))
            while (
                start > 0
                and 32 < own[start - 1] < 65
                and (first == offsets[post] or start > ends[first - 1] + 1)
            ):
                start -= 1  # Opening quotes and the # of a tag.
            while end < following and own[end] > 32 and (own[end] < 65 or own[end] == 93 or own[end] >= 128):
                style *= 0.6 if own[end] == QUESTION else 0.85 if own[end] == EXCLAMATION else 1
                end += 1
            is_cut = (own[end - 1] == DOT and own[end - 2] == DOT) or (
                own[end - 1] == 0xA6 and own[end - 3] == 0xE2
            )
            style *= (
                (0.7 if is_cut else 1) * (1 if first == offsets[post] else 0.85) * (0.7 if is_stale else 1)
            )
            score = (
                (weight + 1e-6)
                * min(style, BEST_STYLE)
                * min(1, length / 7)
                / (1 + (length / 24) ** 2) ** 0.6
            )
            if score > best:
                best, chosen = score, (int(np.int64(post)), start, end)
            first, weight, length, style, is_stale = token + 1, 0.0, 0.0, 1.0, False
    return chosen
