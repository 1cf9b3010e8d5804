"""From a path to blocks of bytes: decompressed, then as UTF-8."""

import bz2
import codecs
import gzip
import logging
import lzma
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BufferedReader
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, cast

from newsburst.model.errors import NewsburstError
from newsburst.sources.job import naming
from newsburst.sources.limits import MIB, check_record_size
from newsburst.sources.tally import Origin

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

DAMAGE = (OSError, zlib.error, lzma.LZMAError, zstd.ZstdError)
# A block stays in the processor's cache while it is decoded; several make a batch worth a call to Polars.
BLOCK_BYTES, BATCH_BLOCKS = MIB, 8
log = logging.getLogger("newsburst")


def opened(path: str | PathLike[str]) -> AbstractContextManager[BufferedReader]:
    if str(path) == "-":
        return nullcontext(cast(BufferedReader, sys.stdin.buffer))
    try:
        return Path(path).open("rb")
    except FileNotFoundError:
        raise NewsburstError("no such file or folder; check the path.") from None


def decompressed(stream: BufferedReader) -> BufferedReader:
    """Undo gzip, bzip2, xz or Zstandard, whichever the first bytes announce."""
    magic = stream.peek(10)
    unpacked: Any = stream
    if magic.startswith(b"\x1f\x8b"):
        unpacked = gzip.open(stream)  # noqa: SIM115
    elif magic.startswith(b"BZh") and magic[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
        unpacked = bz2.open(stream)  # noqa: SIM115
    elif magic.startswith(b"\xfd7zXZ\0"):
        unpacked = lzma.open(stream)  # noqa: SIM115
    elif magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        # Reddit's dumps use the largest window there is.
        unpacked = zstd.open(stream, options={zstd.DecompressionParameter.window_log_max: 31})
    return cast(BufferedReader, unpacked)


def blocks_of(stream: BufferedReader, name: str) -> Iterator[bytes]:
    """Decompressed blocks. A collector that is killed leaves a cut-off file, so that is only a warning."""
    pieces: list[bytes] = []
    size = 0
    stream = decompressed(stream)
    try:
        while piece := stream.read1(BLOCK_BYTES - size):
            pieces.append(piece)
            size += len(piece)
            if size == BLOCK_BYTES:
                yield b"".join(pieces)
                pieces, size = [], 0
    except EOFError:
        log.warning("%s is cut off; reading the part that is there.", name)
    except DAMAGE as error:
        raise NewsburstError(f"the file is damaged ({error}); download or save it again.") from None
    if pieces:
        yield b"".join(pieces)


def as_utf8(blocks: Iterator[bytes], encoding: str | None, origin: Origin) -> Iterator[bytes]:
    """UTF-8 passes unchecked; its readers replace a byte that is not valid."""
    for block in blocks:
        # Plain ASCII reads the same in every candidate, so the choice waits for a block that shows it.
        if encoding or not block.isascii() or b"\0" in block:
            break
        yield block
    else:
        return
    origin.encoding = codecs.lookup(encoding or _encoding_of(block)).name
    if origin.encoding in ("utf-8", "utf-8-sig", "ascii"):
        yield block.removeprefix(codecs.BOM_UTF8)
        yield from blocks
        return
    if encoding is None and not origin.encoding.startswith("utf"):
        log.info("Reading %s as %s; if that is wrong, pass --encoding.", origin.name, origin.encoding)
    try:
        for text in codecs.iterdecode(chain([block], blocks), origin.encoding, "replace"):
            yield text.encode(errors="replace")
    except UnicodeError:
        raise NewsburstError(f"the text is not {origin.encoding}; pass another --encoding.") from None


def _encoding_of(block: bytes) -> str:
    # The usual case is spared the loading of chardet's models.
    if b"\0" not in block and not block.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):
            block.decode()
            return "utf-8"
    import chardet

    return chardet.detect(block, max_bytes=len(block), prefer_superset=True)["encoding"] or "utf-8"


def gathered(blocks: Iterator[bytes]) -> Iterator[bytes]:
    while batch := list(islice(blocks, BATCH_BLOCKS)):
        yield b"".join(batch)


def whole(blocks: Iterable[bytes], what: str) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        check_record_size(len(data), what)
    return bytes(data)


def whole_lines(blocks: Iterable[bytes]) -> Iterator[memoryview]:
    """The same bytes, cut only at the ends of lines."""
    rest = bytearray()
    for block in blocks:
        end = block.rfind(b"\n") + 1
        check_record_size(len(rest) + (block.find(b"\n") if end else len(block)), "a line")
        if end:
            yield memoryview(b"".join([rest, memoryview(block)[:end]]))
            rest.clear()
        rest += block[end:]
    if rest:
        yield memoryview(rest)


@contextmanager
def opened_text(path: str | PathLike[str], encoding: str | None = None) -> Iterator[Iterator[bytes]]:
    """Gives blocks of UTF-8. Errors name the file."""
    with naming(str(path)), opened(path) as stream:
        yield as_utf8(blocks_of(stream, str(path)), encoding, Origin(str(path)))


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    with opened_text(path, encoding) as blocks:
        return whole(blocks, "the text").decode(errors="replace")
