"""What `newsburst.detect` returns."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from html import escape
from io import BytesIO
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self, TypeVar, overload

import polars as pl

from newsburst.model.event import Event
from newsburst.model.story import Story
from newsburst.pipeline.collector import Collector
from newsburst.pipeline.joining import with_labels
from newsburst.pipeline.targets import check_targets
from newsburst.report.columns import table_of
from newsburst.report.formats import Output
from newsburst.report.story_set import LazyStories, StorySet
from newsburst.report.summary import facts_line, life_line
from newsburst.report.terminal import Screen, write_story_table, write_table
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally, counted

SHOWN = 30
Item = TypeVar("Item", Event, Story)
Table = TypeVar("Table")


class Provenance(NamedTuple):
    """The run that results come from."""

    tally: Tally
    reading: ReadOptions
    inputs: Sequence[Path]
    collector: Collector


class Results(Sequence[Item]):
    """`tally` counts the rows read and skipped."""

    _kind: type[Item]

    def __init__(self, items: Iterable[Item], provenance: Provenance, is_whole: bool = True) -> None:
        self._items: list[Item] = list(items)
        self._provenance, self._is_whole = provenance, is_whole
        self.tally, self.tz = provenance.tally, provenance.reading.tz

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Item | Self:
        if isinstance(index, slice):
            return type(self)(self._items[index], self._provenance, is_whole=False)
        return self._items[index]

    def __eq__(self, other: object) -> bool:
        return self._items == list(other) if isinstance(other, Results | list) else NotImplemented

    def to_polars(self) -> pl.DataFrame:
        return table_of(self._kind, self._items, self.tz)

    def to_pandas(self) -> Any:
        """Built from Python values, because Polars' own conversion needs PyArrow."""
        import pandas as pd

        table = self.to_polars()
        counts = dict.fromkeys(("dead", "injured", "missing"), "Int64")
        return pd.DataFrame(table.to_dict(as_series=False)).astype(counts)

    def labelled(self, posts: Table) -> Table:
        """A copy of a pandas or Polars frame of the posts, with each row's `event_id` and `story_id`."""
        joined = self._provenance.collector.posts.filter(pl.col("story_id").is_in(self._story_ids()))
        labelled: Table = with_labels(posts, self._provenance.reading, joined, self._events())
        return labelled

    def write(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Save as the file's name says: .jsonl, .json, .csv, .parquet, .geojson, .html, .md or .txt."""
        output = Output.choose(Path(path).expanduser(), format)
        check_targets([output.path] if output.path else [], self._provenance.inputs)
        output.write(self._story_set() if output.needs_stories else self._content(), self.tz)

    def __repr__(self) -> str:
        self[:SHOWN]._print(table := BytesIO(), Screen(columns=100))
        return table.getvalue().decode() + self._footer()

    def _repr_html_(self) -> str:
        names = ("From" if self._kind is Story else "Window", "#", "Score", "Sources", self._kind.__name__)
        titles = "".join(f"<th>{title}</th>" for title in names)
        rows = "".join(map(_html_row, self._items[:SHOWN]))
        # The classes keep MathJax from typesetting the text between two dollar signs.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{titles}</tr></thead>'
            f"<tbody>{rows}</tbody></table><p>{self._footer()}</p>"
        )

    def _footer(self) -> str:
        count = counted(len(self), self._kind.__name__.lower())
        return f"The first {SHOWN} of {count}." if len(self) > SHOWN else f"{count}."

    @abstractmethod
    def _story_ids(self) -> list[str]: ...
    @abstractmethod
    def _events(self) -> list[Event]: ...
    @abstractmethod
    def _story_set(self) -> StorySet: ...
    @abstractmethod
    def _content(self) -> StorySet | Iterable[list[Event]]: ...
    @abstractmethod
    def _print(self, out: BinaryIO, screen: Screen) -> None: ...


class Stories(Results[Story]):
    """Stories by rank."""

    _kind = Story

    def _story_ids(self) -> list[str]:
        return [story.id for story in self._items]

    def _events(self) -> list[Event]:
        return [event for story in self._items for event in story.developments]

    def _story_set(self) -> StorySet:
        return self._provenance.collector.story_set(self._items)

    def _content(self) -> StorySet:
        return self._story_set()

    def _print(self, out: BinaryIO, screen: Screen) -> None:
        write_story_table(out, self._story_set(), screen)


class Events(Results[Event]):
    """Events in time order and, within a window, by rank."""

    _kind = Event

    @cached_property
    def stories(self) -> Stories:
        """The stories of these events, each of them whole. They are told on first use."""
        return Stories(map(self._provenance.collector.story, self._story_ids()), self._provenance)

    def _story_ids(self) -> list[str]:
        own = {event.story_id for event in self._items}
        return [id for id in self._provenance.collector.ranks if self._is_whole or id in own]

    def _events(self) -> list[Event]:
        return self._items

    def _story_set(self) -> StorySet:
        collector, rejected = self._provenance.collector, [event for event in self._items if not event.kept]
        return collector.story_set(LazyStories(self._story_ids(), collector.story), rejected)

    def _content(self) -> Iterator[list[Event]]:
        windows = groupby(self._items, lambda event: event.window_start.timestamp())
        return (list(events) for _, events in windows)

    def _print(self, out: BinaryIO, screen: Screen) -> None:
        write_table(out, self._content(), screen)


def _html_row(item: Event | Story) -> str:
    if isinstance(item, Story):
        start, details, rejection = item.first_seen, life_line(item), ""
    else:
        start, details = item.window_start, " · ".join(item.segments)
        rejection = "" if item.kept else f"Rejected: {item.why.rejected}"
    lines = (("b", item.headline), ("span", facts_line(item)), ("small", details), ("i", rejection))
    told = "<br>".join(f"<{tag}><bdi>{escape(text)}</bdi></{tag}>" for tag, text in lines if text)
    figures = (f"{start:%Y-%m-%d %H:%M}", item.rank, f"{item.score:.2f}", item.n_sources)
    cells = "".join(f'<td style="white-space:nowrap">{figure}</td>' for figure in figures)
    return f'<tr>{cells}<td style="text-align:left">{told}</td></tr>'
