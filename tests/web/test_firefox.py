"""The page and the report in Firefox, which Playwright cannot drive unpatched, over WebDriver BiDi."""

import json
import re
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.stories.made import step_around, write_report
from tests.web.pages import HUMAN_PAUSE, NEWS

UNTIL = """(async () => {
    const shown = () => [...document.querySelectorAll(%s)].map((node) => node.textContent).join(" | ");
    for (let turn = 0; turn < 1200 && shown() !== %s; turn++) await new Promise((go) => setTimeout(go, 50));
    return shown();
})()"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, script):
        done = self._call(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"].get("value")

    def type(self, keys):
        pause = {"type": "pause", "duration": HUMAN_PAUSE}
        presses = [
            [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}, pause] for key in keys
        ]
        actions = [action for press in presses for action in press]
        self._call(
            "input.performActions",
            context=self._tab,
            actions=[{"type": "key", "id": "k", "actions": actions}],
        )

    def expect(self, selector, text):
        assert self.run(UNTIL % (json.dumps(selector), json.dumps(text))) == text


@pytest.fixture
def firefox(tmp_path):
    if (program := shutil.which("firefox-esr")) is None:
        pytest.skip("install firefox-esr to run the page in Firefox")
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_searching_the_map_and_a_story(firefox, api, add, tmp_path):
    add(*NEWS)
    write_report(tmp_path / "report.html", step_around(NEWS))
    for address in (str(api.base_url), (tmp_path / "report.html").as_uri()):
        firefox.open(address)
        firefox.expect("h1", "Top stories")
        firefox.type("/Peru\ue007")
        firefox.expect(".hit mark", "Peru")
        firefox.run("document.querySelector('.tabs [href*=map]').click()")
        firefox.expect(".atlas .marker", "Arequipa")
        firefox.type("j\ue007")
        firefox.expect(".figures summary strong", "9")
