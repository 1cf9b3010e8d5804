"""The sentences that could head each group of posts."""

from typing import NamedTuple

import numpy as np

from newsburst.detection.patterns import TokenSpans
from newsburst.detection.sparse import Rows
from newsburst.detection.tidying import tidy
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.text.sentences import END, FIRST, FULL_STOP, JOINT, LINE, PLACE, START, STOP, sentences_in
from newsburst.text.tokens import Tokens

MOST_SENTENCES, LONGEST_PAIR = 8, 32


class Sentences(NamedTuple):
    """Those of group g are offsets[g] to offsets[g + 1]."""

    offsets: Ints
    groups: Ints
    posts: Ints
    firsts: Ints
    """Tokens."""
    stops: Ints
    starts: Ints
    """Bytes in the post."""
    ends: Ints
    opens_line: Bools
    ends_line: Bools
    is_pair: Bools

    def best(self, worth: Floats) -> Ints:
        """For each group, the first of its sentences that is worth most, or -1 if it has none."""
        return _best(self.offsets, worth)

    def spans(self, tokens: Tokens) -> TokenSpans:
        origins = tokens.text_offsets[self.posts]
        return TokenSpans(self.firsts, self.stops, origins, origins + self.ends)

    def text(self, tokens: Tokens, sentence: int) -> str:
        return tidy(tokens.post(self.posts[sentence], self.starts[sentence], self.ends[sentence]))


def sentences_of(window: Window, groups: Rows) -> Sentences:
    """A title may have two, so a line's first two also count as one."""
    split = sentences_in(
        window.tokens, groups.columns, window.phrases.at[0], window.word_languages, MOST_SENTENCES
    )
    joints = np.append(split[:, JOINT], LINE)
    are_paired = (joints[:-1] == LINE) & (joints[1:] == FULL_STOP)
    are_paired[:-1] &= split[1:, STOP] - split[:-1, FIRST] <= LONGEST_PAIR
    heads = np.arange(len(split)).repeat(1 + are_paired)
    is_pair = np.diff(heads, prepend=-1) == 0
    tails, places = heads + is_pair, split[heads, PLACE]
    offsets = places.searchsorted(groups.offsets)
    return Sentences(
        offsets, np.arange(len(offsets) - 1).repeat(np.diff(offsets)), groups.columns[places],
        split[heads, FIRST], split[tails, STOP], split[heads, START], split[tails, END],
        joints[heads] == LINE, joints[tails + 1] != FULL_STOP, is_pair,
    )  # fmt: skip


@kernel
def _best(offsets: Ints, worth: Floats) -> Ints:
    best = np.full(len(offsets) - 1, -1)
    for group in range(len(best)):
        for at in range(offsets[group], offsets[group + 1]):
            if best[group] < 0 or worth[at] > worth[best[group]]:
                best[group] = at
    return best
