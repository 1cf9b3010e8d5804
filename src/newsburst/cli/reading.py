"""The options of every command that reads posts. Each is named after its field of `ReadOptions`."""

from typing import Annotated

from typer import Argument, Option

Inputs = Annotated[list[str], Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")]
TimeColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the time.")]
TextColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the text.")]
IdColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the id.")]
AuthorColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the author.")]
LinkColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the post's link.")]
LangColumn = Annotated[str | None, Option(metavar="NAME", help="The column that holds the language.")]
Tz = Annotated[str, Option(metavar="ZONE", help="The zone of windows, and of times that name none.")]
DateOrder = Annotated[str | None, Option(metavar="dmy|mdy|ymd", help="How to read a date like 01/02/24.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of text files; detected unless given.")
]
IncludePrivate = Annotated[
    bool,
    Option("--include-private", help="Also read personal chats and other posts that are not public."),
]
