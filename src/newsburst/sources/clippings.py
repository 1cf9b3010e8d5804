"""Articles that were saved one to a file, as posts: each needs a time, and should have an outlet."""

import logging
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import polars as pl

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.columns.names import names_posts
from newsburst.sources.dates.wording import meaning_of, words_in
from newsburst.sources.documents import PAGE_SUFFIXES, file_id, read_document, suffix_of
from newsburst.sources.finish import finish
from newsburst.sources.formats.sheet import HEADER_ROWS
from newsburst.sources.job import NotPostsError, ReadJob
from newsburst.sources.outlets import HOST, outlet_of
from newsburst.sources.tally import counted
from newsburst.sources.times import TimeReader

TOP_LINES = 8
_NO_ARTICLE = re.compile(r"readme|licen[cs]e", re.IGNORECASE)
_OWN_OUTPUT = re.compile(
    rb"\s*# +Score +Sources|# Briefing: |(?s:.{,2000})default-src 'none'; script-src 'sha256-"
)
_LABELLED = re.compile(r"(\w[\w ]{,20}?)\s*[:：]\s+(.+)")
_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_/]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)")
_BETWEEN_NUMBERS = re.compile(r"\d\S*(\s.*\s)\S*\d")
log = logging.getLogger("newsburst")


def hold_clipping(head: bytes, blocks: Iterator[bytes], job: ReadJob) -> pl.DataFrame | None:
    """A `Document`. Whether a file is an article or only a note beside an export, the whole input tells."""
    name, options = job.origin.name, job.options
    is_page = suffix_of(name) in PAGE_SUFFIXES
    is_text = suffix_of(name) in (".txt", ".md") and not (options.text_column or _holds_posts(head, job))
    if not (job.among_others and (is_page or is_text)):
        return None
    if _NO_ARTICLE.fullmatch(file_id(name)) or _OWN_OUTPUT.match(head):
        raise NotPostsError("this holds neither posts nor an article.")
    if (article := read_document(head, blocks, job)) is None:
        return None
    job.tally.rows -= 1  # It is counted once it is known to be wanted.
    row = article.select("text", "time", "link").row(0, named=True)
    row["time"] = row["time"] and row["time"].isoformat()
    row["id"] = (job.place or PurePath(name)).as_posix()
    job.pending.clippings.append((job, row if is_page else row | _headed(row["text"], job)))
    return POST_SCHEMA.to_frame()


def clipping_posts(job: ReadJob) -> Iterator[pl.DataFrame]:
    """Beside a file of posts, only those that declare their time and address are taken for articles."""
    held, is_beside_posts = job.pending.clippings, job.tally.rows > 0 or len(job.pending.clippings) < 2
    wanted = [(own, row) for own, row in held if not is_beside_posts or _is_declared(row)]
    if notes := [own.origin.name for own, row in held if is_beside_posts and not _is_declared(row)]:
        files = f"{counted(len(notes), 'text or HTML file')}, such as {notes[0]}"
        log.warning("Passed over %s; to read articles, give two or more without other posts.", files)
    folders = [own.place and outlet_of(own.place.parent) for own, _ in wanted]
    if len(set(folders)) < 2:
        folders = [None] * len(wanted)
    undated, rows = [], []
    for (own, row), folder in zip(wanted, folders, strict=True):
        host = re.match(HOST, row["link"] or "")
        author = (host and host[1].lower()) or row.get("author") or folder
        if not (time := row["time"] or _day_in(f"{row['link']} {row['id']}")):
            undated.append(own.origin.name)
        link = row["link"] or own.origin.name
        rows.append(row | {"time": time or own.origin.modified, "author": author, "link": link})
    if undated:
        log.warning(
            "%s no date, such as %s, so the time of saving stands in and incidents may be misdated or "
            "mixed up; put the day in each file's name, like 2024-03-31.",
            f"{counted(len(undated), 'article')} {'gives' if len(undated) == 1 else 'give'}",
            undated[0],
        )
    if rows:
        table = pl.DataFrame(rows, dict.fromkeys(("id", "time", "text", "author", "link"), pl.String))
        yield finish(table, TimeReader(job.options.tz), job)


def _is_declared(row: dict[str, Any]) -> bool:
    return bool(row["time"] and row["link"])


def _holds_posts(head: bytes, job: ReadJob) -> bool:
    """Under a title or a log line."""
    lines = head[:50_000].decode(errors="replace").splitlines()[:HEADER_ROWS]
    return any(
        line.startswith('{"') or names_posts(re.split(r"[,;\t|]", line.replace('"', "")), job.options, True)
        for line in lines
    )


def _headed(text: str, job: ReadJob) -> dict[str, str]:
    """The time, link and outlet that lines of their own give at the top of a text, and the rest of it."""
    lines, found = text.strip().splitlines(), dict[str, str]()
    for number, line in enumerate(lines[:TOP_LINES]):
        match = _LABELLED.fullmatch(line.strip())
        label, value = (match[1].lower(), match[2]) if match else ("", line.strip())
        lines[number] = ""
        if re.fullmatch(r"https?://\S+", value):
            found.setdefault("link", value)
        elif label in ("source", "outlet", "publisher", "publication"):
            found.setdefault("author", value)
        elif time := _time_in(value, job):
            found.setdefault("time", time)
        else:
            lines[number] = value if label in ("title", "headline") else line
    return found | {"text": "\n".join(lines).strip()}


def _time_in(value: str, job: ReadJob) -> str | None:
    if len(value) > 60 or value.isdecimal() or not any(map(str.isdecimal, value)) or _is_prose(value):
        return None
    time = TimeReader(job.options.tz, job.options.date_order).read(pl.Series([value])).item()
    return time.isoformat() if time else None


def _is_prose(line: str) -> bool:
    """A date may stand beside other words, but none parts its numbers as in "12 dead, 30 hurt in May"."""
    if re.search(r"\d[:h]\d\d", line) or not (between := _BETWEEN_NUMBERS.search(line)):
        return False
    unknown = meaning_of(words_in(line), dotted_day=False, needs_month=False).unknown
    return not set(unknown).isdisjoint(words_in(between[1]))


def _day_in(name: str) -> str | None:
    match = _DAY.search(name)
    return f"{match[1]}-{match[3]}-{match[4]}" if match else None
