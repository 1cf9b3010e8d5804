"""Keeping one very long post from outweighing the rest of its window."""

from dataclasses import replace

import numpy as np

from newsburst.text.tokens import Tokens

# A post may always have so many words; or so many times a long post's, or this share of the window's.
WORDS, TIMES, SHARE = 50, 4, 0.02
LONG = 0.9


def trimmed(tokens: Tokens) -> Tokens:
    """Only the opening words of posts that are far longer than nearly all the others.

    What is expected of a phrase grows with the window's words, so one post could make any burst look usual.
    """
    sizes = np.diff(tokens.offsets)
    if (longest := sizes.max(initial=0)) <= WORDS:
        return tokens
    most = int(max(WORDS, np.quantile(sizes, LONG, method="lower") * max(TIMES, SHARE * len(sizes))))
    if longest <= most:
        return tokens
    kept = np.arange(len(tokens.hashes)) < np.repeat(tokens.offsets[:-1] + most, sizes)
    return replace(
        tokens,
        offsets=np.append(0, np.minimum(sizes, most).cumsum()),
        **{name: getattr(tokens, name)[kept] for name in ("hashes", "flags", "starts", "ends")},
    )
