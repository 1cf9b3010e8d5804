"""What the alerts on a story have said, and what is new enough for another."""

from datetime import datetime, timedelta
from typing import Self
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from newsburst.frames.posts.intake import labelled
from newsburst.model.event import Event, Evidence
from newsburst.model.frame import Frame, Report, figures_in

ALERTED_TOLLS = ("dead", "injured", "missing")
PAUSE_BEFORE_RISE, PAUSE_BEFORE_FALL = timedelta(minutes=5), timedelta(minutes=30)
# A count of the dead that moves by less than this share waits for so long.
SLIGHT, PAUSE_BEFORE_SLIGHT = 0.1, timedelta(hours=6)
# A major development has this share of the sources of the story's largest event, and no fewer than so many.
MAJOR_SHARE, MAJOR_SOURCES, PAUSE_BEFORE_DEVELOPMENT = 0.5, 4, timedelta(hours=1)
# It reads like news, unlike the appeals and condolences that follow every disaster.
MAJOR_NEWS = 0.6
LEADING, MOST_WORDS = 3, 300


class Announced(Struct, frozen=True):
    at: datetime
    tolls: list[tuple[str, int]]
    is_denied: bool = False
    words: list[int] = []
    """Hashes of the words that have led its events."""
    most_sources: int = 0

    def __or__(self, other: Self) -> Self:
        """What was said of either has been said."""
        return type(self)(
            max(self.at, other.at),
            list(dict.fromkeys(self.tolls + other.tolls)),
            self.is_denied or other.is_denied,
            list(dict.fromkeys(self.words + other.words))[-MOST_WORDS:],
            max(self.most_sources, other.most_sources),
        )

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(
            event.window_end,
            _tolls(event.frame),
            _is_denied(event.frame),
            _words(event.segments),
            event.n_sources,
        )

    def following(self, event: Event) -> Self:
        """An event that has begun by the last alert is what that alert told, however it grows."""
        told = replace(self.of(event), at=self.at, tolls=[], is_denied=False)
        return self | told if event.first_seen <= self.at else self

    def has_new_facts(self, frame: Frame | None, now: datetime) -> bool:
        return bool(frame and self._new_fact(frame, now))

    def update(self, event: Event) -> Event | None:
        """If it is worth one. A toll or a denial is headed by the sentence that gives it."""
        if event.frame and (quote := self._new_fact(event.frame, event.window_end)):
            return _headed(event, quote)
        return event if self._is_major(event) else None

    def _new_fact(self, frame: Frame, now: datetime) -> Evidence | None:
        if _is_denied(frame) and not self.is_denied:
            span = labelled(frame, "DENIAL")[-1]
            return Evidence(span.post_id or "", span.text, None, now, None)
        if report := self._new_toll(frame, now - self.at):
            text, time = report.quote or report.text, report.time or now
            return Evidence(report.post_id or "", text, report.source, time, report.link)
        return None

    def _is_major(self, event: Event) -> bool:
        """Whether the story breaks again, in new words."""
        leading = _words(event.segments[:LEADING])
        return (
            event.window_end - self.at >= PAUSE_BEFORE_DEVELOPMENT
            and event.why.features["news"] >= MAJOR_NEWS
            and event.n_sources >= max(MAJOR_SOURCES, MAJOR_SHARE * self.most_sources)
            and 2 * len(set(leading).intersection(self.words)) < len(leading)
        )

    def _new_toll(self, frame: Frame, pause: timedelta) -> Report | None:
        """Other dead, or twice as many injured or missing.

        One source's word is not enough, and old figures keep coming back.
        """
        for kind, count in _tolls(frame):
            earlier = [figure for said_kind, figure in self.tolls if said_kind == kind]
            if count in earlier or kind in frame.casualties.unconfirmed:
                continue
            highest = max(earlier, default=0)
            if kind != "dead":
                wait = PAUSE_BEFORE_RISE if count >= 2 * highest else timedelta.max
            elif earlier and abs(count - earlier[-1]) < SLIGHT * earlier[-1]:
                wait = PAUSE_BEFORE_SLIGHT
            else:
                wait = PAUSE_BEFORE_RISE if count > highest else PAUSE_BEFORE_FALL
            if pause >= wait:
                return [one for one in frame.casualties.reports if (one.kind, one.count) == (kind, count)][-1]
        return None


def _headed(event: Event, quote: Evidence) -> Event:
    is_quoted = any(post.id == quote.id for post in event.evidence)
    evidence = event.evidence if is_quoted else [*event.evidence, quote]
    return replace(event, headline=quote.text, headline_post_id=quote.id, evidence=evidence)


def _tolls(frame: Frame | None) -> list[tuple[str, int]]:
    return [(kind, count) for kind, count in figures_in(frame).items() if kind in ALERTED_TOLLS]


def _is_denied(frame: Frame | None) -> bool:
    """By two sources, since one may be misread."""
    return frame is not None and frame.disputed and len(labelled(frame, "DENIAL")) > 1


def _words(segments: list[str]) -> list[int]:
    return [crc32(word.encode()) for word in dict.fromkeys(" ".join(segments).casefold().split())]
