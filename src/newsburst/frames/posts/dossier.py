"""A story's frame: the consensus of its claims."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import cached_property
from itertools import islice
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from newsburst.frames.homes import country_of_link, homes_of
from newsburst.frames.places.gazetteer import is_country
from newsburst.frames.posts.circumstances import agreed_place, agreed_reasons, agreed_time
from newsburst.frames.posts.claim import Claim, read_together
from newsburst.frames.posts.erasing import without_posts
from newsburst.frames.posts.intake import SPANS_OF_A_LABEL, Heard, Intake, labelled
from newsburst.frames.posts.nature import CALM, is_narrower, kind_of, status_of
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.frames.posts.reports import in_order
from newsburst.frames.posts.tallies import MarkCounts, marks_of, tally_of
from newsburst.frames.posts.voters import Item, seated
from newsburst.frames.reading.relevance import is_of_kind
from newsburst.frames.reading.scheme import TYPE_OF, class_of, kind_named
from newsburst.model.frame import Frame, Place, Span, is_current

# A storm may strike elsewhere than it was forecast to, so a frame without a toll stays open for longer.
SETTLES, SETTLES_WITHOUT_TOLL = timedelta(hours=12), timedelta(days=3)
GROWTH = 1.2


class Dossier(Struct, dict=True):
    panel: list[Claim] = []
    """The sources that vote."""
    n_polled: int = 0
    """How many of them the frame rests on. They are polled again when they have grown by a share."""
    n_sources: int = 0
    heard: list[Heard] = []
    lang: str | None = None
    frame: Frame | None = None
    kind: str | None = None
    """The reader's, which is finer than the frame's type."""
    quoted: dict[str, str | None] = {}
    """The author of each post that a span quotes for a figure or a denial."""

    @cached_property
    def tally(self) -> MarkCounts:
        polled = self.panel[: self.n_polled] if is_current(self.frame) else []
        return tally_of(marks_of([claim.reading for claim in polled]))

    def seats_for(self, sources: Sequence[Item], n_sources: int | None = None) -> list[Item]:
        """Counts new sources, or a sample of `n_sources`, and gives those that get a vote."""
        before, self.n_sources = self.n_sources, self.n_sources + (n_sources or len(sources))
        return seated(sources, before, self.n_sources)

    def read(
        self, voters: list[Claim], counting: Callable[[], list[Claim]], outlets: OutletCountries
    ) -> None:
        """Take in new voters and, if it is a disaster, the new claims that may give a toll or a denial."""
        was_current, is_settled = is_current(self.frame), bool(voters) and self._is_settled(voters[0])
        self.panel = self.panel + voters
        if voters and len(self.panel) >= GROWTH * self.n_polled:
            self.n_polled = len(self.panel)
            vars(self).pop("tally", None)
            read_together(self.panel)
            self.frame = self._agreed(is_settled, outlets)
        if self.frame and is_current(self.frame):
            claims = [*(voters if was_current else self.panel), *counting()]
            read_together(claims)
            self.frame = self._intake(self.frame).counted(self.frame, claims)
            authors, spans = self.quoted | {claim.id: claim.author for claim in claims}, self.frame.spans
            self.quoted = {span.post_id: authors[span.post_id] for span in spans if span.post_id in authors}

    def absorb(self, other: Self, outlets: OutletCountries) -> None:
        """Another story of the same happening."""
        self.lang, self.heard = self.lang or other.lang, self.heard + other.heard
        if (
            other.frame
            and other.frame.status == "reported"
            and self.frame
            and self.frame.status == "reported"
        ):
            ours, theirs = self.frame.casualties, other.frame.casualties
            reports = in_order([*ours.reports, *theirs.reports])
            self.frame = self._intake(self.frame).with_tolls(self.frame, reports, theirs.vague)
        elif other.frame and (not self.frame or other.frame.status == "reported"):
            self.frame, self.kind, self.quoted = other.frame, other.kind, other.quoted
        self.n_polled = 0
        self.read(self.seats_for(other.panel, other.n_sources) or other.panel[:1], list, outlets)

    def forget(self, post_ids: Collection[str], authors: Collection[str]) -> None:
        gone = {claim.id for claim in self.panel if claim.id in post_ids or claim.author in authors}
        if gone:
            self.panel = [claim for claim in self.panel if claim.id not in gone]
            self.n_polled -= len(gone)
            vars(self).pop("tally", None)
        gone.update(post_ids, (id for id, author in self.quoted.items() if author in authors))
        self.quoted = {id: author for id, author in self.quoted.items() if id not in gone}
        self.frame = self.frame and without_posts(self.frame, gone, authors)

    def _is_settled(self, newcomer: Claim) -> bool:
        """From then on, voters can fill in or narrow the type and the place, but not change them."""
        if not (self.frame and self.panel):
            return self.frame is not None
        age = newcomer.time - self.panel[min(len(self.panel) // 8, 10)].time
        return age >= (SETTLES if self.frame.casualties.reports else SETTLES_WITHOUT_TOLL)

    def _agreed(self, is_settled: bool, outlets: OutletCountries) -> Frame | None:
        panel, standing = self.panel, self.frame
        readings, known = [claim.reading for claim in panel], self._kind(standing) if standing else None
        status = status_of(readings, is_lenient=standing is not None)
        if standing and standing.status == "reported" and (is_settled or standing.casualties.reports):
            status = "reported"
        if status is None or (kind := kind_of(readings, known)) is None:
            return None
        kind = self.kind = known if known and is_settled and not is_narrower(kind, known) else kind
        frame = replace(standing or Frame("", ""), class_=class_of(kind), type=TYPE_OF[kind], status=status)

        on_topic = [
            claim for claim in panel if claim.reading.statuses.none < CALM and is_of_kind(claim.reading, kind)
        ]
        homes = homes_of(
            self.lang, [outlets.country_of(one.author) or country_of_link(one.link) for one in panel]
        )
        place, place_spans = agreed_place(
            on_topic, homes, max(min(1.5, len(on_topic) / 4), len(on_topic) / 12)
        )
        if frame.place and not _supersedes(place, frame.place, is_settled):
            place, place_spans = frame.place, labelled(frame, "PLACE")
        time, time_spans = frame.time, labelled(frame, "TIME")
        if not (time or is_settled):
            time, time_spans = agreed_time(on_topic, self.lang, place)
        reasons = agreed_reasons(on_topic)
        groups = _triggers(on_topic, kind), place_spans, time_spans, reasons
        spans = [span for own in groups for span in own[:SPANS_OF_A_LABEL]]
        spans += [*labelled(frame, "CASUALTIES"), *labelled(frame, "DENIAL")]
        return replace(
            frame, place=place, time=time, reason=reasons[0].text if reasons else None, spans=spans
        )

    def _kind(self, frame: Frame) -> str:
        return self.kind or kind_named(frame.class_, frame.type)

    def _intake(self, frame: Frame) -> Intake:
        return Intake(self.heard, self._kind(frame), self.lang, self.n_sources)


def _supersedes(place: Place | None, standing: Place, is_settled: bool) -> bool:
    if place is None or (is_country(place) and place.country == standing.country):
        return False
    return not is_settled or (is_country(standing) and place.country == standing.country)


def _triggers(on_topic: list[Claim], kind: str) -> list[Span]:
    named = (claim for claim in on_topic if claim.reading.kind == kind)
    found = ((claim, trigger) for claim in named if (trigger := claim.reading.likeliest("trigger")))
    return [
        claim.span(trigger.first, trigger.stop, class_of(kind), TYPE_OF[kind])
        for claim, trigger in islice(found, SPANS_OF_A_LABEL)
    ]
