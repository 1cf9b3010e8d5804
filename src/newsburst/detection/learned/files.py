"""The filter file: a NumPy archive of plain arrays, named PART.FIELD, with a JSON header."""

from dataclasses import fields
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from newsburst.detection.learned.classifiers import Neighbours, Quadratic, Rbf, Trees
from newsburst.detection.learned.filter import Filter, Standardiser
from newsburst.model.errors import NewsburstError
from newsburst.model.files import whole_file

VERSION = 1
SHIPPED = Path(__file__).with_name("models")
CLASSIFIERS = {"trees": Trees, "quadratic": Quadratic, "rbf": Rbf}
PARTS = {**CLASSIFIERS, "standardiser": Standardiser, "neighbours": Neighbours}


class _Header(msgspec.Struct):
    newsburst_filter: int
    preset: str
    features: tuple[str, ...]
    threshold: float
    card: dict[str, Any]


def save_filter(model: Filter, path: str | PathLike[str]) -> None:
    header = _Header(VERSION, model.preset, model.features, float(model.threshold), model.card)
    arrays: dict[str, Any] = {"header": np.frombuffer(msgspec.json.encode(header), np.uint8)}
    for part in filter(None, (model.classifier, model.standardiser, model.neighbours)):
        name = next(name for name, kind in PARTS.items() if isinstance(part, kind))
        arrays |= {f"{name}.{field}": value for field, value in vars(part).items()}
    with whole_file(Path(path)) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_filter(path: str | PathLike[str]) -> Filter:
    if not Path(path).is_file():
        raise NewsburstError(f"There is no filter file {path}; `newsburst train filter` makes one.")
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as archive:
            return _read(archive, path)
    except (NewsburstError, PermissionError):
        raise
    except Exception:  # Zip, zlib, NumPy and JSON each fail in several ways of their own.
        raise NewsburstError(
            f"{path} is not a filter file, or is damaged; `newsburst train filter` makes one."
        ) from None


@cache
def shipped_filter(preset: str) -> Filter:
    return load_filter(SHIPPED / f"{preset}.npz")


def _read(archive: Any, path: str | PathLike[str]) -> Filter:
    described = msgspec.json.decode(archive["header"].tobytes())
    if described["newsburst_filter"] > VERSION:
        raise NewsburstError(f"{path} was made by a newer newsburst; upgrade, or train the filter again.")
    header = msgspec.convert(described, _Header)
    present = {key.partition(".")[0] for key in archive}
    parts = {
        name: kind(*(_numbers(archive[f"{name}.{field.name}"]) for field in fields(kind)))
        for name, kind in PARTS.items()
        if name in present
    }
    # The kernels check no bounds, so a file must not reach them unless its arrays agree.
    for name, part in parts.items():
        rprob = "neighbours" in parts and name != "neighbours"
        if not part.fits(len(header.features) + rprob):
            raise ValueError(name)
    (classifier,) = (parts[name] for name in CLASSIFIERS if name in parts)
    return Filter(
        preset=header.preset,
        features=header.features,
        classifier=classifier,
        standardiser=parts.get("standardiser"),
        neighbours=parts.get("neighbours"),
        threshold=header.threshold,
        card=header.card,
    )


def _numbers(array: Any) -> Any:
    if array.dtype not in (np.bool_, np.int32, np.float64) or np.isnan(array).any():
        raise ValueError(array.dtype)
    return array if array.ndim else array[()]
