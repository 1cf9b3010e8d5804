"""The `newsburst` program: its commands, and how it reports trouble."""

import logging
import pkgutil
import sys
from importlib import import_module

import typer

from newsburst.cli import commands
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.text.controls import printable

app = typer.Typer(
    help="Find what happened in social posts and news.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
groups = {
    "train": typer.Typer(help="Train a filter or a tagger on your own labels.", no_args_is_help=True),
    "evaluate": typer.Typer(help="Measure events or frames against labels.", no_args_is_help=True),
}
for name, group in groups.items():
    app.add_typer(group, name=name)
for module in pkgutil.iter_modules(commands.__path__):
    prefix, _, name = module.name.rpartition("_")
    try:
        groups.get(prefix, app).command(name)(
            getattr(import_module(f"{commands.__name__}.{module.name}"), module.name)
        )
    except ImportError as error:
        print(error, file=sys.stderr)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up on each call, because a progress bar redirects the stream while it runs.
        print(printable(record.getMessage()), file=sys.stderr)


def main() -> None:
    log = logging.getLogger("newsburst")
    log.handlers = [_Notices()]
    log.setLevel(logging.INFO)
    try:
        app(prog_name="newsburst")
    except (NewsburstError, OSError) as error:
        log.error("Error: %s", error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
