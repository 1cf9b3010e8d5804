"""A story's frame: the consensus of its claims."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import cached_property
from math import ceil, exp, log
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from newsburst.frames.posts.circumstances import agreed_place, agreed_reasons, agreed_time
from newsburst.frames.posts.claim import Claim
from newsburst.frames.posts.cues import has_cue
from newsburst.frames.posts.reports import Heard, reports_of
from newsburst.frames.posts.subtype import Subtype, is_narrower, subtype_named, subtype_of, worth_reading
from newsburst.frames.posts.tallies import Tally, marks_of, tally_of
from newsburst.frames.posts.tolls import casualties_of
from newsburst.frames.values.casualties import figures_in, mentions_casualties
from newsburst.frames.values.places.gazetteer import is_country
from newsburst.model.frame import Frame, Place, Span

Item = TypeVar("Item")

GLANCE, LONG_GLANCE, SEATS = 6, 18, 32
"""Sources read to rule a disaster out, and the first sources of a story, which all have a vote."""
# A storm may strike elsewhere than it was forecast to, so a frame without a toll stays open for longer.
SETTLES, SETTLES_WITHOUT_TOLL = timedelta(hours=12), timedelta(days=3)
GROWTH = 1.2
_SPANS_OF_A_LABEL = 3


class Dossier(Struct, dict=True):
    panel: list[Claim] = []
    """The sources that vote: the first SEATS, then ever fewer, as early reports matter most."""
    n_polled: int = 0
    """How many of them the frame rests on. They are polled again when they have grown by a share."""
    n_sources: int = 0
    heard: list[Heard] = []
    lang: str | None = None
    frame: Frame | None = None

    @cached_property
    def tally(self) -> Tally:
        polled = self.panel[: self.n_polled]
        return tally_of(marks_of(polled) if self.frame else [])

    def seats_for(self, sources: Sequence[Item], n_sources: int | None = None) -> list[Item]:
        """Counts new sources, or a sample of `n_sources`, and gives those that get a vote."""
        before, self.n_sources = self.n_sources, self.n_sources + (n_sources or len(sources))
        if self.n_sources == before:
            return []
        ordinals = (
            seat if seat < SEATS else SEATS * exp(seat / SEATS - 1)
            for seat in range(_seats(before), _seats(self.n_sources))
        )
        places = (int((ordinal - before) * len(sources) / (self.n_sources - before)) for ordinal in ordinals)
        return [sources[place] for place in dict.fromkeys(places) if 0 <= place < len(sources)]

    def read(self, voters: list[Claim], counting: Callable[[], list[Claim]]) -> None:
        """Take in new voters and, if it is a disaster, the new claims that may give a toll."""
        standing, is_settled = self.frame, bool(voters) and self._is_settled(voters[0])
        self.panel = self.panel + voters
        if voters and len(self.panel) >= GROWTH * self.n_polled:
            self.n_polled = len(self.panel)
            vars(self).pop("tally", None)
            self.frame = self._agreed(is_settled)
        if self.frame:
            self._count(self.frame, counting() if standing else [*self.panel, *counting()])

    def absorb(self, other: Self) -> None:
        """Another story of the same happening."""
        self.lang, self.heard = self.lang or other.lang, self.heard + other.heard
        if self.frame and other.frame:
            reports = [*self.frame.casualties.reports, *other.frame.casualties.reports]
            reports.sort(key=lambda report: report.time.timestamp() if report.time else 0)
            self.frame = replace(self.frame, casualties=casualties_of(reports))
        self.frame, self.n_polled = self.frame or other.frame, 0
        self.read(self.seats_for(other.panel, other.n_sources) or other.panel[:1], list)

    def forget(self, post_ids: Collection[str], authors: Collection[str]) -> None:
        gone = {claim.id for claim in self.panel if claim.id in post_ids or claim.author in authors}
        if gone:
            self.panel, self.n_polled = (
                [claim for claim in self.panel if claim.id not in gone],
                self.n_polled - len(gone),
            )
            vars(self).pop("tally", None)
        self.frame = self.frame and without_posts(self.frame, gone.union(post_ids), authors)

    def _is_settled(self, newcomer: Claim) -> bool:
        """From then on, voters can fill in or narrow the type and the place, but not change them."""
        if not (self.frame and self.panel):
            return self.frame is not None
        age = newcomer.time - self.panel[min(len(self.panel) // 8, 10)].time
        return age >= (SETTLES if self.frame.casualties.reports else SETTLES_WITHOUT_TOLL)

    def _agreed(self, is_settled: bool) -> Frame | None:
        panel, standing = self.panel, self.frame
        subtype = subtype_of([claim.signs for claim in panel], standing.type if standing else None)
        if standing and (
            is_settled and not is_narrower(subtype.type, standing.type)
            if subtype
            else is_settled or standing.casualties.reports
        ):
            subtype = subtype_named(standing.class_, standing.type)
        if not subtype:
            return None
        standing = standing or Frame(subtype.class_, subtype.type)
        place, place_spans = agreed_place(panel, self.lang, max(min(1.5, len(panel) / 3), len(panel) / 12))
        if standing.place and not _supersedes(place, standing.place, is_settled):
            place, place_spans = standing.place, _labelled(standing, "PLACE")
        on_topic = [
            claim
            for claim in panel
            if any(cue.weight and cue.kind in subtype.kinds for cue in claim.signs.cues)
        ]
        time, time_spans = standing.time, _labelled(standing, "TIME")
        if not (time or is_settled):
            time, time_spans = agreed_time(on_topic, self.lang, place)
        reasons = agreed_reasons(on_topic, self.lang)
        groups = (
            _triggers(on_topic, subtype),
            place_spans,
            time_spans,
            reasons,
            _labelled(standing, "CASUALTIES"),
        )
        return Frame(
            subtype.class_,
            subtype.type,
            place,
            time,
            standing.casualties,
            reasons[0].text if reasons else None,
            [span for spans in groups for span in spans[:_SPANS_OF_A_LABEL]],
        )

    def _count(self, frame: Frame, claims: list[Claim]) -> None:
        subtype, earlier = subtype_named(frame.class_, frame.type), frame.casualties.reports
        in_order = sorted({claim.id: claim for claim in claims}.values(), key=lambda claim: claim.time)
        reports, spans = reports_of(in_order, subtype, frame.place, self.lang, earlier, self.heard)
        if spans:
            others = [span for span in frame.spans if span.label != "CASUALTIES"]
            latest = [*spans[::-1], *_labelled(frame, "CASUALTIES")][:_SPANS_OF_A_LABEL]
            self.frame = replace(frame, casualties=casualties_of(reports), spans=others + latest)


def glance_at(sources: Sequence[Item]) -> list[Item]:
    """A large event is full of comment, so more of it is seen."""
    return spread(sources, min(max(GLANCE, len(sources) // 4), LONG_GLANCE))


def is_alarming(glance: Sequence[Claim]) -> bool:
    """Whether a few sources leave it open that they tell of a disaster."""
    least = max(min(len(glance), 2), len(glance) / 6, 1)
    if sum(has_cue(claim.text) for claim in glance) >= least:
        return worth_reading([claim.signs for claim in glance])
    counting = [claim for claim in glance if mentions_casualties(claim.text)]
    return len(counting) >= least and sum(bool(figures_in(one.words, None)) for one in counting) >= max(
        least, len(glance) / 3
    )


def without_posts(frame: Frame, post_ids: Collection[str], authors: Collection[str] = ()) -> Frame:
    """The frame without the words and figures of deleted posts and accounts."""
    reports = frame.casualties.reports
    gone = {*post_ids, *(report.post_id for report in reports if report.source in authors)}
    spans = [span for span in frame.spans if span.post_id not in gone]
    quoted = {(span.label, span.text) for span in spans}
    place, time, left = frame.place, frame.time, [report for report in reports if report.post_id not in gone]
    if len(spans) == len(frame.spans) and len(left) == len(reports):
        return frame
    if place and ("PLACE", place.text) not in quoted:
        place = replace(place, text=place.name or "")
    if time and ("TIME", time.text) not in quoted:
        time = replace(time, text=time.iso or "")
    return replace(
        frame,
        place=place,
        time=time,
        casualties=casualties_of(left),
        reason=frame.reason if ("REASON", frame.reason) in quoted else None,
        spans=spans,
    )


def spread(items: Sequence[Item], most: int) -> list[Item]:
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]


def _seats(n_sources: int) -> int:
    return n_sources if n_sources <= SEATS else ceil(SEATS * (1 + log(n_sources / SEATS)))


def _supersedes(place: Place | None, standing: Place, is_settled: bool) -> bool:
    if place is None or (is_country(place) and place.country == standing.country):
        return False
    return not is_settled or (is_country(standing) and place.country == standing.country)


def _labelled(frame: Frame, label: str) -> list[Span]:
    return [span for span in frame.spans if span.label == label]


def _triggers(on_topic: list[Claim], subtype: Subtype) -> list[Span]:
    return [
        claim.span(cue.first, cue.stop, subtype.class_, subtype.type)
        for claim in on_topic[:_SPANS_OF_A_LABEL]
        for cue in [cue for cue in claim.signs.cues if cue.weight and cue.kind in subtype.kinds][:1]
    ]
