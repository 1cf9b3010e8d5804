"""Where and in which form `extract` writes its results."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from newsburst.model.files import whole_file
from newsburst.report.ednil import ednil_document, write_ednil
from newsburst.report.jsonl import json_line
from newsburst.sources.article import ExtractedArticle

_TASKS = {"ednil1": 1, "ednil2": 2}


def write_extractions(results: Iterable[ExtractedArticle], form: str, output: Path | None) -> None:
    if output is None and form == "text":
        from rich.console import Console

        from newsburst.report.highlight import highlighted

        console = Console(soft_wrap=True)
        for result in results:
            console.print(highlighted(result))
    elif output is None:
        _write(sys.stdout.buffer, results, form)
    elif form in _TASKS:
        write_ednil(output, results, _TASKS[form])
    else:
        with whole_file(output) as draft, draft.open("wb") as file:
            _write(file, results, form)


def _write(file: BinaryIO, results: Iterable[ExtractedArticle], form: str) -> None:
    for result in results:
        if form == "jsonl":
            file.write(json_line({"id": result.article.id, "lang": result.lang, "frames": result.frames}))
        elif form == "text":
            from newsburst.report.highlight import highlighted

            file.write(f"{highlighted(result).plain}\n".encode())
        else:
            file.write(ednil_document(result, _TASKS[form]).encode())
    file.flush()
