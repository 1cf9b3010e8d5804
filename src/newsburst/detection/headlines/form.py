"""What a sentence shows by itself: its length, its signs and its place in the post."""

import numpy as np

from newsburst.detection.headlines.sentences import Sentences
from newsburst.kernels import Bytes, Floats, Ints, kernel
from newsburst.text.sentences import CASELESS, trails_off
from newsburst.text.tokens import BREAK, CAPITAL, HASHTAG, MENTION, NUMBER, OPENS, UNSPACED, Tokens

FORM = {
    "opens post": 1, "opens line": 0, "ends line": 1, "pair": 0, "length": 0, "short": -1, "long": -1,
    "figure": 0, "capitals": 0, "small start": -1, "tags": -1, "mentions": -1,
    "question": -1, "exclamation": -1, "colon": 0, "quote": 0, "cut": -1, "full stop": 0, "leads on": -1,
}  # fmt: skip
N_FORM = len(FORM)
DOT, COLON, QUESTION, EXCLAMATION, QUOTE = b'.:?!"'


def form_of(tokens: Tokens, sentences: Sentences) -> Floats:
    return _form(
        tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends, sentences
    )


@kernel
def _form(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints,
    sentences: Sentences,
) -> Floats:  # fmt: skip
    form = np.empty((len(sentences.posts), N_FORM), np.float32)
    for at, post in enumerate(sentences.posts):
        own, first, stop = text[text_offsets[post] :], sentences.firsts[at], sentences.stops[at]
        length = capitals = tags = mentions = 0.0
        figure = question = exclamation = colon = quote = False
        for flag in flags[first:stop]:
            length += 0.5 if flag & UNSPACED else 1
            capitals += flag & CAPITAL != 0
            tags += flag & (HASHTAG | BREAK) == HASHTAG | BREAK
            mentions += flag & MENTION != 0
            figure |= flag & NUMBER != 0
        for byte in own[sentences.starts[at] : sentences.ends[at]]:
            question, exclamation = question | (byte == QUESTION), exclamation | (byte == EXCLAMATION)
            colon, quote = colon | (byte == COLON), quote | (byte == QUOTE)
        closing = own[ends[stop - 1] : sentences.ends[at]]
        last_sign = closing[0] if len(closing) else 0
        is_small = flags[first] & ~(BREAK | OPENS) == 0 and own[starts[first]] < CASELESS
        values = (
            1.0 * (first == offsets[post]), 1.0 * sentences.opens_line[at], 1.0 * sentences.ends_line[at],
            1.0 * sentences.is_pair[at],
            np.log(length), max(0.0, 8 - length) / 3, min(max(0.0, length - 22) / 12, 4.0),
            1.0 * figure, capitals / length, 1.0 * is_small, np.sqrt(tags), np.sqrt(mentions),
            1.0 * question, 1.0 * exclamation, 1.0 * colon, 1.0 * quote,
            1.0 * trails_off(closing), 1.0 * (last_sign == DOT), 1.0 * (last_sign == COLON),
        )  # fmt: skip
        for column in range(N_FORM):
            form[at, column] = values[column]
    return form
