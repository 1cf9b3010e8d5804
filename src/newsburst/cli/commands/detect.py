from pathlib import Path
from typing import Annotated

from typer import Option

from newsburst.cli import processing, reading, writing


def detect(
    posts: reading.Inputs,
    output: writing.Outputs = None,
    format: writing.Format = None,
    by: writing.By = "event",
    window: Annotated[str, Option(metavar="LENGTH", help="Such as 15m, 6h, 1d or 1w.")] = "1d",
    tz: reading.Tz = "UTC",
    since: Annotated[
        str | None,
        Option(
            metavar="TIME",
            help="Report from here on. Earlier posts still inform the stories.",
        ),
    ] = None,
    until: processing.Until = None,
    query: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Keep stories with these words. Repeat for either."),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="WORDS", help="Drop stories with these words. May be repeated.")
    ] = None,
    type: Annotated[
        list[str] | None,
        Option(metavar="TYPES", help="Keep disasters such as earthquake,flood; or natural, manmade or any."),
    ] = None,
    country: Annotated[
        list[str] | None, Option(metavar="CODES", help="Keep disasters in countries such as IN,BD or Peru.")
    ] = None,
    all: writing.All = False,
    lang: processing.Lang = None,
    only_lang: processing.OnlyLang = None,
    posts_out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write the input rows with event_id and story_id: .csv .tsv .jsonl .parquet."
        ),
    ] = None,
    db: writing.Database = None,
    preset: Annotated[
        str, Option(metavar="NAME", help="The method: default, or a paper's: duarte, twevent, fred.")
    ] = "default",
    frames: processing.Frames = True,
    anchors: processing.Anchors = None,
    background: Annotated[
        str | None, Option(metavar="PATH", help="What `newsburst background` made.")
    ] = None,
    filter: processing.Filter = None,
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
    """Find the events and stories in files of posts or news."""
    options = {name: value for name, value in locals().items() if name not in ("output", "format", "by")}
    from newsburst.cli.detecting import choose_outputs, run
    from newsburst.pipeline.api import plan

    names = ["standard input" if name == "-" else Path(name).resolve().name for name in posts]
    title = ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
    run(plan(**options), choose_outputs(output, format), by, title)
