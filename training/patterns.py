"""The patterns of wording as a matrix."""

import numpy as np
from scipy import sparse

from newsburst.detection.patterns import TokenSpans, patterns_of
from newsburst.text.tokens import Tokens


def matrix_of(tokens: Tokens, n_slots: int, spans: TokenSpans | None = None) -> sparse.csr_array:
    """A row for each span, or else for each text."""
    rows = patterns_of(tokens, spans or TokenSpans.of_posts(tokens), n_slots)
    entries = rows.values, rows.columns, rows.offsets.astype(np.int32)
    return sparse.csr_array(entries, (len(rows.sizes), n_slots))
