"""How often the shipped vectors find a news sentence's English among 400: python -m benchmarks.vectors"""

import numpy as np
import polars as pl

from newsburst.text.vectors.table import text_vectors
from training.data import data_file

SENTENCES = 400

texts = pl.read_parquet(data_file("text/ntrex.parquet")).filter(pl.col("id") < SENTENCES)
texts = texts.unique(["lang", "id"], keep="first").sort("lang", "id")
vectors = {
    lang: text_vectors(own["text"].to_list()) for (lang,), own in texts.group_by("lang", maintain_order=True)
}
english = vectors.pop(next(lang for lang in vectors if lang.startswith("eng")))
for lang, own in vectors.items():
    print(f"{lang} {((own @ english.T).argmax(axis=1) == np.arange(SENTENCES)).mean():.2f}")
