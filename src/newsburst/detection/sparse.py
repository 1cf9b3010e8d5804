"""The few sparse-matrix operations that a window needs, without SciPy's cost per call."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from newsburst.cores import across_cores, each_across_cores
from newsburst.kernels import Floats, Ints, kernel


class Rows(NamedTuple):
    """Row r holds the entries offsets[r] to offsets[r + 1]."""

    offsets: Ints
    columns: Ints
    values: Floats
    width: int

    @property
    def sizes(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    def part(self, rows: slice) -> "Rows":
        """Shares the entries, so its offsets need not start at 0."""
        return self._replace(offsets=self.offsets[rows.start : rows.stop + 1])

    def row(self, row: int) -> Ints:
        return self.columns[self.offsets[row] : self.offsets[row + 1]]


def rows_of(rows: Sequence[Ints], width: int) -> Rows:
    offsets, columns = (
        np.cumsum([0, *map(len, rows)]),
        np.concatenate([np.empty(0, np.int32), *rows], dtype=np.int32),
    )
    return Rows(offsets, columns, np.ones(len(columns), np.float32), width)


def chosen(rows: Rows, numbers: Ints) -> Rows:
    return rows_of([rows.row(number) for number in numbers.tolist()], rows.width)


def appended(rows: Rows, more: Rows) -> Rows:
    offsets = np.append(rows.offsets, more.offsets[1:] + rows.offsets[-1])
    columns = np.append(rows.columns[: rows.offsets[-1]], more.columns[: more.offsets[-1]])
    return Rows(offsets, columns, np.ones(len(columns), np.float32), rows.width)


def rows_across_cores(work: Callable[[slice], Rows], n_rows: int, cost: int = 1) -> Rows:
    """The rows that `work` gives for each part of them, as one."""
    parts = across_cores(work, n_rows, cost)
    if len(parts) == 1:
        return parts[0]
    offsets = np.cumsum(np.concatenate([[0], *(part.sizes for part in parts)]))
    columns, values = each_across_cores(
        lambda name: np.concatenate([getattr(part, name) for part in parts]),
        ("columns", "values"),
        n_rows * cost,
    )
    return Rows(offsets, columns, values, parts[0].width)


@kernel
def grouped(groups: Ints, n_groups: int) -> Rows:
    """For each group, its members in order. Group -1 is none."""
    offsets = np.zeros(len(groups) + 1, np.int64)
    columns = np.empty(len(groups), np.int32)
    for member in range(len(groups)):
        columns[offsets[member]] = groups[member]
        offsets[member + 1] = offsets[member] + (groups[member] >= 0)
    return transpose(Rows(offsets, columns, np.ones(len(groups), np.float32), n_groups))


@kernel
def transpose(rows: Rows) -> Rows:
    height, size = len(rows.offsets) - 1, rows.offsets[-1]
    offsets = np.zeros(rows.width + 2, np.int64)
    for entry in range(size):
        offsets[rows.columns[entry] + 2] += 1
    for column in range(rows.width):
        offsets[column + 2] += offsets[column + 1]
    columns, values = np.empty(size, np.int32), np.empty(size, np.float32)
    for row in range(height):
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            place = offsets[rows.columns[entry] + 1]
            offsets[rows.columns[entry] + 1] += 1
            columns[place], values[place] = row, rows.values[entry]
    return Rows(offsets[:-1], columns, values, height)


def product(left: Rows, right: Rows) -> Rows:
    height = len(left.offsets) - 1
    cost = 1 + int(left.offsets[-1]) // max(height, 1)
    return rows_across_cores(lambda part: _product(left.part(part), right), height, cost)


@kernel
def _product(left: Rows, right: Rows) -> Rows:
    height, most = len(left.offsets) - 1, 0
    for row in range(height):
        reached = 0
        for entry in range(left.offsets[row], left.offsets[row + 1]):
            reached += right.offsets[left.columns[entry] + 1] - right.offsets[left.columns[entry]]
        most += min(reached, right.width)
    offsets = np.zeros(height + 1, np.int64)
    columns, values = np.empty(most, np.int32), np.empty(most, np.float32)
    places = np.zeros(right.width, np.int64)  # One past each column's latest entry.
    size = 0
    for row in range(height):
        for entry in range(left.offsets[row], left.offsets[row + 1]):
            middle, weight = left.columns[entry], left.values[entry]
            if weight == 0:
                continue
            for other in range(right.offsets[middle], right.offsets[middle + 1]):
                column = right.columns[other]
                if places[column] <= offsets[row]:
                    columns[size], values[size] = column, 0
                    size += 1
                    places[column] = size
                values[places[column] - 1] += weight * right.values[other]
        offsets[row + 1] = size
    return Rows(offsets, columns[:size], values[:size], right.width)


@kernel
def scaled(rows: Rows, weights: Floats) -> Rows:
    """Each column times its weight, without the entries that become 0."""
    offsets = np.zeros(len(rows.offsets), np.int64)
    columns, values = np.empty(len(rows.columns), np.int32), np.empty(len(rows.columns), np.float32)
    size = 0
    for row in range(len(offsets) - 1):
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            columns[size], values[size] = (
                rows.columns[entry],
                rows.values[entry] * weights[rows.columns[entry]],
            )
            size += values[size] != 0
        offsets[row + 1] = size
    return Rows(offsets, columns[:size], values[:size], rows.width)


@kernel
def thinned(rows: Rows, most: int) -> Rows:
    """At most this many evenly spaced entries of each row."""
    offsets = np.zeros(len(rows.offsets), np.int64)
    columns, values = np.empty(len(rows.columns), np.int32), np.empty(len(rows.columns), np.float32)
    size = 0
    for row in range(len(offsets) - 1):
        start, end = rows.offsets[row], rows.offsets[row + 1]
        for entry in range(start, end, 1 + (end - start) // (most + 1)):
            columns[size], values[size] = rows.columns[entry], rows.values[entry]
            size += 1
        offsets[row + 1] = size
    return Rows(offsets, columns[:size], values[:size], rows.width)


@kernel
def normalised(rows: Rows) -> Rows:
    values = np.empty(len(rows.values), np.float32)
    for row in range(len(rows.offsets) - 1):
        square = 0.0
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            square += rows.values[entry] ** 2
        scale = 1 / np.sqrt(square)
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            values[entry] = rows.values[entry] * scale
    return Rows(rows.offsets, rows.columns, values, rows.width)


@kernel
def cosines(rows: Rows) -> Floats:
    """The cosine of each pair of rows, with 0 on the diagonal."""
    by_column = transpose(normalised(rows))
    result = np.zeros((by_column.width, by_column.width), np.float32)
    for column in range(rows.width):
        for one in range(by_column.offsets[column], by_column.offsets[column + 1]):
            line, value = result[by_column.columns[one]], by_column.values[one]
            for other in range(by_column.offsets[column], one):
                line[by_column.columns[other]] += value * by_column.values[other]
    for row in range(len(result)):
        for earlier in range(row):
            result[earlier, row] = result[row, earlier]
    return result


@kernel
def column_sizes(rows: Rows) -> Ints:
    sizes = np.zeros(rows.width, np.int64)
    for column in rows.columns[rows.offsets[0] : rows.offsets[-1]]:
        sizes[column] += 1
    return sizes


@kernel
def distinct(rows: Rows, labels: Ints) -> Ints:
    """How many different labels each row's columns have. Labels are below their own number."""
    counts, seen_in = np.zeros(len(rows.offsets) - 1, np.int64), np.zeros(len(labels), np.int64)
    for row in range(len(counts)):
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            label = labels[rows.columns[entry]]
            counts[row] += seen_in[label] != row + 1
            seen_in[label] = row + 1
    return counts


@kernel
def bit_counts(rows: Rows, masks: Ints, n_bits: int) -> Ints:
    """For each row and bit, how many of the row's columns have the bit set in their mask."""
    counts = np.zeros((len(rows.offsets) - 1, n_bits), np.int64)
    for row in range(len(counts)):
        for entry in range(rows.offsets[row], rows.offsets[row + 1]):
            mask = masks[rows.columns[entry]]
            for bit in range(n_bits if mask else 0):
                counts[row, bit] += mask >> bit & 1
    return counts


def shortened(rows: Rows, most: int) -> Rows:
    """The first entries of each row."""
    sizes = rows.sizes
    if sizes.max(initial=0) <= most:
        return rows
    kept = np.flatnonzero(np.arange(rows.offsets[-1]) - np.repeat(rows.offsets[:-1], sizes) < most)
    return Rows(
        np.append(0, np.minimum(sizes, most).cumsum()), rows.columns[kept], rows.values[kept], rows.width
    )
