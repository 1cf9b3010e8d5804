from types import SimpleNamespace

import polars as pl
import pytest

from newsburst.sources import opening
from newsburst.sources.formats import delimited
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally


@pytest.fixture
def read(tmp_path):
    """Read an input, or text or bytes saved under a name that tells nothing; gives `posts` and `tally`."""

    def run(source, need_time=True, **options):
        if isinstance(source, str | bytes):
            path = tmp_path / "export"
            path.write_bytes(source.encode() if isinstance(source, str) else source)
            source = path
        tally = Tally()
        batches = list(read_posts(source, ReadOptions(**options), tally, need_time=need_time))
        posts = pl.concat(batches, how="diagonal_relaxed")
        assert len(posts) == tally.posts
        return SimpleNamespace(posts=posts, tally=tally, batches=len(batches), texts=posts["text"].to_list())

    return run


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(opening, "BLOCK_BYTES", 512)
    monkeypatch.setattr(delimited, "_LOOKAHEAD", 512)
