"""Rebuild the shipped taggers, all or those named: python -m training.tagger [LANG...]"""

import sys

import numpy as np

from newsburst.evaluation.tagger.svc import train_svc
from newsburst.frames.tagger import LANGUAGES, MODELS
from newsburst.frames.tagging.model import write_model
from training.tagger.corpus import labelled
from training.tagger.recipe import train_default

for lang in sys.argv[1:] or LANGUAGES:
    write_model(MODELS / f"{lang}.npz", train_default(labelled(lang), lang))
    svc = train_svc(labelled(lang), lang)
    np.savez_compressed(MODELS / f"{lang}-svc.npz", weights=svc.weights.astype(np.float16))
    print(f"Wrote {lang}.npz and {lang}-svc.npz to {MODELS}")
