"""Rebuild the tracker's networks, in about five minutes: python -m training.tracker"""

from newsburst.stories.tracking.judge import FOLDER
from training.tracker.fitting import lessons_of, train
from training.tracker.streams import streams

labelled = list(streams())
for name, network in train(labelled, lessons_of(labelled, None)).networks.items():
    network.save(FOLDER / f"{name}.npz")
