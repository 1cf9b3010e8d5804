"""A file that is one article: plain text, HTML or EDNIL XML."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath

import polars as pl

from newsburst.model.posts import TITLE, conform
from newsburst.sources import ednil
from newsburst.sources.columns.names import candidates
from newsburst.sources.job import ReadJob
from newsburst.sources.opening import whole
from newsburst.sources.times import TimeReader

_COMPRESSED = re.compile(r"\.(?:gz|bz2|xz|zst)$", re.IGNORECASE)
_HTML = re.compile(
    ednil.PROLOGUE + rb"<(?:html|head|meta|title|body|article|main|div|section|p|h[1-3])[\s>]",
    re.IGNORECASE,
)
_EXPORT = re.compile(rb'\s*(?:<[?!]|<(?:rss|feed|rdf)|window\.[\w.]+\s*=|[\s\[]*\{\s*["}]|\[\s*\]\s*$)')
PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")


def file_id(name: str) -> str:
    return PurePath(_COMPRESSED.sub("", name)).stem


def suffix_of(name: str) -> str:
    return PurePath(_COMPRESSED.sub("", name)).suffix.lower()


def read_document(head: bytes, blocks: Iterator[bytes], job: ReadJob) -> pl.DataFrame | None:
    """The file as one article; None if it is a table or an export."""
    suffix = suffix_of(job.origin.name)
    is_table = suffix in _TABLE_SUFFIXES or (bool(job.options.text_column) and suffix != ".txt")
    is_ednil = bool(ednil.ROOT.match(head))
    is_html = not is_ednil and (suffix in PAGE_SUFFIXES or bool(_HTML.match(head)))
    if not (is_ednil or is_html) and (is_table or _EXPORT.match(head) or _has_header(head, job)):
        return None
    text = whole(chain([head], blocks), "the text").decode(errors="replace")
    title = link = time = None
    if is_ednil:
        text = ednil.read_ednil(text, "").text
    elif is_html:
        from newsburst.sources.page import read_page

        text, title, link, time = read_page(text)
    else:
        text = re.sub(r"\r(?!\n)", "\n", text)
    job.origin.format = "EDNIL XML" if is_ednil else "HTML" if is_html else "text"
    job.tally.rows += 1
    times = TimeReader(job.options.tz).read(pl.Series([time], dtype=pl.String))
    fields = {"id": file_id(job.origin.name), "text": text, "time": times, "link": link, TITLE: title}
    return conform(pl.DataFrame(fields))


def _has_header(head: bytes, job: ReadJob) -> bool:
    """Whether the first line names a text column. A headline such as "Fire, text of the order" does not."""
    line = re.split(rb"[\r\n]", head[:20_000].lstrip(), maxsplit=1)[0].decode(errors="replace")
    names = [name.strip('" ') for name in re.split(r"[,;\t|]", line)]
    found = [name for role in ("text", "full_text", "title") for name in candidates(role, names, job.options)]
    # Alone on its line, a word such as "Comment" is as likely a heading.
    lone = len(names) == 1 and names[0].lower() != "text" and not job.options.text_column
    return bool(found) and not lone and max(len(name.split()) for name in names) <= 4
