"""The options that `watch` and `Monitor` share."""

from dataclasses import dataclass
from datetime import timedelta
from os import fspath

from newsburst.live.rule import Rule
from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings, parse_duration
from newsburst.pipeline.api import Location, Words, language_code, selection_of
from newsburst.pipeline.selection import listed
from newsburst.sources.options import ReadOptions

SHORTEST_WINDOW = timedelta(minutes=1)


@dataclass(frozen=True)
class Plan:
    settings: Settings
    reading: ReadOptions
    rule: Rule
    retention: timedelta


def plan(
    *,
    window: str | timedelta = "30m",
    threshold: float = 0,
    budget: int = 200,
    query: Words | None = None,
    exclude: Words | None = None,
    type: Words | None = None,
    country: Words | None = None,
    retention: str | timedelta = "7d",
    tz: str = "UTC",
    lang: str | None = None,
    only_lang: Words | None = None,
    frames: bool = True,
    anchors: Location | None = None,
    background: Location | None = None,
    filter: Location | None = None,
    time_column: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    author_column: str | None = None,
    link_column: str | None = None,
    lang_column: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    include_private: bool = False,
) -> Plan:
    columns = (time_column, text_column, id_column, author_column, link_column, lang_column)
    reading = ReadOptions(*columns, tz, date_order, encoding, include_private)
    settings = Settings(
        window=parse_duration(window),
        tz=tz,
        lang=None if lang is None else language_code(lang),
        only_lang=tuple(map(language_code, listed(only_lang))),
        frames=frames,
        anchors=None if anchors is None else fspath(anchors),
        background=None if background is None else fspath(background),
        filter=None if filter is None else fspath(filter),
    )
    if settings.window < SHORTEST_WINDOW:
        raise UsageError("A sliding window cannot be shorter than 1m; try 30m.")
    selection = selection_of(query, exclude, type, country, frames)
    return Plan(settings, reading, Rule(threshold, selection, budget), parse_duration(retention))
