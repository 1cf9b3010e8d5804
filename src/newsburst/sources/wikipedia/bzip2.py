"""Cutting a bzip2 file into its blocks, which decompress independently.

Decompression is most of the cost of reading a dump. Blocks, unlike streams, exist in every layout.
They start at any bit, so each is shifted and wrapped as a stream of its own.
"""

import bz2
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO, NamedTuple

SIGNATURE = b"BZh"
BLOCK_START = 0x314159265359
STREAM_END = 0x177245385090
MARK_BITS = 48
CHECKSUM_BITS = 32
READ_BYTES = 1 << 21
LARGEST_BLOCK = 1 << 22
LONGEST_BLOCK_TEXT = 900_000


class Block(NamedTuple):
    data: bytes
    start: int
    """The bit of `data` at which the block's mark stands."""
    end: int


def cut(file: BinaryIO) -> Iterator[Block]:
    """Raises EOFError after the last whole block of a file that is cut off."""
    data = b""
    closed = False
    while more := file.read(READ_BYTES):
        data += more
        marks = sorted((bit, mark) for mark in (BLOCK_START, STREAM_END) for bit in _find(data, mark))
        for (start, mark), (end, _) in pairwise(marks):
            if mark == BLOCK_START:
                yield Block(data[start // 8 : (end + 7) // 8], start % 8, end - start // 8 * 8)
        if marks:
            data = data[marks[-1][0] // 8 :]
            closed = marks[-1][1] == STREAM_END
        if len(data) > LARGEST_BLOCK:
            raise OSError("Invalid data stream")
    if not closed:
        raise EOFError


def decompress(block: Block) -> bytes:
    """Raises OSError or ValueError for a damaged block."""
    length = block.end - block.start
    if length < MARK_BITS + CHECKSUM_BITS:
        raise OSError("Invalid data stream")
    bits = int.from_bytes(block.data) >> (8 * len(block.data) - block.end) & ((1 << length) - 1)
    # A stream of one block has that block's checksum.
    checksum = bits >> (length - MARK_BITS - CHECKSUM_BITS) & 0xFFFFFFFF
    padding = -length % 8
    bits = (bits << MARK_BITS + CHECKSUM_BITS | STREAM_END << CHECKSUM_BITS | checksum) << padding
    return bz2.decompress(b"BZh9" + bits.to_bytes((length + MARK_BITS + CHECKSUM_BITS + padding) // 8))


def _find(data: bytes, mark: int) -> Iterator[int]:
    for shift in range(8):
        whole_bytes = (mark << 8 - shift).to_bytes(7)[1:6]
        at = 0
        while (at := data.find(whole_bytes, at + 1)) > 0:
            bit = 8 * (at - 1) + shift
            if _bits(data, bit, MARK_BITS) == mark and _plausible(
                data, mark, bit + MARK_BITS + CHECKSUM_BITS
            ):
                yield bit


def _plausible(data: bytes, mark: int, after: int) -> bool:
    """One English dump in a thousand holds a mark's bits by chance, so look at what follows them."""
    if mark == BLOCK_START:
        return _bits(data, after, 25) <= LONGEST_BLOCK_TEXT
    return SIGNATURE.startswith(data[(after + 7) // 8 : (after + 7) // 8 + 3].rstrip(b"\0\r\n"))


def _bits(data: bytes, start: int, count: int) -> int:
    window = int.from_bytes(data[start // 8 : start // 8 + 8].ljust(8, b"\0"))
    return window >> 64 - start % 8 - count & (1 << count) - 1
