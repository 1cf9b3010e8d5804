import logging
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from newsburst.cli import processing, reading

Lang = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="The texts' language; detected unless given.")
]
Model = Annotated[
    str,
    typer.Option("--model", metavar="default|svc|PATH", help="A shipped model, or one from `train tagger`."),
]


class Format(StrEnum):
    jsonl = "jsonl"
    json = "json"
    csv = "csv"
    tsv = "tsv"
    parquet = "parquet"
    geojson = "geojson"
    ednil1 = "ednil1"
    ednil2 = "ednil2"
    text = "text"


def extract(
    inputs: reading.Inputs,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            help="Write .jsonl .json .csv .tsv .parquet .geojson or .txt; for EDNIL, a folder.",
        ),
    ] = None,
    format_: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            metavar="NAME",
            help=f"{', '.join(Format)}. By default, what the output's name says.",
        ),
    ] = None,
    lang: Lang = None,
    model: Model = "default",
    text_column: reading.TextColumn = None,
    id_column: reading.IdColumn = None,
    time_column: reading.TimeColumn = None,
    lang_column: reading.LangColumn = None,
    tz: Annotated[
        str, typer.Option("--tz", metavar="ZONE", help="The zone of times that name none.")
    ] = "UTC",
    date_order: reading.DateOrder = None,
    encoding: reading.Encoding = None,
    include_private: reading.IncludePrivate = False,
    cluster: processing.Cluster = None,
) -> None:
    """Find the disasters in articles: type, place, time, casualties and cause."""
    from newsburst.pipeline.extraction import choose, extract_articles
    from newsburst.pipeline.targets import check_targets
    from newsburst.report.ednil import check_folder
    from newsburst.report.extractions import EDNIL_TASKS, choose_form, write_extractions
    from newsburst.sources.articles import read_articles
    from newsburst.sources.options import ReadOptions
    from newsburst.sources.tally import Tally

    output = None if output == Path("-") else output
    form = choose_form(output, format_, sys.stdout.isatty())
    is_ednil = form in EDNIL_TASKS
    if output and is_ednil:
        check_folder(output, [Path(name) for name in inputs])
    elif output:
        check_targets([output], [Path(name) for name in inputs])
    choice = choose(model, lang, frames=not is_ednil)
    options = ReadOptions(
        text_column=text_column,
        id_column=id_column,
        time_column=time_column,
        lang_column=lang_column,
        tz=tz,
        date_order=date_order,
        encoding=encoding,
        include_private=include_private,
    )
    log, tally = logging.getLogger("newsburst"), Tally()
    if model == "svc" and form != Format.ednil1:
        log.info("The SVC does task 1 only: its triggers have no subtype and no arguments.")
    articles = read_articles(inputs, options, tally)
    results = extract_articles(articles, choice, frames=not is_ednil, cluster=cluster)
    write_extractions(results, form, output, tz)
    if tally.skipped:
        log.warning(
            "Skipped %s of %s rows: %s.", f"{tally.skipped.total():,}", f"{tally.rows:,}", tally.reasons()
        )
