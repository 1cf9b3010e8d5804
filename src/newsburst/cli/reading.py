"""The options of every command that reads posts. Each is named after its field of `ReadOptions`."""

from typing import Annotated

import typer

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
TimeColumn = Annotated[
    str | None, typer.Option("--time-column", metavar="NAME", help="The column that holds the time.")
]
TextColumn = Annotated[
    str | None, typer.Option("--text-column", metavar="NAME", help="The column that holds the text.")
]
IdColumn = Annotated[
    str | None, typer.Option("--id-column", metavar="NAME", help="The column that holds the id.")
]
AuthorColumn = Annotated[
    str | None, typer.Option("--author-column", metavar="NAME", help="The column that holds the author.")
]
LinkColumn = Annotated[
    str | None, typer.Option("--link-column", metavar="NAME", help="The column that holds the post's link.")
]
LangColumn = Annotated[
    str | None, typer.Option("--lang-column", metavar="NAME", help="The column that holds the language.")
]
Tz = Annotated[
    str, typer.Option("--tz", metavar="ZONE", help="The zone of windows, and of times that name none.")
]
DateOrder = Annotated[
    str | None, typer.Option("--date-order", metavar="dmy|mdy|ymd", help="How to read a date like 01/02/24.")
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The encoding of text files; detected unless given."),
]
IncludePrivate = Annotated[
    bool,
    typer.Option("--include-private", help="Also read personal chats and other posts that are not public."),
]
