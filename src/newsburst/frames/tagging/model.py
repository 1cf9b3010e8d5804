"""A trained tagger's arrays, and their file."""

import zipfile
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from newsburst.frames.labels import SUBTYPES
from newsburst.frames.tagging.chain import COLUMNS
from newsburst.frames.tagging.kin import BRANCHES, Kinship
from newsburst.frames.tagging.precedents import USES
from newsburst.frames.tagging.review import CLUES, TEXT_CLUES, ReviewNetwork
from newsburst.frames.tagging.weights import Index, Weights
from newsburst.model.errors import NewsburstError
from newsburst.model.files import whole_file
from newsburst.text.vectors.table import DIMENSIONS

# Raise it when traits, templates, views or clues change: stored weights then mean something else.
VERSION = 2
_WIDTHS = {"chain": COLUMNS, "subtypes": len(SUBTYPES), "precedents": USES + 1, "literal": 2}


class Model(NamedTuple):
    lang: str
    kinship: Kinship
    chain: Weights
    subtypes: Weights
    precedents: Weights
    literal: Weights
    review: ReviewNetwork


def write_model(path: Path, model: Model) -> None:
    arrays = {"tagger_version": np.array(VERSION), "lang": np.array(model.lang), **model.review._asdict()}
    arrays |= {"centres": model.kinship.centres, "known": model.kinship.known.keys, "kin": model.kinship.kin}
    for name in _WIDTHS:
        weights = getattr(model, name)
        arrays |= {f"{name}_keys": weights.index.keys, f"{name}_rows": weights.rows}
    with whole_file(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_model(path: Path) -> Model:
    try:
        with np.load(path) as stored:
            if (version := int(stored["tagger_version"])) > VERSION:
                raise NewsburstError(
                    f"{path} is a tagger of version {version}, not {VERSION}; upgrade newsburst."
                )
            return _model(_from_version_1(dict(stored)) if version == 1 else dict(stored))
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise NewsburstError(f"{path} is not a tagger; make one with `newsburst train tagger`.") from None


def _from_version_1(arrays: dict[str, Any]) -> dict[str, Any]:
    """It knows no kin and no precedents, so its review gives their clues no weight."""
    hidden = arrays["hidden"].reshape(TEXT_CLUES + 1, -1)
    hidden = np.insert(hidden, [TEXT_CLUES] * (CLUES - TEXT_CLUES), 0, axis=0)
    empty = {
        "centres": [],
        "known": [],
        "kin": [0],
        "precedents_keys": [],
        "precedents_rows": [0] * (USES + 1),
    }
    return arrays | empty | {"hidden": hidden}


def _model(arrays: dict[str, Any]) -> Model:
    """Kernels do not check bounds, so every shape is checked here, by reshaping."""
    tables = {}
    for name, width in _WIDTHS.items():
        keys = np.asarray(arrays[f"{name}_keys"], np.uint32).ravel()
        rows = np.asarray(arrays[f"{name}_rows"], np.int8).reshape(len(keys) + 1, width)
        tables[name] = Weights(keys, rows)
    known = np.asarray(arrays["known"], np.uint32).ravel()
    centres = np.asarray(arrays["centres"], np.int8).reshape(-1, BRANCHES + 1, DIMENSIONS)
    kinship = Kinship(centres, Index(known), np.asarray(arrays["kin"], np.uint16).reshape(len(known) + 1))
    output = np.asarray(arrays["output"], np.float32).ravel()
    review = ReviewNetwork(np.asarray(arrays["hidden"], np.float32).reshape(CLUES + 1, len(output)), output)
    return Model(str(arrays["lang"]), kinship, review=review, **tables)
