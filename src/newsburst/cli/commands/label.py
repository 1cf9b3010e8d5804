import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from newsburst.model.errors import NewsburstError, UsageError

Candidates = Annotated[
    Path | None,
    Argument(help="What `detect --all -o FILE.jsonl` wrote. Without it, the database's candidates."),
]
Labels = Annotated[Path | None, Option(help="The labels of CANDIDATES. Default: FILE.labels.jsonl.")]
Db = Annotated[
    Path | None, Option(help="What `detect --db` or `watch` writes. Default: the one in your data folder.")
]


def label(candidates: Candidates = None, labels: Labels = None, db: Db = None) -> None:
    """Mark candidates as news or not, with one key each. Run it again to go on where you stopped."""
    from newsburst.cli.labelling import ask
    from newsburst.evaluation.labels import open_sheet
    from newsburst.pipeline.targets import check_targets

    if str(candidates) == "-":
        raise UsageError("Standard input carries your answers; save the candidates in a file first.")
    log = logging.getLogger("newsburst")
    with open_sheet(candidates, labels, db) as sheet:
        if not sheet.kept:
            raise NewsburstError(f"{candidates or sheet.path} holds no candidates; detect some with --all.")
        if candidates:
            check_targets([sheet.path], [candidates])
        answers = ask(sheet)
    counts = (
        f"{len(answers):,} of {len(sheet.kept):,} candidates are labelled, {sum(answers.values()):,} as news"
    )
    log.info("%s%s.", counts, f"; saved in {sheet.path}" if answers else "")
    if all(sheet.kept.values()):
        log.warning("None of them was rejected; to teach or measure a filter, detect with --all.")
