"""Rebuild the network that decides on alerts, in about five minutes: python -m training.alerts"""

from newsburst.live.breaking import NETWORK
from training.alerts.fitting import fit
from training.alerts.replays import STREAMS, replayed

fit(list(map(replayed, STREAMS))).save(NETWORK)
