import logging
from typing import Annotated

from typer import Option

from newsburst.cli import processing, reading, writing
from newsburst.cli.steps import shown_steps


def background(
    posts: reading.Inputs,
    output: writing.Table,
    extend: Annotated[
        bool, Option("--extend", help="Add to what the output holds. No post is counted twice.")
    ] = False,
    replace: Annotated[
        bool, Option("--replace", help="Start afresh, even if the output holds other days.")
    ] = False,
    window: Annotated[
        str | None, Option(metavar="LENGTH", help="The one that you detect with. Default: 1d.")
    ] = None,
    tz: Annotated[
        str | None,
        Option(metavar="ZONE", help="The zone of windows, and of times that name none. Default: UTC."),
    ] = None,
    since: Annotated[str | None, Option(metavar="TIME", help="Use only posts from here on.")] = None,
    until: processing.Until = None,
    lang: processing.Lang = None,
    only_lang: processing.OnlyLang = None,
    anchors: Annotated[
        str | None, Option(metavar="PATH", help="The anchors that you detect with, if any.")
    ] = None,
    cluster: processing.Cluster = None,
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
    """Learn from past posts what is usual, for `detect --background`."""
    options = dict(locals())
    from newsburst.background.table import describe
    from newsburst.pipeline.background import build_background
    from newsburst.sources.tally import counted

    with shown_steps() as progress:
        built = build_background(**options, progress=progress)
    log = logging.getLogger("newsburst")
    log.info("%s", built.tally.summary())
    held = counted(built.phrases, "phrase"), counted(built.posts, "post"), counted(built.windows, "window")
    log.info("%s holds %s from %s in %s.", describe(output), *held)
