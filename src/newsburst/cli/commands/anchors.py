import logging
from typing import Annotated

from typer import Argument, Option

from newsburst.cli import processing, writing
from newsburst.cli.steps import shown_steps


def anchors(
    dumps: Annotated[
        list[str], Argument(metavar="DUMP...", help="MediaWiki XML dumps or shards, a folder of them, or -.")
    ],
    output: writing.Table,
    disambiguation: Annotated[
        list[str] | None,
        Option(metavar="TEMPLATE", help="A further template that marks disambiguation pages. Repeatable."),
    ] = None,
    cluster: processing.Cluster = None,
) -> None:
    """Learn from Wikipedia which phrases name things, for `detect --anchors`."""
    from newsburst.background.table import describe
    from newsburst.pipeline.anchors import build_anchors
    from newsburst.sources.tally import counted

    with shown_steps() as progress:
        built = build_anchors(dumps, output, disambiguation or (), cluster, progress)
    log = logging.getLogger("newsburst")
    skipped = ", ".join(f"{reason}: {count:,}" for reason, count in built.skipped.most_common())
    log.info("Read %s%s.", counted(built.articles, "article"), skipped and f"; left out {skipped}")
    if built.articles > 10_000 and not built.skipped["disambiguation pages"]:
        log.warning("No disambiguation page was recognised; name this wiki's template with --disambiguation.")
    log.info("Wrote %s anchors to %s.", f"{built.anchors:,}", describe(output))
