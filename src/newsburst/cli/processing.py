"""The options that say how and where posts are processed, for the commands that share them."""

from typing import Annotated

from typer import Option

Lang = Annotated[str | None, Option(metavar="CODE", help="The language of the posts; detected unless given.")]
OnlyLang = Annotated[
    list[str] | None,
    Option(metavar="CODES", help="Drop posts in languages other than these, such as en,hi."),
]
Until = Annotated[str | None, Option(metavar="TIME", help="Use only posts before this.")]
Frames = Annotated[bool, Option(help="Give disasters their type, place, time and casualties.")]
Anchors = Annotated[str | None, Option(metavar="PATH", help="What `newsburst anchors` made.")]
Filter = Annotated[str | None, Option(metavar="PATH", help="What `newsburst train filter` made.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
