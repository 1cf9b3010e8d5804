"""Answers in the formats of the EDNIL task."""

import logging
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from newsburst.model.errors import UsageError
from newsburst.model.files import whole_file
from newsburst.sources.article import ExtractedArticle
from newsburst.text.controls import printable

_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^\.')


def ednil_document(result: ExtractedArticle, task: int) -> str:
    """Task 1 lists triggers by class; task 2 adds their subtypes, and the arguments."""
    elements = [f"<DOCID>{_content(result.article.id)}</DOCID>"]
    for span in result.spans:
        if task == 2 or span.label.endswith("_DISASTER"):
            subtype = f' TYPE="{span.type}"' if task == 2 and span.type else ""
            elements.append(f"<{span.label}{subtype}>{_content(' '.join(span.text.split()))}</{span.label}>")
    return f"<DOCUMENT>{''.join(elements)}</DOCUMENT>\n"


def check_folder(folder: Path, inputs: Iterable[Path]) -> None:
    """Answers are named like EDNIL's input files, so they must not be written among them."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file; the EDNIL formats are written to a folder.")
    for source in inputs:
        among_xml = source.suffix.lower() == ".xml" and source.resolve().parent == folder.resolve()
        if among_xml or (source.is_dir() and folder.resolve().is_relative_to(source.resolve())):
            raise UsageError(
                f"{folder} holds the input, which answers could replace; write to another folder."
            )


def write_ednil(folder: Path, results: Iterable[ExtractedArticle], task: int) -> None:
    """One file for each article, named after its id."""
    taken: dict[str, int] = {}
    for result in results:
        folder.mkdir(parents=True, exist_ok=True)
        name = stem = _NOT_IN_NAMES.sub("_", result.article.id).encode()[:200].decode(errors="ignore") or "_"
        # Some file systems ignore case.
        while name.casefold() in taken:
            taken[stem.casefold()] += 1
            name = f"{stem}~{taken[stem.casefold()]}"
        taken[name.casefold()] = 1
        with whole_file(folder / f"{name}.xml") as draft:
            draft.write_text(
                f'<?xml version="1.0" encoding="UTF-8"?>\n{ednil_document(result, task)}', "utf-8"
            )
    if repeated := sum(count > 1 for count in taken.values()):
        logging.getLogger("newsburst").warning(
            "%d id(s) recur; their later files end in ~2, ~3 and so on.", repeated
        )


def _content(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", printable(text)), quote=False)
