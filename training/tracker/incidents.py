"""Streams of nothing but disasters, where many reports are alike and few are of one happening."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import polars as pl

from training.data import data_file

LABELS = Path(__file__).parents[1] / "labels" / "incidents.tsv"
"""Model-labelled: the articles that share an incident, and the unclear ones. Any other is alone."""
START = datetime(2020, 1, 1, tzinfo=UTC)
DISASTER = r"(?i)quake|flood|hurricane|typhoon|cyclone|fires?\b|"
DISASTER += "crash|bombing|explosion|shooting|collapse|derail|slide"
# The days within which the happenings of each stream begin. Articles without a date fall on one day.
ARTICLE_DAYS, SUMMARY_DAYS = (0.5, 4, 10), (0.5, 3, 3, 8)
N_ALONE = 600


def incident_desks() -> dict[str, pl.DataFrame]:
    return _dealt("articles", _articles(), ARTICLE_DAYS) | _dealt("summaries", _summaries(), SUMMARY_DAYS)


def _articles() -> pl.DataFrame:
    labels = pl.read_csv(LABELS, separator="\t", infer_schema=False)
    articles = pl.read_ndjson(data_file("news/en.jsonl")).join(labels, on="id", how="left")
    articles = articles.select("id", "text", event=pl.coalesce("incident", "id"), day=0)
    return articles.filter(pl.col("event") != "unclear")


def _summaries() -> pl.DataFrame:
    """Wikipedia's editors filed some under their happening. A topic of many weeks is no one happening."""
    summaries = pl.read_parquet(data_file("text/current-events.parquet")).with_row_index("id")
    summaries = summaries.with_columns(
        pl.col("id").cast(pl.String), day=pl.col("time").str.to_date().to_physical()
    )
    day, topic = pl.col("day"), pl.col("topic")
    filed = summaries.filter(
        topic.str.contains(DISASTER) & ~topic.str.contains(r"(?i)season|in \d{4}|cease|list|war\b"),
        (day.max() - day.min()).over("topic") < 20,
        pl.len().over("topic") > 1,
    )
    alone = summaries.filter(topic.is_null(), pl.col("text").str.contains(DISASTER)).sample(N_ALONE, seed=0)
    chosen = pl.concat([filed, alone]).with_columns(event=pl.coalesce(topic, "id"))
    return chosen.select("id", "text", "event", day - day.min().over("event"))


def _dealt(name: str, reports: pl.DataFrame, spans: tuple[float, ...]) -> dict[str, pl.DataFrame]:
    chance, rows = Random(0), []
    for number, (_, own) in enumerate(reports.sort("id").group_by("event", maintain_order=True)):
        desk = number % len(spans)
        begins = chance.uniform(0, spans[desk])
        for id, text, event, day in own.iter_rows():
            time = START + timedelta(days=begins + day + chance.uniform(0, 0.45))
            rows.append({"desk": f"{name}-{desk}", "id": id, "time": time, "text": text, "event": event})
    desks = (
        pl.DataFrame(rows)
        .sort("desk", maintain_order=True)
        .partition_by("desk", as_dict=True, include_key=False)
    )
    return {desk: posts for (desk,), posts in desks.items()}
