"""Who may talk to the server.

Any web page that the user visits can send requests to loopback, or point its own name there. So without a
token the Host must be loopback's, and with or without one the Origin must be the server's own.
"""

import hashlib
import hmac
import secrets
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsburst.report.html import token_page

_NO_TOKEN = "Open the link that `newsburst serve` printed, or send its token as a Bearer."
_SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def feed_token(token: str) -> str:
    """A feed's address is handed to other programs and services, so it must not open the rest."""
    return hmac.new(token.encode(), b"feed", "sha256").hexdigest()[:32]


class Guard:
    def __init__(self, app: ASGIApp, token: str | None):
        self._app = app
        self._token = token
        # Browsers share a host's cookies among its ports, so each server needs a name of its own.
        self._cookie = "newsburst-" + hashlib.sha256((token or "").encode()).hexdigest()[:4]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFETY_HEADERS)
            await send(message)

        answer = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_safely)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        name, _, port = host.rpartition(":")
        if self._token is None and not is_loopback(name if port.isdecimal() else host):
            return _refusal(
                403, "Use localhost, or start the server with a token to reach it by another name."
            )
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return _refusal(403, "Requests from other sites are refused.")
        if self._token is None:
            return None
        in_link = request.query_params.get("token")
        scheme, _, in_header = request.headers.get("authorization", "").partition(" ")
        offered = (
            in_link,
            in_header if scheme.lower() == "bearer" else None,
            request.cookies.get(self._cookie),
        )
        path = request.scope["path"]
        opens_feed = path == "/feed.atom" and _is_same(in_link, feed_token(self._token))
        if not (opens_feed or any(_is_same(token, self._token) for token in offered)):
            refusal = (
                HTMLResponse(token_page(was_wrong=in_link is not None), 401)
                if path == "/"
                else _refusal(401, _NO_TOKEN)
            )
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        if in_link is not None and path == "/":
            # Out of the address bar, where it would be shared along with a story's link.
            home = RedirectResponse(".", 303)
            home.set_cookie(
                self._cookie, self._token, httponly=True, secure=request.scope["scheme"] == "https"
            )
            return home
        return None


def _is_same(offered: str | None, token: str) -> bool:
    return secrets.compare_digest((offered or "").encode(), token.encode())


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
