"""The options of every command that writes events, stories or a saved table."""

from pathlib import Path
from typing import Annotated

from typer import Option

Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write .jsonl, .json, .csv, .parquet, .geojson, .html, .md or .txt. May be repeated.",
    ),
]
Format = Annotated[
    str | None,
    Option("--format", metavar="NAME", help="What to print: table, jsonl, json, csv, geojson or md."),
]
By = Annotated[
    str,
    Option("--by", metavar="UNIT", help="Give each event, or each story: one happening over all its days."),
]
All = Annotated[bool, Option("--all", help="Also give the rejected candidates, with `kept` false.")]
Table = Annotated[
    str, Option("-o", "--output", metavar="PATH", help="The file to write, or a redis:// address.")
]
Database = Annotated[
    Path | None, Option("--db", metavar="FILE", help="Also store every candidate, for `serve` and `label`.")
]
