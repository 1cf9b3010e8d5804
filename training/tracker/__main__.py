"""Rebuild the tracker's networks, in about five minutes: python -m training.tracker"""

import numpy as np

from newsburst.stories.measuring.network import FOLDER
from training.tracker.fitting import lessons_of, train
from training.tracker.streams import streams

labelled = list(streams())
for name, network in train(labelled, lessons_of(labelled, None)).networks.items():
    np.savez(FOLDER / f"{name}.npz", **network._asdict())
