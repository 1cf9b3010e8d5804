import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Option

from newsburst.cli import processing, reading


def watch(
    sources: Annotated[
        list[str],
        Argument(
            metavar="SOURCE...",
            help="bluesky, mastodon:SERVER, a feed's URL, an OPML list, a file to replay, or - for JSON.",
        ),
    ],
    db: Annotated[
        Path | None, Option(metavar="FILE", help="The database; by default the one in your data folder.")
    ] = None,
    notify: Annotated[
        list[str] | None,
        Option(
            metavar="URL",
            envvar="NEWSBURST_NOTIFY",
            help="Also send alerts here: an Apprise address or a webhook. May be repeated.",
        ),
    ] = None,
    format: Annotated[
        str | None, Option(metavar="NAME", help="What to print: text (on a terminal) or jsonl (elsewhere).")
    ] = None,
    threshold: Annotated[
        float, Option(metavar="SCORE", help="Alert only from this score up, of 0 to 1.")
    ] = 0,
    budget: Annotated[int, Option(metavar="N", help="The most alerts in any 24 hours.")] = 200,
    query: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Alert on stories with all these words. Repeat for either."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Not on stories with all these words. May be repeated."),
    ] = None,
    type: Annotated[
        list[str] | None,
        Option(
            metavar="TYPES", help="Alert on disasters such as earthquake,flood; or natural, manmade or any."
        ),
    ] = None,
    country: Annotated[
        list[str] | None,
        Option(metavar="CODES", help="Alert on disasters in countries such as IN,BD or Peru."),
    ] = None,
    window: Annotated[
        str | None,
        Option(metavar="LENGTH", help="The sliding window: 30m, or 6h when all sources are feeds."),
    ] = None,
    poll: Annotated[str, Option(metavar="LENGTH", help="How often to ask each feed.")] = "2m",
    retention: Annotated[
        str, Option(metavar="LENGTH", help="How long stories' raw posts and rejected candidates are kept.")
    ] = "7d",
    restart: Annotated[
        bool, Option("--restart", help="Forget where these sources left off. Stories and labels stay.")
    ] = False,
    tz: reading.Tz = "UTC",
    lang: processing.Lang = None,
    only_lang: processing.OnlyLang = None,
    frames: processing.Frames = True,
    anchors: processing.Anchors = None,
    background: Annotated[
        str | None, Option(metavar="PATH", help="What `newsburst background` made; spares the warm-up.")
    ] = None,
    filter: processing.Filter = None,
    time_column: reading.TimeColumn = None,
    text_column: reading.TextColumn = None,
    id_column: reading.IdColumn = None,
    author_column: reading.AuthorColumn = None,
    link_column: reading.LinkColumn = None,
    lang_column: reading.LangColumn = None,
    date_order: reading.DateOrder = None,
    encoding: reading.Encoding = None,
    include_private: reading.IncludePrivate = False,
) -> None:
    """Follow live sources, and alert on breaking stories."""
    options = {name: value for name, value in locals().items() if name != "format"}
    from newsburst.cli.progress import ProgressBar
    from newsburst.live.message import printer
    from newsburst.live.session import open_watch

    show = printer(sys.stdout.buffer, format)
    with open_watch(**options) as loop, _stopped_by_signals(loop.stop):
        with ProgressBar(lambda: (loop.status(), None)) as bar:
            loop.run(bar.hidden()(show))
        logging.getLogger("newsburst").info("%s", loop.summary())


@contextmanager
def _stopped_by_signals(stop: Event) -> Iterator[None]:
    """The first signal ends the run at a commit, and a second at once."""

    def restore() -> None:
        for number, handler in earlier.items():
            signal.signal(number, handler)

    def on_signal(*_: object) -> None:
        restore()
        stop.set()

    earlier = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        restore()
