"""What `newsburst.detect` returns."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, overload

import polars as pl

from newsburst.model.event import Event
from newsburst.pipeline.targets import check_targets
from newsburst.report.columns import events_table
from newsburst.report.formats import Output
from newsburst.report.summary import frame_line
from newsburst.report.terminal import Screen, write_table
from newsburst.sources.tally import Tally, counted

SHOWN = 30


class Events(Sequence[Event]):
    """Events in time order and, within a window, by rank. `tally` counts the rows read and skipped."""

    def __init__(self, events: Iterable[Event], tally: Tally, tz: str, inputs: Sequence[Path] = ()) -> None:
        self._events = list(events)
        self._inputs = [path.resolve() for path in inputs]
        self.tally = tally
        self.tz = tz

    def __len__(self) -> int:
        return len(self._events)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> "Events": ...
    def __getitem__(self, index: int | slice) -> "Event | Events":
        if isinstance(index, slice):
            return Events(self._events[index], self.tally, self.tz, self._inputs)
        return self._events[index]

    def __eq__(self, other: object) -> bool:
        return self._events == list(other) if isinstance(other, Events | list) else NotImplemented

    def to_polars(self) -> pl.DataFrame:
        return events_table(self._events, self.tz)

    def to_pandas(self) -> Any:
        """Built from Python values, because Polars' own conversion needs PyArrow."""
        import pandas as pd

        table = self.to_polars()
        counts = dict.fromkeys(("dead", "injured", "missing"), "Int64")
        return pd.DataFrame(table.to_dict(as_series=False)).astype(counts)

    def write(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Save as the file's name says: .jsonl, .json, .csv, .parquet, .geojson, .html or .txt."""
        output = Output.choose(Path(path).expanduser(), format)
        check_targets([output.path] if output.path else [], self._inputs)
        output.write(_by_window(self._events), self.tz)

    def __repr__(self) -> str:
        write_table(table := BytesIO(), _by_window(self._events[:SHOWN]), Screen(columns=100))
        return table.getvalue().decode() + self._footer()

    def _repr_html_(self) -> str:
        titles = "".join(f"<th>{title}</th>" for title in ("Window", "#", "Score", "Sources", "Event"))
        rows = "".join(map(_html_row, self._events[:SHOWN]))
        # The classes keep MathJax from typesetting the text between two dollar signs.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{titles}</tr></thead>'
            f"<tbody>{rows}</tbody></table><p>{self._footer()}</p>"
        )

    def _footer(self) -> str:
        if len(self) > SHOWN:
            return f"The first {SHOWN} of {len(self):,} events."
        return f"{counted(len(self), 'event')}."


def _by_window(events: Iterable[Event]) -> Iterator[list[Event]]:
    return (list(group) for _, group in groupby(events, lambda event: event.window_start.timestamp()))


def _html_row(event: Event) -> str:
    rejection = "" if event.kept else f"Rejected: {event.why.rejected}"
    lines = (("b", event.headline), ("span", frame_line(event)), ("small", " · ".join(event.segments)))
    told = "<br>".join(
        f"<{tag}><bdi>{escape(text)}</bdi></{tag}>" for tag, text in (*lines, ("i", rejection)) if text
    )
    figures = (f"{event.window_start:%Y-%m-%d %H:%M}", event.rank, f"{event.score:.2f}", event.n_sources)
    cells = "".join(f'<td style="white-space:nowrap">{figure}</td>' for figure in figures)
    return f'<tr>{cells}<td style="text-align:left">{told}</td></tr>'
