"""A trained tagger's arrays, and their file."""

import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.frames.labels import SUBTYPES
from newsburst.frames.tagging.chain import COLUMNS
from newsburst.frames.tagging.review import CLUES, ReviewNetwork
from newsburst.frames.tagging.weights import Weights
from newsburst.model.errors import NewsburstError
from newsburst.model.files import whole_file

# Raise it when traits, templates, views or clues change: stored weights then mean something else.
VERSION = 1
_WIDTHS = {"chain": COLUMNS, "subtypes": len(SUBTYPES), "literal": 2}


class Model(NamedTuple):
    lang: str
    chain: Weights
    subtypes: Weights
    literal: Weights
    review: ReviewNetwork


def write_model(path: Path, model: Model) -> None:
    arrays = {"tagger_version": np.array(VERSION), "lang": np.array(model.lang), **model.review._asdict()}
    for name in _WIDTHS:
        weights = getattr(model, name)
        arrays |= {f"{name}_keys": weights.index.keys, f"{name}_rows": weights.rows}
    with whole_file(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_model(path: Path) -> Model:
    try:
        with np.load(path) as arrays:
            if (version := int(arrays["tagger_version"])) != VERSION:
                remedy = "upgrade newsburst" if version > VERSION else "train it again"
                raise NewsburstError(f"{path} is a tagger of version {version}, not {VERSION}; {remedy}.")
            # Kernels do not check bounds, so every shape is checked here, by reshaping.
            tables = []
            for name, width in _WIDTHS.items():
                keys = np.asarray(arrays[f"{name}_keys"], np.uint32).ravel()
                rows = np.asarray(arrays[f"{name}_rows"], np.int8).reshape(len(keys) + 1, width)
                tables.append(Weights(keys, rows))
            output = np.asarray(arrays["output"], np.float32).ravel()
            hidden = np.asarray(arrays["hidden"], np.float32).reshape(CLUES + 1, len(output))
            chain, subtypes, literal = tables
            return Model(str(arrays["lang"]), chain, subtypes, literal, ReviewNetwork(hidden, output))
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise NewsburstError(f"{path} is not a tagger; make one with `newsburst train tagger`.") from None
