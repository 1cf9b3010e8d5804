"""One set of posts, written in every format, must read back the same."""

import bz2
import csv
import gzip
import html
import io
import json
import lzma
import zipfile
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import polars as pl
import pytest
import xlsxwriter
import zstandard

from newsburst.model.posts import POST_SCHEMA

TEXTS = [
    'Bridge shut, say "police" & crews; 3 < 4',
    "Enchente em São Paulo 🌊\nruas fechadas",
    "मुंबई में भारी बारिश",
    "a back\\slash, a {brace and a ]bracket",
]
POSTS = [
    SimpleNamespace(
        id=2**60 + n,
        time=datetime(2024, 3, 1, 10, tzinfo=UTC) + timedelta(minutes=n),
        text=TEXTS[n % 4],
        author=f"user{n % 7}",
    )
    for n in range(120)
]


def escaped(post):
    return html.escape(post.text, quote=False)


def as_html(post):
    return "<p>" + escaped(post).replace("\n", "<br />") + "</p>"


def row(post):
    return {"id": str(post.id), "time": post.time.isoformat(), "text": post.text, "author": post.author}


def tweet(post):
    created = post.time.strftime("%a %b %d %H:%M:%S +0000 %Y")
    user = {"screen_name": post.author, "created_at": "Mon Jan 01 00:00:00 +0000 2018"}
    return {
        "id": post.id,
        "id_str": str(post.id),
        "created_at": created,
        "full_text": escaped(post),
        "user": user,
    }


def tweet_v2(post):
    return {
        "id": str(post.id),
        "created_at": post.time.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
        "text": escaped(post),
        "author_id": f"#{post.author}",
        "public_metrics": {},
    }


def page(posts):
    users = [{"id": f"#{post.author}", "username": post.author} for post in posts]
    return {"data": [tweet_v2(post) for post in posts], "includes": {"users": users}}


def commit(post):
    record = {"text": post.text, "createdAt": post.time.isoformat()}
    return {"operation": "create", "collection": "app.bsky.feed.post", "rkey": str(post.id), "record": record}


def message(post):
    return {
        "id": post.id,
        "type": "message",
        "date": "2024-03-01T00:00:00",
        "date_unixtime": str(int(post.time.timestamp())),
        "from": post.author,
        "text": [post.text[:3], {"type": "bold", "text": post.text[3:]}],
    }


def status(post):
    account = {"acct": post.author}
    return {
        "id": str(post.id),
        "created_at": post.time.isoformat(),
        "content": as_html(post),
        "account": account,
    }


RECORDS = {
    "plain": row,
    "nested": lambda p: {"_id": {"$oid": str(p.id)}, "user": {"username": p.author}, "record": row(p)},
    "twitter v1": tweet,
    "twarc2 flat": lambda p: tweet_v2(p) | {"author": {"username": p.author}},
    "snscrape": lambda p: {
        "id": p.id,
        "date": p.time.isoformat(),
        "rawContent": escaped(p),
        "user": {"username": p.author},
    },
    "zeeschuimer": lambda p: {
        "source_platform": "twitter.com",
        "data": {"legacy": tweet(p), "core": {"user_results": {"result": {"core": tweet(p)["user"]}}}},
    },
    "jetstream v1": lambda p: {
        "did": p.author,
        "time_us": int(p.time.timestamp()) * 10**6,
        "commit": commit(p),
    },
    "jetstream v2": lambda p: {
        "$type": "message",
        "payload": commit(p)
        | {
            "$type": "network.bsky.jetstream.subscribeEvents#commit",
            "did": p.author,
            "time": p.time.isoformat(),
        },
    },
    "mastodon": status,
    "reddit": lambda p: {
        "id": str(p.id),
        "created_utc": int(p.time.timestamp()),
        "body": escaped(p),
        "author": p.author,
        "subreddit": "news",
    },
}


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def indented(document):
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def delimited(separator):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(row(POSTS[0])), delimiter=separator)
    writer.writeheader()
    writer.writerows(map(row, POSTS))
    return file.getvalue().encode()


def parquet():
    file = io.BytesIO()
    pl.DataFrame([vars(post) for post in POSTS]).write_parquet(file)
    return file.getvalue()


def workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(
        file, {"default_date_format": "dd/mm/yy hh:mm", "remove_timezone": True}
    ) as book:
        book.add_worksheet().write(0, 0, "Notes come first")
        sheet = book.add_worksheet()
        sheet.write(1, 1, "Collected posts")
        sheet.write_row(3, 1, ["ID", "Time", "Text", "Author"])
        for at, post in enumerate(POSTS, 4):
            sheet.write_row(at, 1, [str(post.id), post.time, post.text, post.author])
    return file.getvalue()


