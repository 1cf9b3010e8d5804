"""The kernels that a detection run calls, in the order in which it first does, with their arguments' types.

`python -m training.signatures` lists them again.
"""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, types

LISTED = Path(__file__).with_suffix(".jsonl")
Spelling = str | list[Any]
"""A number's type; an array's as "int32 2 C writable"; or a tuple's class, then its members."""


class Signature(NamedTuple):
    kernel: str
    """As "module:name"."""
    arguments: list[Spelling]

    def compile(self) -> None:
        resolve_name(self.kernel).compile(tuple(map(type_of, self.arguments)))


def listed_signatures() -> list[Signature]:
    return [Signature(*json.loads(line)) for line in LISTED.read_text(encoding="utf-8").splitlines()]


def type_of(spelling: Spelling) -> Any:
    if isinstance(spelling, list):
        return types.BaseTuple.from_types(list(map(type_of, spelling[1:])), resolve_name(spelling[0]))
    name, *array = spelling.split()
    element = from_dtype(resolve_name(name) if ":" in name else np.dtype(name))
    return (
        types.Array(element, int(array[0]), array[1], readonly=array[2] != "writable") if array else element
    )
