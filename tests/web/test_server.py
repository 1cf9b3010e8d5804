import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.store.made import event


@contextmanager
def served(*arguments):
    command = [sys.executable, "-m", "newsburst", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield httpx.URL(re.search(r"http://\S+", server.stderr.readline())[0])
        finally:
            server.send_signal(signal.SIGINT)
        assert server.stderr.read() == ""
    assert server.returncode == 0


def test_it_serves_on_loopback_until_interrupted(store, add):
    add(event("a"))
    with served("--db", store.path) as link:
        assert link.host == "127.0.0.1"
        assert (
            httpx.get(link.join("api/events"), trust_env=False, timeout=60).json()["events"][0]["id"] == "a"
        )


def test_any_other_address_gets_a_token(store):
    with (
        served("--db", store.path, "--host", "0.0.0.0") as link,
        httpx.Client(trust_env=False, timeout=60) as client,
    ):
        local = link.copy_with(host="127.0.0.1")
        assert client.get(local.join("api/events")).status_code == 401
        assert client.get(local, follow_redirects=True).status_code == 200


def test_a_busy_port_is_explained(newsburst, store):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = newsburst("serve", "--db", store.path, "--port", busy.getsockname()[1])
    assert result.code == 1
    assert "already in use. Choose another --host or --port" in result.err


def test_an_empty_token_is_refused(newsburst, store, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    assert newsburst("serve", "--db", store.path, "--token", "").code == 2
    monkeypatch.setenv("NEWSBURST_TOKEN", "")
    result = newsburst("serve", "--db", store.path, "--port", 0)
    assert result.code == 2 and "NEWSBURST_TOKEN" in result.err


@pytest.mark.parametrize(
    "command", ["serve --port 0", "label", "evaluate labels", "train filter -o mine.npz"]
)
def test_a_command_that_reads_a_database_names_a_missing_one(newsburst, tmp_path, monkeypatch, command):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    result = newsburst(*command.split(), "--db", "typo.db")
    assert result.code == 1 and "no database at typo.db" in result.err
    assert list(tmp_path.iterdir()) == []
