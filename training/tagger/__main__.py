"""Rebuild the shipped taggers, all or those named: python -m training.tagger [LANG...]"""

import sys

import numpy as np

from newsburst.frames.tagger import LANGUAGES, MODELS
from newsburst.frames.tagging.model import write_model
from newsburst.learning.tagger.svc import train_svc
from newsburst.model.files import whole_file
from training.tagger.corpus import labelled
from training.tagger.recipe import train_default

for lang in sys.argv[1:] or LANGUAGES:
    articles = labelled(lang)
    write_model(MODELS / f"{lang}.npz", train_default(articles, lang))
    with whole_file(MODELS / f"{lang}-svc.npz") as draft:
        np.savez_compressed(draft, weights=train_svc(articles, lang).weights.astype(np.float16))
    print(f"Wrote the {lang} models to {MODELS}", flush=True)
