"""A MediaWiki dump as pieces that can be read in any order, on any machine.

A piece begins and ends anywhere. Its reader takes the whole pages and hands back the two loose ends,
which `Seams` joins to those of its neighbours.
"""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from itertools import islice
from pathlib import Path

from newsburst.model.errors import NewsburstError
from newsburst.sources.opening import DAMAGE, decompressed, opened
from newsburst.sources.wikipedia import bzip2

PIECE_BYTES = 1 << 22
BLOCKS_PER_PIECE = 8
LARGEST_PAGE = 1 << 26
PAGE_START, PAGE_END, DUMP_END = b"<page>", b"</page>", b"</mediawiki>"

Piece = bytes | list[bzip2.Block]


def dump_files(inputs: Iterable[str | Path]) -> list[str]:
    """Each file once. A folder stands for its shards, without their indexes and checksums."""
    files: dict[Path, str] = {}
    for path in map(Path, inputs):
        shards = sorted(path.glob("[!.]*.xml*")) if path.is_dir() else [path]
        shards = [shard for shard in shards if shard == path or not shard.name.endswith("-rss.xml")]
        if not shards:
            raise NewsburstError(f"{path} holds no dump; a dump's name has .xml in it.")
        for shard in shards:
            if str(shard) != "-" and not shard.exists():
                raise NewsburstError(f"There is no file {shard}.")
            files.setdefault(shard.resolve(), str(shard))
    return list(files.values())


class Dump:
    def __init__(self, name: str) -> None:
        self.name = "Standard input" if name == "-" else name
        self.path = None if name == "-" else Path(name)
        self.size = self.path.stat().st_size if self.path and self.path.is_file() else None
        self.bytes_read = 0
        self.whole = True
        self.title: str | None = None
        """Of the latest page seen."""

    def pieces(self) -> Iterator[Piece]:
        with opened(self.path or "-") as file:
            try:
                for piece in _pieces(file):
                    self.bytes_read = file.tell() if self.size else 0
                    yield piece
            except EOFError:
                self.whole = False
            except DAMAGE as error:
                raise self.damaged(error) from None

    def check_end(self) -> None:
        """Find a broken download of a bzip2 file now, rather than after an hour of reading it."""
        if not self.path or not self.size:
            return
        with self.path.open("rb") as file:
            if file.read(3) != bzip2.SIGNATURE:
                return
            file.seek(max(0, self.size - bzip2.LARGEST_BLOCK // 2))
            blocks: list[bzip2.Block] = []
            try:
                blocks.extend(bzip2.cut(file))
            except EOFError:
                with suppress(OSError, ValueError):
                    self.note_title(xml_of(blocks[-BLOCKS_PER_PIECE:]))
                raise self.cut_off() from None

    def note_title(self, xml: bytes) -> None:
        if match := re.match(rb"<title>([^<]{1,999})</title>", xml[max(0, xml.rfind(b"<title>")) :]):
            self.title = html.unescape(match[1].decode(errors="replace"))

    def cut_off(self) -> NewsburstError:
        size = f" after {self.size:,} bytes," if self.size else ""
        place = f"at the page “{self.title}”" if self.title else "before its first page could be read"
        return NewsburstError(f"{self.name} is cut off{size} {place}; download it again.")

    def damaged(self, cause: object) -> NewsburstError:
        place = f"after the page “{self.title}”" if self.title else "near its start"
        return NewsburstError(f"{self.name} is damaged {place} ({cause}); download it again.")


@dataclass(frozen=True)
class Site:
    database: str
    lang: str


def read_site(start: bytes, name: str) -> Site:
    """From the first bytes of a dump."""
    root = re.match(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<mediawiki\b([^>]*)>", start)
    if not root:
        raise NewsburstError(
            f"{name} is not a MediaWiki dump; use a file such as ptwiki-…-pages-articles.xml.bz2."
        )
    lang = re.search(rb"xml:lang=[\"']([a-z]+)", root[1])
    database = re.search(rb"<dbname>([\w-]+)</dbname>", start[:4096])
    return Site(database[1].decode() if database else name, lang[1].decode() if lang else "")


def xml_of(piece: Piece) -> bytes:
    return piece if isinstance(piece, bytes) else b"".join(map(bzip2.decompress, piece))


def split_pages(xml: bytes) -> tuple[bytes, bytes, bytes]:
    """What precedes the whole pages, those pages, and what follows."""
    start, end = xml.find(PAGE_START), xml.rfind(PAGE_END)
    if not 0 <= start < end:
        return xml, b"", b""
    end += len(PAGE_END)
    pages = xml[start:end]
    if DUMP_END in pages:  # Shards that were joined with cat.
        pages = re.sub(rb"(?s)</mediawiki>.*?(?=<page>)", b"", pages)
    return xml[:start], pages, xml[end:]


class Seams:
    """The pages that lie across pieces."""

    def __init__(self, dump: Dump) -> None:
        self.dump, self.loose = dump, bytearray()

    def add(self, ends: bytes) -> bytes:
        """Gives whole pages whenever enough have gathered."""
        self.loose += ends
        if len(self.loose) < PIECE_BYTES:
            return b""
        pages = self._take()
        if len(self.loose) > LARGEST_PAGE:
            raise NewsburstError(
                f"{self.dump.name} has a page of more than {LARGEST_PAGE >> 20} MB; "
                "use the pages-articles dump, which holds no history."
            )
        return pages

    def finish(self) -> bytes:
        pages = self._take()
        if not self.dump.whole or PAGE_START in self.loose or not self.loose.rstrip().endswith(DUMP_END):
            raise self.dump.cut_off()
        return pages

    def _take(self) -> bytes:
        _, pages, rest = split_pages(bytes(self.loose))
        if pages:
            self.loose = bytearray(rest)
        return pages


def _pieces(file: BufferedReader) -> Iterator[Piece]:
    if file.peek(3).startswith(bzip2.SIGNATURE):
        blocks = bzip2.cut(file)
        while piece := list(islice(blocks, BLOCKS_PER_PIECE)):
            yield piece
        return
    stream, xml = decompressed(file), bytearray()
    try:
        while more := stream.read1(PIECE_BYTES):
            xml += more
            if len(xml) >= PIECE_BYTES:
                yield bytes(xml)
                xml.clear()
    except EOFError:
        yield bytes(xml)  # Its last title tells where the file ends.
        raise
    yield bytes(xml)
