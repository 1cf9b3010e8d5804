"""The last step of every reader: read the times, drop and count bad rows, and give each post an id."""

from functools import reduce
from operator import or_

import polars as pl

from newsburst.model.posts import conform
from newsburst.sources.job import ReadJob
from newsburst.sources.limits import MIB, POST_BYTES
from newsburst.sources.times import TimeReader

DELETED = ["[deleted]", "[removed]", "[Removed]", "[deleted by user]", "[ Removed by Reddit ]"]
# Twitter's codes for "no language", and two that it kept after ISO changed them.
_LANGUAGES = dict.fromkeys(["und", "zxx", "art", "qam", "qct", "qht", "qme", "qst"]) | {
    "in": "id",
    "iw": "he",
}


def finish(rows: pl.DataFrame, times: TimeReader, job: ReadJob) -> pl.DataFrame:
    written = rows["time"]
    posts = conform(rows.with_columns(time=times.read(written)))
    job.tally.rows += len(posts)
    text = posts["text"]
    size = text.str.len_bytes()
    hidden = rows.get_column("hidden", default=pl.Series(dtype=pl.String))
    faults = {reason: hidden == reason for reason in hidden.drop_nulls().unique()} | {
        "without text": ~text.str.contains(r"\S").fill_null(False),
        "deleted": reduce(or_, (text == word for word in DELETED)),
        f"with over {POST_BYTES // MIB} MiB of text": size > POST_BYTES,
    }
    if job.need_time and posts["time"].has_nulls():
        unread = posts["time"].is_null() & written.is_not_null()
        faults |= {"without a time": written.is_null(), "with an unreadable time": unread}
        if unread.any() and job.tally.unreadable_time is None:
            job.tally.unreadable_time = str(written.filter(unread)[0])[:60]
    bad = None
    for reason, fault in faults.items():
        fault = fault.fill_null(False) if bad is None else fault.fill_null(False) & ~bad
        if count := int(fault.sum()):
            job.tally.skipped[reason] += count
            bad = fault if bad is None else bad | fault
    posts = _with_ids(_tidied(posts if bad is None else posts.filter(~bad)))
    if job.may_withdraw:
        job.pending.withdrawals.hold(posts)
        return posts.clear()
    return posts


def _tidied(posts: pl.DataFrame) -> pl.DataFrame:
    for name, blanks in {"id": [""], "link": [""], "author": ["", DELETED[0]]}.items():
        for blank in blanks:
            if (posts[name] == blank).any():
                posts = posts.with_columns(pl.col(name).replace(blank, None))
    if posts["lang"].count():
        # There are few languages, so each is tidied once.
        written = posts["lang"].unique().drop_nulls()
        codes = written.str.to_lowercase().str.extract(r"^([a-z]{2,3})(?:[-_]|$)").replace(_LANGUAGES)
        if not codes.equals(written):
            posts = posts.with_columns(pl.col("lang").replace(written, codes))
    return posts


def _with_ids(posts: pl.DataFrame) -> pl.DataFrame:
    if not posts["id"].has_nulls():
        return posts
    from newsburst.sources.ids import content_ids

    return posts.with_columns(posts["id"].fill_null(content_ids(posts)))
