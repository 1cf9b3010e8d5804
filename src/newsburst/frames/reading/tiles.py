"""A small block of a matrix product, summed in vector registers.

Numba keeps a loop's sums in memory, which is three times as slow, and BLAS sums in an order that depends on
the machine. LLVM splits these vectors to fit any processor. Numba's cache does not see an edit to this file.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from newsburst.kernels import Floats

LANES, CACHE_LINE = 16, 64
Strips = Floats
"""A matrix by strip, row and lane. A strip is LANES columns, and the last is filled up with zeros."""
_INDEX = ir.IntType(32)
_VECTOR, _FIRST_LANE = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INDEX, LANES)(None)


def strips_of(matrices: Floats) -> Strips:
    """Each row of a strip is one line of the processor's cache. Astride two, it takes twice as long."""
    filled = np.pad(matrices, [(0, 0)] * (matrices.ndim - 1) + [(0, -matrices.shape[-1] % LANES)])
    strips = filled.reshape(*filled.shape[:-1], -1, LANES).swapaxes(-2, -3)
    room = np.empty(strips.size + LANES, np.float32)
    aligned = room[-room.ctypes.data % CACHE_LINE // room.itemsize :][: strips.size].reshape(strips.shape)
    aligned[:] = strips
    return aligned


def tile_of(height: int) -> Callable[[Floats, Floats, int, Strips, int], None]:
    """For kernels: `sums += values @ matrix`, in `height` rows from `row` on and in one strip.

    Rows of the matrix are taken in fours, so a last one of biases is left out.
    """

    def add_tile(_: Any, sums: Any, values: Any, row: Any, matrix: Any, strip: Any) -> Any:
        return types.void(sums, values, types.intp, matrix, types.intp), partial(_generate, height)

    return cast(Any, intrinsic(add_tile))  # type: ignore[no-any-return]


def _generate(height: int, context: Any, builder: Any, signature: Any, arguments: list[Any]) -> None:
    sums, values, matrix = (
        context.make_array(signature.args[at])(context, builder, arguments[at]) for at in (0, 1, 3)
    )
    first, strip, number = arguments[2], arguments[4], arguments[2].type

    def run(start: Any, length: int) -> list[Any]:
        return [builder.add(start, number(step)) for step in range(length)]

    def cell(array: Any, *index: Any) -> Any:
        shape, strides = (cgutils.unpack_tuple(builder, part) for part in (array.shape, array.strides))
        return cgutils.get_item_pointer2(context, builder, array.data, shape, strides, "C", index)

    def lanes(array: Any, *index: Any) -> Any:
        return builder.bitcast(cell(array, *index), _VECTOR.as_pointer())

    def term(row: Any, at: Any) -> Any:
        value = builder.insert_element(_VECTOR(None), builder.load(cell(values, row, at)), _INDEX(0))
        weights = builder.load(lanes(matrix, strip, at, number(0)), align=4)
        return builder.fmul(builder.shuffle_vector(value, value, _FIRST_LANE), weights)

    rows, column = run(first, height), builder.mul(strip, number(LANES))
    places = [lanes(sums, row, column) for row in rows]
    totals = [cgutils.alloca_once_value(builder, builder.load(place, align=4)) for place in places]
    depth = builder.and_(builder.extract_value(matrix.shape, 1), number(-4))
    with cgutils.for_range_slice(builder, number(0), depth, number(4)) as (at, _):
        for row, total in zip(rows, totals, strict=True):
            a, b, c, d = (term(row, own) for own in run(at, 4))
            four = builder.fadd(builder.fadd(a, b), builder.fadd(c, d))
            builder.store(builder.fadd(builder.load(total), four), total)
    for place, total in zip(places, totals, strict=True):
        builder.store(builder.load(total), place, align=4)
