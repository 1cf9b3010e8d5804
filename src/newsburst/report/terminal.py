"""Events or stories as a table for people. Events are printed window by window."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import BinaryIO

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.report.story_set import StorySet
from newsburst.report.summary import day_name, facts_line, life_line, short_day
from newsburst.report.widths import width, wrap
from newsburst.stories.telling.reach import spread
from newsburst.text.controls import printable

BOLD, DIM, YELLOW, CYAN = "1", "2", "33", "36"
BARS = "▁▂▃▄▅▆▇█"
WIDEST, ROOM_FOR_TREND, ROOM_FOR_SCORE, NARROWEST = 160, 96, 60, 24
SEGMENTS_SHOWN, TREND_POINTS = 6, 12


@dataclass(frozen=True)
class Screen:
    columns: int | None = None
    """None for a file or a pipe, where lines stay whole for `grep`."""
    colour: bool = False

    @classmethod
    def of(cls, out: BinaryIO) -> "Screen":
        if not out.isatty():
            return cls()
        columns = os.get_terminal_size(out.fileno()).columns or 80
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return cls(max(NARROWEST, min(columns, WIDEST)), not plain)

    def has(self, columns: int) -> bool:
        return self.columns is None or self.columns >= columns

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text

    def fit(self, text: str, indent: int, most: int) -> list[str]:
        text = " ".join(printable(text).split())
        if self.columns is None:
            return [text] if text else []
        return wrap(text, self.columns - indent, most)


def write_table(out: BinaryIO, windows: Iterable[Sequence[Event]], screen: Screen | None = None) -> None:
    screen = screen or Screen.of(out)
    titles = _figures(screen, "#", "Score", "Sources", "Trend")
    lines = [screen.paint(titles + "Event", DIM)]
    last_shown: dict[str, datetime] = {}
    for events in filter(None, windows):
        lines += _heading(screen, events[0].window_start, events[0].window_end)
        for event in events:
            lines += _rows(screen, event, len(titles), last_shown.get(event.story_id))
        last_shown |= {event.story_id: event.window_start for event in events if event.story_id}
        out.write(("\n".join(lines) + "\n").encode())
        out.flush()
        lines = [""]


def write_story_table(out: BinaryIO, story_set: StorySet, screen: Screen | None = None) -> None:
    screen = screen or Screen.of(out)
    titles = _figures(screen, "#", "Score", "Sources", "Trend")
    lines = [screen.paint(titles + "Story", DIM)] if story_set.stories else []
    for story in story_set.stories:
        trend = spread(story_set.times(story.id), story.volume[0].start, story.volume[-1].end, TREND_POINTS)
        lines += _entry(screen, story, life_line(story), trend, len(titles), BOLD)
    out.write("".join(f"{line}\n" for line in lines).encode())


def _heading(screen: Screen, start: datetime, end: datetime) -> list[str]:
    if start.time() == end.time() == time():
        days = dict.fromkeys([day_name(start), day_name(end - timedelta(days=1))])
        period = " – ".join(days)
    else:
        clock = "%H:%M:%S" if start.second or end.second else "%H:%M"
        end_day = f"{day_name(end)}, " if end - start >= timedelta(days=1) else ""
        period = f"{day_name(start)}, {start:{clock}} – {end_day}{end:{clock} %Z}"
    return [
        screen.paint(line, f"{BOLD};{CYAN}")
        + screen.paint((" " + "─" * ((screen.columns or 0) - width(line) - 1)).rstrip(), DIM)
        for line in screen.fit(period, 0, 3)
    ]


def _rows(screen: Screen, event: Event, indent: int, earlier: datetime | None) -> list[str]:
    notes = [f"rejected: {event.why.rejected or 'no reason given'}"] if not event.kept else []
    if earlier:
        is_today = earlier.date() == event.window_start.date()
        notes.append("continues from " + (f"{earlier:%H:%M}" if is_today else short_day(earlier)))
    details = "".join(f"({note}) " for note in notes) + " · ".join(event.segments[:SEGMENTS_SHOWN])
    return _entry(screen, event, details, event.timeline, indent, BOLD if event.kept else DIM)


def _entry(
    screen: Screen, item: Event | Story, details: str, trend: Sequence[int], indent: int, emphasis: str
) -> list[str]:
    texts = [
        screen.paint(line, style)
        for text, most, style in (
            (item.headline, 2 if screen.has(ROOM_FOR_TREND) else 4, emphasis),
            (facts_line(item), 4, YELLOW),
            (details, 1 if isinstance(item, Event) else 3, DIM),
        )
        for line in screen.fit(text, indent, most)
    ] or [""]
    figures = _figures(screen, str(item.rank), f"{item.score:.2f}", f"{item.n_sources:,}", _sparkline(trend))
    return [figures + texts[0], *(" " * indent + text for text in texts[1:])]


def _figures(screen: Screen, rank: str, score: str, sources: str, trend: str) -> str:
    figures = f"{rank:>3}  "
    if screen.has(ROOM_FOR_SCORE):
        figures += f"{score:>5}  {sources:>7}  "
    if screen.has(ROOM_FOR_TREND):
        figures += f"{trend:<{TREND_POINTS}}  "
    return figures


def _sparkline(counts: Sequence[int]) -> str:
    peak = max(counts, default=0) or 1
    return "".join([BARS[-(-count * (len(BARS) - 1) // peak)] for count in counts])
