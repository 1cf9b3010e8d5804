"""The `newsburst` program: its commands, and how it reports trouble."""

import atexit
import gc
import io
import logging
import os
import sys
import threading
from contextlib import suppress

import typer

from newsburst.cli.closed import stand_in_for_closed_streams
from newsburst.cli.commands.anchors import anchors
from newsburst.cli.commands.background import background
from newsburst.cli.commands.demo import demo
from newsburst.cli.commands.detect import detect
from newsburst.cli.commands.evaluate_events import evaluate_events
from newsburst.cli.commands.evaluate_frames import evaluate_frames
from newsburst.cli.commands.evaluate_labels import evaluate_labels
from newsburst.cli.commands.extract import extract
from newsburst.cli.commands.inspect import inspect
from newsburst.cli.commands.label import label
from newsburst.cli.commands.serve import serve
from newsburst.cli.commands.train_filter import train_filter
from newsburst.cli.commands.train_tagger import train_tagger
from newsburst.cli.commands.watch import watch
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.text.controls import printable

INTERRUPTED = 130

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)
for command in (demo, detect, inspect, extract, watch, serve, background, anchors, label):
    app.command()(command)

train = typer.Typer(help="Train a filter or a tagger on your own labels.", no_args_is_help=True)
train.command("filter")(train_filter)
train.command("tagger")(train_tagger)
app.add_typer(train, name="train")

evaluate = typer.Typer(help="Measure events or frames against labels.", no_args_is_help=True)
evaluate.command("events")(evaluate_events)
evaluate.command("labels")(evaluate_labels)
evaluate.command("frames")(evaluate_frames)
app.add_typer(evaluate, name="evaluate")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("newsburst", version("newsburst"))
        raise typer.Exit


@app.callback()
def _program(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, help="Show the version and exit."
    ),
) -> None:
    """Find what happened in social posts and news."""


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up on each call, because a progress bar redirects the stream while it runs.
        print(printable(record.getMessage()), file=sys.stderr)


def main() -> None:
    stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal's code page may lack a post's letters.
    # Runs make many objects and hardly any cycles; the default sweeps the libraries' objects again and again.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python would sweep them all once more on its way out.
    log = logging.getLogger("newsburst")
    log.handlers = [_Notices()]
    log.setLevel(logging.INFO)
    try:
        app(prog_name="newsburst")
    except (NewsburstError, OSError) as error:
        log.error("Error: %s", error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except SystemExit as ending:
        if ending.code != INTERRUPTED:
            raise
    _end_interrupted()


def _end_interrupted() -> None:
    """Python would wait for the threads that are still at work."""
    if sum(not thread.daemon for thread in threading.enumerate()) > 1:
        gc.collect()  # Unfinished generators remove their scratch files.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(INTERRUPTED)
    sys.exit(INTERRUPTED)
