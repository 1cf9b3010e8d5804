"""Rebuild the models that find and pair reports, in about three minutes: python -m training.reports

With --held-out, score the model of news instead.
"""

import sys

from sklearn.metrics import roc_auc_score

from newsburst.detection.reports import pairs
from training.reports.news import fit_news, inputs_of
from training.reports.pairs import fit_pairs
from training.reports.texts import HELD_OUT, graded

if sys.argv[1:] == ["--held-out"]:
    model = fit_news(without=HELD_OUT)
    for source in HELD_OUT:
        own = graded().filter(source=source)
        news = model.grade(*inputs_of(own["text"]))
        print(f"{source}: AUC {roc_auc_score(own['grade'] >= 2, news):.3f}")
else:
    fit_news().save()
    fit_pairs().save(pairs.NETWORK)
