import bz2
import io
import random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.sources.wikipedia import bzip2


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from([0, 1, 999, 120_000, 230_000]), min_size=1, max_size=3), st.integers(999, 99_999)
)
def test_blocks_give_back_every_stream(sizes, read_bytes):
    streams = [random.Random(read_bytes + size).randbytes(size) for size in sizes]
    with patch.object(bzip2, "READ_BYTES", read_bytes):
        blocks = list(bzip2.cut(io.BytesIO(b"".join(bz2.compress(stream, 1) for stream in streams))))
    assert b"".join(map(bzip2.decompress, blocks)) == b"".join(streams)
    assert len(blocks) == sum(-(-size // 100_000) for size in sizes)


def test_a_read_may_end_anywhere():
    data = b"".join(bz2.compress(word) for word in (b"one ", b"", b"two ", b"three"))
    for read_bytes in range(1, 40):
        with patch.object(bzip2, "READ_BYTES", read_bytes):
            assert b"".join(map(bzip2.decompress, bzip2.cut(io.BytesIO(data)))) == b"one two three"


def test_a_file_cut_inside_a_stream_is_noticed():
    first, second = bz2.compress(b"one"), bz2.compress(b"two")
    for length in range(11, len(second) - 5):
        with pytest.raises(EOFError):
            list(bzip2.cut(io.BytesIO(first + second[:length])))
