import pytest

from newsburst.store.labels import read_labels
from newsburst.web.app import MOST_BYTES
from tests.store.made import event


def test_without_a_token_the_host_must_be_loopback(api):
    for host in ("localhost", "localhost:9000", "127.0.0.1:1", "[::1]:8000", "[::1]"):
        assert api.get("/api/events", headers={"Host": host}).status_code == 200
    for host in ("news.example", "localhost.example:80", "127.0.0.1.example", "localhost:80@example", ""):
        assert api.get("/api/events", headers={"Host": host}).status_code == 403


def test_another_site_cannot_label(api, add, store):
    add(event("a"))
    for origin in ("https://news.example", "null", "http://127.0.0.1:1"):
        assert (
            api.put("/api/events/a/label", json={"news": True}, headers={"Origin": origin}).status_code == 403
        )
    assert read_labels(store) == []
    assert api.put(
        "/api/events/a/label", json={"news": True}, headers={"Origin": str(api.base_url)}
    ).is_success


def test_a_token_guards_every_path(start):
    api = start(token="s3cret")
    for path in (
        "/",
        "/api/events",
        "/api/status",
        "/feed.atom",
        "/openapi.json",
        "/?token=wrong",
        "/?token=é",
    ):
        assert api.get(path).status_code == 401
    assert (
        api.get("/api/events", headers={"Authorization": "Bearer s3cret", "Host": "desk"}).status_code == 200
    )
    assert "s3cret" not in api.get("/feed.atom?token=s3cret").raise_for_status().text
    entered = api.get("/?token=s3cret", follow_redirects=True)
    assert (entered.status_code, entered.url.query) == (200, b"")
    assert api.get("/api/events").status_code == 200


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_a_large_request_is_refused(api, send):
    body = b'{"text": "' + b"a" * MOST_BYTES + b'"}'
    answer = api.post("/api/extract", content=send(body), headers={"Content-Type": "application/json"})
    assert answer.status_code == 413
