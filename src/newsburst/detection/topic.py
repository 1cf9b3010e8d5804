"""Whether a window is about one thing, as a collection by keyword is."""

import numpy as np

from newsburst.background.counts import ALL_SOURCES, CLUES, NAMED, SOURCES, Counts
from newsburst.detection.sparse import Rows, column_sizes
from newsburst.detection.window import Window
from newsburst.kernels import Ints

# Among outlets, even the day's main story seldom puts a name into this share of the texts.
NAME_SHARE, LEAST_USES = 1 / 3, 10
# Half of all reports of accidents say "killed".
WORD_SHARE = 2 / 3


def keywords_of(window: Window, leads: Rows) -> Ints:
    counts, uses = window.phrases.counts[: leads.width], column_sizes(leads)
    words = np.flatnonzero(uses >= max(NAME_SHARE * len(leads.sizes), LEAST_USES))
    shares = np.minimum(
        uses[words] / len(leads.sizes), counts[words, SOURCES] / window.phrases.totals[ALL_SOURCES]
    )
    is_name = 2 * counts[words, NAMED] > counts[words, CLUES]
    keywords: Ints = words[shares >= np.where(is_name, NAME_SHARE, WORD_SHARE)]
    return keywords


def are_settled(keywords: Ints, past: Counts) -> bool:
    """Whether they were keywords before, and so are no news."""
    least = max(NAME_SHARE / 2 * past.totals[ALL_SOURCES], LEAST_USES)
    return bool((past.values[keywords, SOURCES] >= least).any())
