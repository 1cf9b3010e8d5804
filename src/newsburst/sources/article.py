"""A text to extract frames from, with its labels where it has any."""

from datetime import datetime

from msgspec import Struct

from newsburst.model.frame import Frame, Span


class NewsArticle(Struct, frozen=True):
    id: str
    text: str
    time: datetime | None = None
    lang: str | None = None
    spans: list[Span] = []
    links: list[tuple[int, int]] = []
    """Positions in `spans`: an argument and its trigger, or two mentions of one event."""
    title: str | None = None
    link: str | None = None


class ExtractedArticle(Struct, frozen=True):
    article: NewsArticle
    lang: str | None
    spans: list[Span]
    """Whole space-separated words, as EDNIL wants them."""
    frames: list[Frame] | None
    """None where no model knows the language."""
