"""Stand-ins for Jetstream, Mastodon, feeds and webhooks: real servers, on loopback."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qs, parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

POSTS, PROFILES = "app.bsky.feed.post", "app.bsky.actor.profile"


def frame(post, version=1, operation="create", claimed=None):
    commit = {"operation": operation, "collection": POSTS, "rkey": post["id"], "rev": "r"}
    if operation != "delete":
        commit["record"] = {
            "$type": POSTS,
            "text": post["text"],
            "createdAt": (claimed or post["time"]).isoformat(),
        }
    return event("commit", post["author"], post["time"], commit, version)


def event(kind, author, time, body, version=1):
    did = f"did:plc:{author}"
    if version == 1:
        return json.dumps({"did": did, "time_us": round(time.timestamp() * 1e6), "kind": kind, kind: body})
    payload = {
        "$type": f"network.bsky.jetstream.subscribeEvents#{kind}",
        "seq": round(time.timestamp()),
        "did": did,
        "time": time.isoformat(),
    }
    return json.dumps({"$type": "message", "payload": payload | (body if kind == "commit" else {kind: body})})


def profile(author, time, *labels):
    record = {"labels": {"values": [{"val": label} for label in labels]}}
    commit = {"operation": "update", "collection": PROFILES, "rkey": "self", "record": record}
    return event("commit", author, time, commit)


def rss(*items, title="Wire"):
    """Each item is a dict of its elements, or a title and a date."""
    dated = ("guid", "title", "pubDate")
    items = [one if isinstance(one, dict) else dict(zip(dated, (one[0], *one), strict=True)) for one in items]
    fields = ("".join(f"<{name}>{value}</{name}>" for name, value in item.items()) for item in items)
    body = "".join(f"<item>{one}</item>" for one in fields)
    return f"<rss><channel><title>{title}</title>{body}</channel></rss>"


def _asked(target, headers):
    parts = urlsplit(target)
    return SimpleNamespace(
        target=target,
        path=parts.path,
        query=dict(parse_qsl(parts.query)),
        lists=parse_qs(parts.query),
        headers=headers,
    )


@contextmanager
def jetstream(*script):
    """One step for each connection: frames to send before dropping it, a function from the request to those,
    or a refusal as (status, headers, body). The last step's connection stays open."""
    requests = []

    def step():
        return script[min(len(requests), len(script)) - 1]

    def greet(connection, request):
        requests.append(_asked(request.path, request.headers))
        if isinstance(step(), tuple):
            status, headers, body = step()
            response = connection.respond(status, body)
            response.headers.update(headers)
            return response
        return None

    def send(connection):
        is_last = len(requests) >= len(script)
        with suppress(ConnectionClosed):
            for message in step()(requests[-1]) if callable(step()) else step():
                connection.send(message)
            if is_last:
                connection.recv()
            else:
                connection.ping().wait(10)
                connection.close_socket()

    with serve(send, "127.0.0.1", 0, process_request=greet, ping_interval=None, close_timeout=0.1) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(url=f"ws://127.0.0.1:{server.socket.getsockname()[1]}", requests=requests)


@contextmanager
def web(answer):
    """`answer(request)` gives (status, headers, body or its pieces), or None to hang up."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            request = _asked(self.path, self.headers)
            request.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            requests.append(request)
            if answered := answer(request):
                status, headers, body = answered
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    for piece in [body] if isinstance(body, str | bytes) else body:
                        self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", requests=requests)
        finally:
            server.shutdown()
