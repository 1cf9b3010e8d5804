"""What a platform's reader is, and the decoding that all of them share."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
import polars as pl

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.limits import too_deep
from newsburst.sources.tally import Tally
from newsburst.sources.withdrawals import Withdrawal

NOT_A_POST = "not a post"
Raws = list[bytes] | memoryview
"""JSON objects: one an item, or one a line."""


class Row(msgspec.Struct, gc=False):
    """A post on its way into a table. Lists are words between spaces, which Polars takes in far faster."""

    id: str | None
    time: str | None
    text: str | None
    author: str | None = None
    link: str | None = None
    lang: str | None = None
    repost: bool | None = None
    reply: bool | None = None
    mentions: str | None = None
    hashtags: str | None = None
    urls: str | None = None
    private: bool = False
    title: str | None = None
    """It is in the text too."""


Reading = Row | Withdrawal | str
"""What a record holds; a string is the reason for skipping it."""


class Record(msgspec.Struct, gc=False):
    """The fields that a reader needs. Each has a default, because platforms drop keys without notice."""


class Card(Record):
    """The preview of a link, which often holds a post's only news."""

    title: str | None = None
    description: str | None = None

    def after(self, text: str | None) -> str:
        """The post's text, and then what the card adds to it."""
        text = text or ""
        for part in filter(None, (self.title, self.description)):
            text = text if part.strip() in text else f"{text}\n{part.strip()}"
        return text.strip()


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[dict[str, Any]], bool]
    record: type[Record]
    rows: Callable[[Any], Iterable[Reading]]
    withdraws: bool = False
    """Whether a record may take back an earlier post."""


def words(items: Iterable[str | None]) -> str:
    return " ".join(filter(None, items))


def unescaped(text: str | None) -> str | None:
    """Undo the three escapes that Twitter and Reddit put in plain text."""
    if text and "&" in text:
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return text


def string(value: str | float | None) -> str | None:
    return None if value is None else str(value)


def table_of_rows(rows: Sequence[Row]) -> pl.DataFrame:
    columns = [
        pl.Series(
            name, list(map(attrgetter(name), rows)), pl.Boolean if name in ("repost", "reply") else pl.String
        )
        for name in POST_SCHEMA
    ]
    lists = pl.col("mentions", "hashtags", "urls").str.split(" ").list.filter(pl.element() != "")
    return pl.DataFrame(columns).with_columns(lists)


def decode_all(raws: Raws, kind: Any, tally: Tally) -> list[Any]:
    if isinstance(raws, memoryview):
        try:
            return _decoder(kind).decode_lines(raws)
        except (ValueError, RecursionError):
            raws = [line for line in bytes(raws).split(b"\n") if line.strip()]
    decode = _decoder(kind).decode
    records = []
    for raw in raws:
        try:
            try:
                records.append(decode(raw))
            except ValueError:
                records.append(decode(_mended(raw)))
        except msgspec.ValidationError:
            tally.reject(NOT_A_POST)
        except UnicodeError:
            tally.reject("not in UTF-8 (see --encoding)")
        except ValueError:
            tally.reject("with broken JSON")
        except RecursionError:
            raise too_deep() from None
    return records


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, strict=False)


def _mended(raw: bytes) -> bytes:
    """Strict JSON for what other programs write: NaN, raw control codes, half of an emoji, a comma after."""
    text = raw.decode().strip("\ufeff\x1e\r, ")
    value = json.loads(text, strict=False, parse_constant=lambda _: None)
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
