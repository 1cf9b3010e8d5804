import os
from typing import Annotated

from typer import Option

from newsburst.cli.commands.label import Db


def serve(
    db: Db = None,
    host: Annotated[str, Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        Option(
            envvar="NEWSBURST_TOKEN", help="Asked of every visitor. Off loopback, one is made if not given."
        ),
    ] = None,
) -> None:
    """Show the stored stories as a web page and an HTTP API."""
    from newsburst.web import server

    # Typer takes an empty variable for one that is not set, which would leave the server open.
    server.serve(db, host, port, token=os.environ.get("NEWSBURST_TOKEN") if token is None else token)
