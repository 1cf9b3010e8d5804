"""How common everyday phrases are, for streams with little or no past.

The table holds hashes and rates from public posts in English, Portuguese, Hindi and Russian.
`python -m training.everyday` names them and rebuilds it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from newsburst.kernels import Floats, Hashes

TABLE = Path(__file__).with_name("everyday.npz")
# A past of fewer words says too little about which are common.
ENOUGH_WORDS = 100_000


@cache
def _table() -> tuple[Hashes, Floats]:
    with np.load(TABLE) as table:
        return table["keys"], table["rates"]


def everyday_rates(keys: Hashes) -> Floats:
    """For each phrase, the sources that use it per word of text; 0 for one that is not common."""
    known, rates = _table()
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[places] == keys, rates[places], 0)