def rss():
    items = "".join(
        f"<item><guid>{p.id}</guid><pubDate>{format_datetime(p.time)}</pubDate><author>{p.author}</author>"
        f"<description><![CDATA[{as_html(p)}]]></description></item>"
        for p in POSTS
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'.encode()


def atom():
    entries = "".join(
        f"<entry><id>{p.id}</id><updated>{p.time.isoformat()}</updated><author><name>{p.author}</name></author>"
        f'<content type="html">{html.escape(as_html(p))}</content></entry>'
        for p in POSTS
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'.encode()


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/export", data)
        archive.writestr("data/photo.png", b"\x89PNG")
    return file.getvalue()


FILES = {
    **{f"{name} lines": lines(map(record, POSTS)) for name, record in RECORDS.items()},
    **{f"{name} array": indented(list(map(record, POSTS))) for name, record in RECORDS.items()},
    "wrapped": indented({"title": "Export", "date": "2024-04-01", "articles": list(map(row, POSTS))}),
    "keyed": json.dumps({post.id: row(post) for post in POSTS}).encode(),
    "one after another": b"".join(indented(tweet(post)) for post in POSTS),
    "twarc2 pages": lines(page(POSTS[at : at + 5]) for at in range(0, len(POSTS), 5)),
    "archive": b"window.YTD.tweets.part0 = " + indented([{"tweet": tweet(post)} for post in POSTS]),
    "telegram chat": indented({"name": "News", "id": 1, "messages": list(map(message, POSTS))}),
    "telegram account": indented({"chats": {"list": [{"id": 1, "messages": list(map(message, POSTS))}]}}),
    "csv": delimited(","),
    "tsv": delimited("\t"),
    "semicolons": delimited(";"),
    "bars": delimited("|"),
    "parquet": parquet(),
    "xlsx": workbook(),
    "rss": rss(),
    "atom": atom(),
}
PACKINGS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}


def assert_conforms(result):
    posts = result.posts
    assert posts.schema == POST_SCHEMA
    assert posts.select("time", "text", "author").rows() == [(p.time, p.text, p.author) for p in POSTS]
    assert all(id.endswith(str(post.id)) for id, post in zip(posts["id"], POSTS, strict=True))
    assert not result.tally.skipped
    assert result.tally.bytes_done == (result.tally.bytes_total or 0)


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_posts(read, name):
    assert_conforms(read(FILES[name]))


@pytest.mark.parametrize("name", FILES)
def test_block_ends_may_fall_anywhere(read, small_blocks, name):
    assert_conforms(read(FILES[name]))


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", ["csv", "reddit lines", "mastodon array", "parquet", "xlsx", "rss"])
def test_compression_is_undone_even_in_several_members(read, name, packing):
    assert_conforms(read(PACKINGS[packing](FILES[name][:999]) + PACKINGS[packing](FILES[name][999:])))


@pytest.mark.parametrize("name", ["csv", "archive", "parquet", "xlsx"])
def test_zip_files_are_read_like_folders(read, name):
    assert_conforms(read(zipped(FILES[name])))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["tsv", "plain lines", "telegram chat", "atom"])
def test_windows_text(read, name, encoding):
    assert_conforms(read(FILES[name].decode().replace("\n", "\r\n").encode(encoding)))


@pytest.mark.parametrize("orient", ["records", "columns", "split", "index", "table"])
def test_each_layout_of_json_that_pandas_writes(read, orient):
    frame = pytest.importorskip("pandas").DataFrame(map(row, POSTS))
    assert_conforms(read(frame.to_json(orient=orient)))


@pytest.mark.parametrize("name", RECORDS)
def test_a_platforms_records_may_come_as_dicts(read, name):
    assert_conforms(read(map(RECORDS[name], POSTS)))


def test_frames_and_dicts(read):
    dicts = [vars(post) for post in POSTS]
    pandas = pytest.importorskip("pandas").DataFrame(dicts)
    for source in (
        dicts,
        iter(dicts),
        pl.DataFrame(dicts),
        pl.LazyFrame(dicts),
        pandas,
        pandas.set_index("time"),
    ):
        assert_conforms(read(source))


@pytest.mark.parametrize("name", RECORDS)
def test_a_dropped_key_loses_at_most_its_own_post(read, name):
    def without_each_key(record):
        for key, value in record.items():
            yield {other: record[other] for other in record if other != key}
            yield record | {key: None}
            if isinstance(value, dict):
                yield from (record | {key: less} for less in without_each_key(value))

    whole = list(map(RECORDS[name], POSTS[:20]))
    damaged = list(without_each_key(RECORDS[name](POSTS[20])))
    result = read(lines(whole + damaged))
    assert result.texts[:20] == [post.text for post in POSTS[:20]]
    assert set(result.texts[20:]) == {POSTS[20].text}
    assert result.tally.rows == len(whole + damaged)
