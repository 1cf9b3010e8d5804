"""Where and in which form `extract` writes its results."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from newsburst.model.errors import UsageError
from newsburst.report.columns import FRAME_FLAT, FRAME_NESTED, frame_cells, table_of_cells
from newsburst.report.ednil import ednil_document, write_ednil
from newsburst.report.formats import opened_output, unknown_ending, write_cells
from newsburst.report.jsonl import json_line, write_points
from newsburst.sources.article import ExtractedArticle
from newsburst.sources.tally import counted

EDNIL_TASKS = {"ednil1": 1, "ednil2": 2}
_TABLES = ("csv", "tsv", "parquet")
_SUFFIXES = {f".{name}": name for name in ("jsonl", "json", *_TABLES, "geojson")}
_SUFFIXES |= {".ndjson": "jsonl", ".txt": "text"}


def choose_form(output: Path | None, asked: str | None, on_screen: bool) -> str:
    if output is None:
        if asked == "parquet":
            raise UsageError("The format parquet needs a file; use -o frames.parquet.")
        return asked or ("text" if on_screen else "jsonl")
    if form := asked or _SUFFIXES.get(output.suffix.lower()):
        return form
    raise unknown_ending(output, _SUFFIXES)


def write_extractions(
    results: Iterable[ExtractedArticle], form: str, output: Path | None, tz: str = "UTC"
) -> None:
    if output is None and form == "text":
        from rich.console import Console

        from newsburst.report.highlight import highlighted

        console = Console(soft_wrap=True)
        for result in results:
            console.print(highlighted(result))
    elif output and form in EDNIL_TASKS:
        write_ednil(output, results, EDNIL_TASKS[form])
    else:
        with opened_output(output) as out:
            if form in _TABLES:
                columns = FRAME_FLAT | (FRAME_NESTED if form == "parquet" else {})
                table = table_of_cells(list(_rows(results)), columns, tz)
                write_cells(out, table, form, for_excel=output is not None)
            elif form == "geojson":
                _write_map(out, list(_rows(results)))
            elif form == "json":
                out.write(json_line(list(map(_record, results))))
            else:
                out.writelines(_entry(result, form) for result in results)


def _heading(result: ExtractedArticle) -> dict[str, Any]:
    article = result.article
    return {
        "id": article.id,
        "title": article.title,
        "link": article.link,
        "time": article.time,
        "lang": result.lang,
    }


def _record(result: ExtractedArticle) -> dict[str, Any]:
    return _heading(result) | {"frames": result.frames}


def _rows(results: Iterable[ExtractedArticle]) -> Iterator[dict[str, Any]]:
    for result in results:
        for frame in result.frames or (None,):
            yield _heading(result) | frame_cells(frame) | {"frame": frame}


def _write_map(out: BinaryIO, rows: list[dict[str, Any]]) -> None:
    placed = [{name: row[name] for name in FRAME_FLAT} for row in rows if row["lat"] is not None]
    write_points(out, enumerate(placed, 1))
    if left_out := sum(row["frame"] is not None for row in rows) - len(placed):
        logging.getLogger("newsburst").info("Left out %s without coordinates.", counted(left_out, "frame"))


def _entry(result: ExtractedArticle, form: str) -> bytes:
    if form == "jsonl":
        return json_line(_record(result))
    if form == "text":
        from newsburst.report.highlight import highlighted

        return f"{highlighted(result).plain}\n".encode()
    return ednil_document(result, EDNIL_TASKS[form]).encode()
