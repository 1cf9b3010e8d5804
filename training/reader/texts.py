"""The real texts that labels point to. The labels hold a hash of each, and none of its words."""

import json
import re
from collections.abc import Iterator
from hashlib import blake2b
from math import isqrt

import polars as pl

from training.data import data_file

LEAD, ARTICLE_LEAD = 330, 420
_STREAMS = (
    *("world-2024", "europe-2023", "india-news-hi-en", "telegram-news-ru", "crises", "overlaid"),
    *("breaking-charliehebdo", "breaking-ottawashooting", "events2012-one-raw-day"),
    *("congress-2020", "one-topic-match"),
)


def key_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def lead_of(text: str, most: int) -> str:
    text = " ".join(text.split())
    space = text.rfind(" ", 0, most)
    return text if len(text) <= most else text[: space if space > most // 2 else most]


def real_texts() -> dict[str, str]:
    return {key_of(text): text for text in _leads()}


def outlets() -> list[str]:
    """The larger ones come more often."""
    authors = pl.concat(
        pl.read_parquet(data_file(f"streams/{name}.parquet"))["author"] for name in _STREAMS[:2]
    )
    return [
        name
        for name, count in sorted(authors.drop_nulls().value_counts().rows())
        for _ in range(isqrt(count))
    ]


def _leads() -> Iterator[str]:
    columns = [
        *(pl.read_parquet(data_file(f"streams/{name}.parquet"))["text"] for name in _STREAMS),
        pl.read_parquet(data_file("streams/world-2024.parquet"))["summary"],
        *(
            pl.read_parquet(data_file(f"text/{name}.parquet"))["text"]
            for name in ("current-events", "wmt-news")
        ),
        *(pl.read_csv(data_file(f"news/{lang}-headlines.csv"))["text"] for lang in ("mr", "ta")),
    ]
    for text in pl.concat(columns).drop_nulls():
        yield lead_of(text, LEAD)
    for name in ("en", "hi", "bn", "mr-unlabelled", "ta-unlabelled"):
        for line in data_file(f"news/{name}.jsonl").read_text("utf-8").splitlines():
            text = " ".join(json.loads(line)["text"].split())
            yield (lead := lead_of(text, ARTICLE_LEAD))
            yield lead_of(re.sub(r"^.*?[.।] ", "", text[len(lead) :]), ARTICLE_LEAD)
