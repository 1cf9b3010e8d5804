"""The options that `detect`, `watch` and `Monitor` share."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta, tzinfo
from os import fspath

from newsburst.background.table import FileName
from newsburst.model.errors import UsageError
from newsburst.model.settings import Settings, parse_duration
from newsburst.pipeline.selection import Selection, listed
from newsburst.sources.options import ReadOptions
from newsburst.text.language import language_code

Words = str | Iterable[str]


@dataclass(frozen=True, kw_only=True)
class SharedOptions:
    """As the user wrote them. Each method checks the ones that it uses."""

    window: str | timedelta = "1d"
    tz: str | tzinfo = "UTC"
    lang: str | None = None
    only_lang: Words | None = None
    query: Words | None = None
    exclude: Words | None = None
    type: Words | None = None
    country: Words | None = None
    frames: bool = True
    anchors: FileName | None = None
    background: FileName | None = None
    filter: FileName | None = None
    time_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    author_column: str | None = None
    link_column: str | None = None
    lang_column: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    include_private: bool = False

    def reading(self) -> ReadOptions:
        return ReadOptions(
            time_column=self.time_column,
            text_column=self.text_column,
            id_column=self.id_column,
            author_column=self.author_column,
            link_column=self.link_column,
            lang_column=self.lang_column,
            tz=str(self.tz),
            date_order=self.date_order,
            encoding=self.encoding,
            include_private=self.include_private,
        )

    def settings(self) -> Settings:
        return Settings(
            window=parse_duration(self.window),
            tz=str(self.tz),
            lang=None if self.lang is None else _checked_language(self.lang),
            only_lang=tuple(map(_checked_language, listed(self.only_lang))),
            frames=self.frames,
            anchors=None if self.anchors is None else fspath(self.anchors),
            background=None if self.background is None else fspath(self.background),
            filter=None if self.filter is None else fspath(self.filter),
        )

    def selection(self) -> Selection:
        if (self.type or self.country) and not self.frames:
            raise UsageError("--type and --country select by frame; leave out --no-frames.")
        return Selection(self.query or (), self.exclude or (), self.type or (), self.country or ())


def _checked_language(code: str) -> str:
    primary = language_code(code) or ""
    if not (primary.isascii() and primary.isalpha() and len(primary) in (2, 3)):
        raise UsageError(f"{code!r} is not a language code; write it like en, hi or pt.")
    return primary
