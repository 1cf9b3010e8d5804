"""Many values in one statement. Each statement costs a journal, and a thread its turn in the interpreter."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import msgspec

LISTED = "(SELECT value FROM json_each(?))"
"""The values of a list, given as `to_json`."""
_MOST_ROWS = 256


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def execute_rows(sql: sqlite3.Connection, statement: str, rows: Iterable[Sequence[object]]) -> None:
    """The statement has `VALUES {}` where the rows go."""
    left = iter(rows)
    while some := list(islice(left, _MOST_ROWS)):
        row = f"({', '.join('?' * len(some[0]))})"
        sql.execute(statement.format(", ".join([row] * len(some))), list(chain.from_iterable(some)))
