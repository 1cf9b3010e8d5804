"""Rebuild the models that choose headlines: python -m training.headlines

With --held-out, score them instead. Rebuild them whenever the model of news changes.
"""

import sys

import numpy as np

from newsburst.detection.headlines import choice
from newsburst.detection.reports.news import shipped_news
from training.headlines.fitting import fit
from training.headlines.groups import graded_groups
from training.headlines.scoring import table_of

if sys.argv[1:] == ["--held-out"]:
    print(*table_of(graded_groups()), sep="\n")
else:
    judges, network = fit(graded_groups(), shipped_news())
    np.savez_compressed(choice.WORDING, plain=np.float16(judges.plain), preview=np.float16(judges.preview))
    network.save(choice.NETWORK)
