"""Choosing a reader by what a file holds."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from io import BufferedReader, BytesIO
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import cast

import polars as pl

from newsburst.model.errors import NewsburstError
from newsburst.sources.clippings import hold_clipping
from newsburst.sources.formats.parquet import parquet_tables
from newsburst.sources.job import NotPostsError, ReadJob, naming
from newsburst.sources.limits import MIB, WORKBOOK_BYTES
from newsburst.sources.opening import BATCH_BLOCKS, as_utf8, blocks_of, gathered, opened, whole
from newsburst.sources.outlets import outlet_of
from newsburst.sources.tables import column_errors, posts_from_tables
from newsburst.sources.tally import Origin, Tally

Batches = Iterator[pl.DataFrame]
log = logging.getLogger("newsburst")

_PARQUET, _ZIP, _OLD_EXCEL = b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEEKABLE = (_PARQUET, _ZIP, _OLD_EXCEL)
_OWN_FIELDS = (("story_id", "window_start", "window_end"), ("first_seen", "last_seen", "n_sources"))
_JSON = re.compile(
    rb'\s*(?:(?://|```).*\n\s*)*(?:window\.[\w.]+\s*=\s*)?(?:\[\s*)*(?:\{\s*["}]|\]\s*$|\[\[\[)'
)
_JSON_LINE = re.compile(rb'^\{\s*".*\}\s*$')
_JSON_FEED = re.compile(rb'"version"\s*:\s*"https?:[\\/]+(?:www\.)?jsonfeed\.org')
_XML = re.compile(rb"\s*<(?:[?!]|rss|feed|rdf|opml|html|mediawiki)", re.IGNORECASE)
_MEDIA = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|%PDF-|RIFF|OggS|\0\0\0.ftyp|SQLite format|ARROW1|7z\xbc|Rar!"
)


def file_posts(path: Path, job: ReadJob) -> Batches:
    name = "standard input" if str(path) == "-" else str(path)
    tally, start = job.tally, job.tally.bytes_done
    job = replace(job, origin=Origin(name))
    size = path.stat().st_size if str(path) != "-" and path.is_file() else 0
    if size:
        job.origin.modified = datetime.fromtimestamp(int(path.stat().st_mtime), UTC).isoformat()
    with naming(name), opened(path) as stream, tally.counting(job.origin):
        try:
            if size and stream.peek(4)[:4] in _SEEKABLE:
                batches = _seekable_posts(path, stream.peek(4)[:4], job, size)
            else:
                batches = _stream_posts(stream, job)
            for posts in batches:
                tally.bytes_done = max(tally.bytes_done, start + (stream.tell() if size else 0))
                yield posts
        finally:
            tally.bytes_done = start + size
    if job.origin.format != "ZIP":
        tally.origins.append(job.origin)


def posts_among(files: Iterable[Callable[[], Batches]], name: str, tally: Tally) -> Batches:
    """Read a folder or an archive. It may hold other files too, as long as one holds posts."""
    others, found = [], False
    for read in files:
        rows, skipped = tally.rows, tally.skipped.copy()
        try:
            yield from read()
            found = True
        except NotPostsError as error:
            tally.rows, tally.skipped = rows, skipped  # Its lines were never rows.
            others.append(str(error))
    if not found:
        raise NotPostsError(f"{name} holds no file of posts. {others[0] if others else 'It is empty.'}")
    for other in others[:3]:
        log.warning("Passed over %s", other)
    if len(others) > 3:
        log.warning("%s: passed over %d files without posts in all.", name, len(others))


def is_hidden(parts: Iterable[str]) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def _stream_posts(stream: BufferedReader, job: ReadJob) -> Batches:
    blocks = blocks_of(stream, job.origin.name)
    head = next(blocks, b"")
    blocks = chain([head], blocks)
    if head[:4] in _SEEKABLE:
        with _on_disk(blocks) as path:
            yield from _seekable_posts(path, head[:4], job)
    elif _MEDIA.match(head) or head[257:263] in (b"ustar\0", b"ustar "):
        raise NotPostsError(
            "this kind of file is not read; unpack it, or save the posts as CSV, JSON or Parquet."
        )
    else:
        encoding = job.options.encoding or ("utf-8" if _JSON.match(head) else None)  # As RFC 8259 demands.
        yield from _text_posts(as_utf8(blocks, encoding, job.origin), job)


def _text_posts(blocks: Iterator[bytes], job: ReadJob) -> Batches:
    first = list(islice(blocks, BATCH_BLOCKS))
    head = b"".join(first)
    if not head or head.isspace():
        raise NotPostsError("the file is empty; give one that holds posts.")
    if head.count(b"\0", 0, 4096) > 8:
        raise NotPostsError("this is not text; save the posts as CSV, JSON or Parquet, or pass --encoding.")
    _refuse_events(head[:4096].decode(errors="replace"), job)
    if (posts := (job.document or hold_clipping)(head, blocks, job)) is not None:
        yield posts
    elif _XML.match(head) or (_JSON.match(head) and _JSON_FEED.search(head)):
        yield _feed_posts(whole(chain([head], blocks), "the feed"), job)
    # A collector's file may begin with a log line, or in the middle of a record.
    elif _JSON.match(head) or sum(bool(_JSON_LINE.match(line)) for line in islice(BytesIO(head), 5)) > 2:
        from newsburst.sources.formats.json_files import json_posts

        yield from json_posts(head, chain(first, blocks), job)
    else:
        from newsburst.sources.formats.delimited import delimited_tables

        yield from posts_from_tables(delimited_tables(head, gathered(blocks), job), job, cells=True)


def _feed_posts(feed: bytes, job: ReadJob) -> pl.DataFrame:
    from newsburst.sources.formats.feed import feed_items
    from newsburst.sources.formats.json_feed import json_feed_items
    from newsburst.sources.records import row_posts

    text, is_xml = feed.decode(errors="replace"), _XML.match(feed)
    job.origin.format = "RSS or Atom" if is_xml else "JSON Feed"
    return row_posts(list(feed_items(text) if is_xml else json_feed_items(text, job.tally)), job)


def _refuse_events(top: str, job: ReadJob) -> None:
    """Events saved beside their posts would pass for more posts when the folder is next read."""
    is_own = any(all(field in top for field in fields) for fields in _OWN_FIELDS)
    if is_own and job.need_time and not job.options.text_column:
        raise NotPostsError("this holds events that newsburst wrote; give the posts that they came from.")


def _seekable_posts(path: Path, magic: bytes, job: ReadJob, size: int = 0) -> Batches:
    if magic == _ZIP:
        yield from _zip_posts(path, job)
    elif magic == _OLD_EXCEL:
        yield from _workbook_posts(path, job)
    else:
        job.origin.format = "Parquet"
        with column_errors("Parquet file"):
            _refuse_events(" ".join(pl.read_parquet_schema(path)), job)
            yield from posts_from_tables(parquet_tables(path, job.tally, size), job)


def _workbook_posts(path: Path, job: ReadJob) -> Batches:
    from newsburst.sources.formats.workbook import workbook_tables

    return posts_from_tables(workbook_tables(path, job), job, cells=True)


def _zip_posts(path: Path, job: ReadJob) -> Batches:
    import zipfile

    def member_posts(member: zipfile.ZipInfo) -> Batches:
        place, modified = (
            PurePosixPath(member.filename),
            "{}-{:02}-{:02}T{:02}:{:02}".format(*member.date_time),
        )
        origin = Origin(f"{job.origin.name}/{member.filename}", modified=modified)
        inner = replace(job, origin=origin, zipped=True, outlet=outlet_of(place) or job.outlet, place=place)
        inner = replace(inner, among_others=job.among_others or len(members) > 1)
        with naming(member.filename), archive.open(member) as stream, job.tally.counting(origin):
            yield from _stream_posts(cast(BufferedReader, stream), inner)
        job.tally.origins.append(inner.origin)

    try:
        with zipfile.ZipFile(path) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            if {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(archive.namelist()):
                if sum(member.file_size for member in members) > WORKBOOK_BYTES:
                    limit = f"{WORKBOOK_BYTES // MIB:,} MiB"
                    raise NewsburstError(
                        f"the workbook unpacks to more than the limit of {limit}; save it as CSV."
                    )
                yield from _workbook_posts(path, job)
            elif job.zipped:
                raise NotPostsError("a ZIP file inside another is not read; unpack it.")
            else:
                job.origin.format = "ZIP"
                files = [
                    m for m in members if not m.is_dir() and not is_hidden(PurePosixPath(m.filename).parts)
                ]
                readers = (partial(member_posts, member) for member in files)
                yield from posts_among(readers, "the archive", job.tally)
    except (zipfile.BadZipFile, RuntimeError):
        raise NewsburstError("the file is damaged or has a password; unpack or save it again.") from None


@contextmanager
def _on_disk(blocks: Iterable[bytes]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        with path.open("wb") as file:
            file.writelines(blocks)
        yield path
