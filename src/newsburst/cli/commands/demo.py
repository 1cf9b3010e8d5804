import logging
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from newsburst.cli import writing

NOTE = "This stream is generated: the places are real, but none of these events happened."
NEXT = "Next: `{program} demo --serve` shows it as a page; `{program} detect FILE` reads your own."


def demo(
    serve: Annotated[bool, Option("--serve", help="Then show the stories as a web page.")] = False,
    port: Annotated[int, Option(min=0, max=65535, help="The page's port; 0 takes any free one.")] = 8000,
    output: writing.Outputs = None,
    format: writing.Format = None,
    by: writing.By = "event",
    all: writing.All = False,
    posts_out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the generated posts: .csv .tsv .jsonl .parquet.")
    ] = None,
    db: writing.Database = None,
    seed: Annotated[int, Option(min=0, help="Another number gives another stream.")] = 0,
) -> None:
    """Detect events in a generated stream, offline."""
    from tempfile import TemporaryDirectory

    from newsburst.cli.detecting import choose_outputs, run
    from newsburst.evaluation.generator import Stream
    from newsburst.pipeline.api import plan

    log = logging.getLogger("newsburst")
    outputs = choose_outputs(output, format)
    # Made-up stories never go to the user's own database unasked.
    with TemporaryDirectory(prefix="newsburst-") as scratch:
        db = db or (Path(scratch, "demo.db") if serve else None)
        job = plan(Stream(seed=seed).posts(), all=all, db=db, posts_out=posts_out)
        run(job, outputs, by, "Demo", NOTE)
        log.info(NOTE)
        if serve:
            from newsburst.web import server

            server.serve(db, port=port, note=NOTE)
        else:
            log.info(NEXT.format(program=_own_command()))


def _own_command() -> str:
    """How to start it again. After `make demo` it is not on the PATH."""
    started = sys.argv[0]
    if Path(started).name == "__main__.py":
        return f"{shlex.quote(sys.executable)} -m newsburst"
    return "newsburst" if shutil.which("newsburst") else shlex.quote(started)
