"""Where alerts are sent: a plain webhook, or a service that Apprise knows."""

import logging
import re
from abc import ABC, abstractmethod
from hashlib import scrypt
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

from newsburst.live.message import chat_message
from newsburst.model.errors import UsageError
from newsburst.model.event import Alert
from newsburst.sources.live.choice import is_web_address
from newsburst.sources.live.source import OutageError, seconds_until

if TYPE_CHECKING:
    from apprise import Apprise

# A target that has not answered may still have taken the alert, so giving up early would repeat it.
ANSWER_SECONDS = 30.0
MOST_REDIRECTS = 5


class RejectionError(Exception):
    """An answer that trying again would not change."""

    def __init__(self, status: int) -> None:
        self.is_about_the_alert = status in (400, 413, 422)
        remedy = "give the address that it redirects to" if status < 400 else "check the address"
        super().__init__(f"HTTP {status}" if self.is_about_the_alert else f"HTTP {status}; {remedy}")


class Target(ABC):
    def __init__(self, url: str, number: int, kind: str) -> None:
        self.name = f"--notify address {number} ({kind})"
        # The address may hold a password, so its digest has to be slow to guess at.
        self.key = scrypt(url.encode(errors="replace"), salt=b"newsburst", n=2**14, r=8, p=1, dklen=8).hex()

    @abstractmethod
    def send(self, alert: Alert) -> None:
        """Raises `OutageError` to be tried again, and `RejectionError` not to be."""


class Webhook(Target):
    def __init__(self, url: str, number: int) -> None:
        super().__init__(url, number, "JSON")
        self._url = url

    def send(self, alert: Alert) -> None:
        from newsburst.sources.live.http import session

        title, message = chat_message(alert)
        # The fields of Apprise's json://, so that one hook serves for both.
        body = {"version": "1.0", "title": title, "message": message, "attachments": [], "type": "info"}
        with session() as client:
            request = client.build_request("POST", self._url, json=body, timeout=ANSWER_SECONDS)
            for _ in range(MOST_REDIRECTS):
                response = client.send(request, stream=True, follow_redirects=False)
                response.close()
                # Any other redirect would go on as a GET, without the alert.
                if response.status_code not in (307, 308) or not response.next_request:
                    break
                request = response.next_request
        if not response.is_success:
            raise _failure(response.status_code, response.headers.get("Retry-After"))


class Service(Target):
    def __init__(self, url: str, number: int, apprise: "Apprise") -> None:
        self._apprise, plugin = apprise, apprise[0]
        super().__init__(url, number, str(plugin.service_name))
        chosen = parse_qs(url.partition("?")[2])
        if "rto" not in chosen:
            plugin.socket_read_timeout = ANSWER_SECONDS
        self._room = None if "overflow" in chosen else plugin.body_maxlen

    def send(self, alert: Alert) -> None:
        title, body = chat_message(alert, self._room)
        if not (result := self._apprise.notify(body, title, body_format="text")):
            # Apprise tells a status only in its log, among words that may quote a token.
            status = re.search(r"\berror=([345]\d\d)\b", " ".join(entry.message for entry in result.logs()))
            raise _failure(int(status[1])) if status else OutageError("Apprise could not send it")


def choose_target(url: str, number: int) -> Target:
    from apprise import Apprise, AppriseAsset

    # Apprise's messages quote addresses and answers, and so tokens.
    logging.getLogger("apprise").propagate = False
    # It also knows the web addresses of Slack's hooks and their like.
    if (apprise := Apprise(asset=AppriseAsset(http_redirects=False))).add(url):
        return Service(url, number, apprise)
    if is_web_address(url):
        return Webhook(url, number)
    raise UsageError(
        f"--notify address {number} is not one that Apprise knows; write it like "
        "slack://A/B/C, tgram://TOKEN/CHAT, mailto://USER:PASSWORD@HOST or https://HOST/PATH."
    )


def _failure(status: int, retry_after: str | None = None) -> OutageError | RejectionError:
    if status >= 500 or status in (408, 425, 429):
        return OutageError(f"HTTP {status}", seconds_until(retry_after))
    return RejectionError(status)
