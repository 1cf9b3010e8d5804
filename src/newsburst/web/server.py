"""Listening on an address."""

import logging
import re
import secrets
import socket
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.web.app import create_app
from newsburst.web.connections import Connections
from newsburst.web.guard import is_loopback

log = logging.getLogger("newsburst")


def serve(
    db: Path | str | None,
    host: str = "127.0.0.1",
    port: int = 8000,
    note: str | None = None,
    token: str | None = None,
) -> None:
    """Serve until interrupted. Off loopback, a token is made if none is given. `note` tops every view."""
    if token == "":
        raise UsageError("The token is empty; give --token or NEWSBURST_TOKEN a value, or leave both out.")
    if token is not None and not re.fullmatch(r"[\w.~-]+", token, re.ASCII):
        raise UsageError("A token may hold only letters, digits and . _ ~ -, so that it fits in a link.")
    with _listen(host, port) as listener, closing(Connections(db)) as connections:
        address, port = listener.getsockname()[:2]
        # A token that the user chose stays out of the log.
        link = "" if token is None else "?token=YOUR_TOKEN"
        if token is None and not is_loopback(address):
            token = secrets.token_urlsafe(24)
            link = f"?token={token}"
        name = socket.gethostname() if address in ("0.0.0.0", "::") else address if token is None else host
        app = create_app(connections, token, note)
        log.info(
            "Serving %s at http://%s:%d/%s",
            connections.path,
            f"[{name}]" if ":" in name else name,
            port,
            link,
        )
        config = uvicorn.Config(app, log_level="warning", access_log=False, lifespan="off", ws="none")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        cause = re.sub(r"^\[\w+ -?\d+\] | \(while .*", "", str(error))
        raise NewsburstError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from None
    # Otherwise a small answer waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
