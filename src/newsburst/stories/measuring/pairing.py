"""How far the reports of one group pair with those of another, one by one."""

import numpy as np

from newsburst.detection.learned.network import Network, probability
from newsburst.detection.reports.pairs import N_FEATURES, measure_pair
from newsburst.detection.reports.sketches import Sketches
from newsburst.kernels import Floats, kernel, subroutine


@subroutine
def pairing(ones: Sketches, others: Sketches, network: Network, scratch: Floats) -> tuple[float, float]:
    """The roots of the mean and the greatest chance. A report is not paired with itself."""
    features, hidden = scratch[:N_FEATURES], scratch[N_FEATURES:]
    total = best = n_pairs = 0.0
    for one in ones:
        for other in others:
            if (
                one["length"]
                and other["length"]
                and (one["time"], one["usual"]) != (other["time"], other["usual"])
            ):
                chance = probability(features, network, hidden) if measure_pair(one, other, features) else 0.0
                total, best, n_pairs = total + chance, max(best, chance), n_pairs + 1
    return np.sqrt(total / max(n_pairs, 1)), np.sqrt(best)


@kernel
def scratch_for(network: Network) -> Floats:
    return np.empty(N_FEATURES + len(network.biases), np.float32)
