"""An alert in words."""

import re
from collections.abc import Callable
from typing import BinaryIO, NamedTuple
from urllib.parse import quote

from newsburst.model.errors import UsageError
from newsburst.model.event import Alert
from newsburst.report.jsonl import json_line
from newsburst.report.summary import frame_line
from newsburst.report.terminal import BOLD, CYAN, DIM, SEGMENTS_SHOWN, YELLOW, Screen
from newsburst.text.controls import printable

# Chat services call people with @name, <!channel> or <@id>, and hide a link's address behind [words](...).
_DEFUSED = str.maketrans({"@": "＠", "<": "‹", ">": "›", "[": "(", "]": ")", "`": "'"})
_WEB_ADDRESS = re.compile(r"https?://\S{1,500}\Z")
LONGEST_TITLE, _LINE_BREAK = 250, len("\r\n")


class Parts(NamedTuple):
    kind: str
    headline: str
    frame: str
    figures: str
    link: str

    @classmethod
    def of(cls, alert: Alert) -> "Parts":
        event = alert.event
        links = [post.link for post in event.evidence if post.id == event.headline_post_id]
        since = f"{event.first_seen:%H:%M %Z}"
        return cls(
            "New" if alert.kind == "new" else "Update",
            event.headline,
            frame_line(event),
            " · ".join(
                [
                    f"{event.n_sources:,} sources since {since}, score {event.score:.2f}",
                    *event.segments[:SEGMENTS_SHOWN],
                ]
            ),
            next((link for link in links if link and _WEB_ADDRESS.match(link)), ""),
        )


def chat_message(alert: Alert, room: int | None = None) -> tuple[str, str]:
    """A title and a body in plain text, in which no post can call anyone. Both together fit in `room`."""
    parts = Parts.of(alert)
    kind, headline, frame, figures = (printable(text).translate(_DEFUSED) for text in parts[:-1])
    title, first = (frame, headline) if frame and alert.kind == "update" else (headline, frame)
    title, link = _shortened(f"{kind}: {title}", LONGEST_TITLE), quote(parts.link, safe=":/?#&=%+,;~")
    lines = [first, figures[:500], link]
    if room and _size(title, *lines) > room:
        # A link that is cut leads nowhere, so it stays whole or goes.
        link = link if len(link) <= room / 2 else ""
        left = room - _size(link) - 2 * _LINE_BREAK
        first = _shortened(first, max(left - len(title), left // 2))
        title, lines = _shortened(title, left - len(first)), [first, link]
    body = "\n".join(filter(None, lines))
    # No service takes a message without a body.
    return (title, body) if body else ("", title)


def _size(*lines: str) -> int:
    return sum(len(line) + _LINE_BREAK for line in lines if line)


def _shortened(text: str, most: int) -> str:
    """Cut between words where there are any, since half a number would be another number."""
    if len(text) <= most:
        return text
    whole_words = text[:most].rpartition(" ")[0]
    return (whole_words if len(whole_words) >= most / 2 else text[: most - 1].rstrip("0123456789,.")) + "…"


def terminal_lines(alert: Alert, screen: Screen) -> str:
    parts = Parts.of(alert)
    lead = f"{alert.at:%d %b %H:%M:%S}  {parts.kind:<6}  "
    texts = [(parts.headline, BOLD, 4), (parts.frame, YELLOW, 4), (parts.figures, DIM, 2)]
    lines = [
        screen.paint(line, style) for text, style, most in texts for line in screen.fit(text, len(lead), most)
    ]
    lines += [screen.paint(printable(parts.link), DIM)] if parts.link else []
    return screen.paint(lead, CYAN) + ("\n" + " " * len(lead)).join(lines) + "\n"


def printer(out: BinaryIO, format: str | None) -> Callable[[Alert], None]:
    if format not in (None, "text", "table", "jsonl"):
        raise UsageError(f"There is no format {format!r} for alerts; choose text or jsonl.")
    is_text = format != "jsonl" if format else out.isatty()

    def show(alert: Alert) -> None:
        out.write(terminal_lines(alert, Screen.of(out)).encode() if is_text else json_line(alert))
        out.flush()

    return show
