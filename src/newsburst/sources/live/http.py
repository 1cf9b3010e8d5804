"""Requests whose failures are outages, told without the address, which may hold a token."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version

import httpx

from newsburst.sources.limits import MIB, RECORD_BYTES
from newsburst.sources.live.source import OutageError, RefusalError, http_error

USER_AGENT = f"newsburst/{version('newsburst')}"
TIMEOUT_SECONDS = 20

# Loading the certificates takes a while, and a list may hold hundreds of feeds.
_certificates = cache(httpx.create_ssl_context)


def cause_of(error: Exception) -> str:
    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return "the server did not answer in time"
    if isinstance(error, OSError | httpx.ConnectError):
        return f"cannot connect ({getattr(error, 'strerror', None) or error})"
    return f"the connection broke ({type(error).__name__})"


@contextmanager
def session(token: str | None = None) -> Iterator[httpx.Client]:
    """httpx takes the token off a request that is redirected to another server."""
    headers = {"User-Agent": USER_AGENT} | ({"Authorization": f"Bearer {token}"} if token else {})
    try:
        with httpx.Client(
            headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True, verify=_certificates()
        ) as client:
            yield client
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise OutageError(cause_of(error)) from None


def check(response: httpx.Response) -> None:
    if response.status_code >= 400:
        headers = response.headers
        raise http_error(response.status_code, headers.get("Retry-After") or headers.get("X-RateLimit-Reset"))


def body_of(response: httpx.Response) -> bytes:
    check(response)
    body, deadline = bytearray(), time.monotonic() + 3 * TIMEOUT_SECONDS
    for piece in response.iter_bytes():
        body += piece
        if len(body) > RECORD_BYTES:
            raise RefusalError(f"the answer is longer than the limit of {RECORD_BYTES // MIB} MiB")
        if time.monotonic() > deadline:
            raise OutageError("the server sends too slowly")
    return bytes(body)
