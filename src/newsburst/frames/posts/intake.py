"""Taking a story's new figures and denials into its frame."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from newsburst.frames.posts.claim import Claim
from newsburst.frames.posts.reports import MOST_REPORTS, Given, with_reports
from newsburst.frames.posts.tolls import casualties_of, history
from newsburst.frames.reading.figures import figures_of
from newsburst.frames.reading.relevance import is_elsewhere, is_of_kind
from newsburst.model.frame import TOLLS, Frame, Report, Span
from newsburst.text.sentences import sentence_around

Heard = tuple[int, str, int]
"""A source, and the kind and number of a figure that it gave. A vague one, or a denial, has 0."""

# One source speaks for this many: an unbacked figure or a denial counts only where no crowd drowns it.
CROWD = 15
SPANS_OF_A_LABEL = 3


class Intake(NamedTuple):
    heard: list[Heard]
    """The story's own list, which grows."""
    kind: str
    lang: str | None
    n_sources: int

    def counted(self, frame: Frame, claims: list[Claim]) -> Frame:
        given, denials = self._news_in(claims, frame)
        if not (given or denials or frame.casualties.unconfirmed or frame.disputed):
            return frame
        counts = [one for one in given if one.figure.count]
        reports = with_reports(frame.casualties.reports, counts)
        # A warning has no toll, until two sources back one.
        if frame.status == "expected" and not (history(reports, "dead") or history(reports, "injured")):
            self.heard.clear()
            return frame
        vague = {
            one.figure.kind: one
            for one in given
            if not one.figure.count and getattr(frame.casualties, one.figure.kind) is None
        }
        counting = [*labelled(frame, "CASUALTIES"), *map(Given.span, [*counts[-3:], *vague.values()])]
        denying = [claim.span(*sentence_around(claim.reading.passage, 0), "DENIAL") for claim in denials]
        spans = [span for span in frame.spans if span.label not in ("CASUALTIES", "DENIAL")]
        spans += [*counting[-SPANS_OF_A_LABEL:], *[*labelled(frame, "DENIAL"), *denying][:SPANS_OF_A_LABEL]]
        frame = replace(frame, spans=spans, status="reported", disputed="denial" in self._audible())
        return self.with_tolls(frame, reports, {kind: one.words() for kind, one in vague.items()})

    def with_tolls(self, frame: Frame, reports: list[Report], words: dict[str, str]) -> Frame:
        kinds = self._audible().intersection(TOLLS)
        vague = frame.casualties.vague | {kind: word for kind, word in words.items() if kind in kinds}
        return replace(frame, casualties=casualties_of(reports, kinds, vague))

    def _audible(self) -> set[str]:
        voices = Counter(kind for _, kind in {(source, kind) for source, kind, _ in self.heard})
        return {kind for kind, count in voices.items() if count * CROWD >= self.n_sources}

    def _news_in(self, claims: list[Claim], frame: Frame) -> tuple[list[Given], list[Claim]]:
        """The figures and denials that their sources have not given before."""
        given, denials, known = [], [], set(self.heard)
        for claim in claims:
            reading, statuses = claim.reading, claim.reading.statuses
            figures = figures_of(reading, self.lang) if statuses.reported + statuses.about > 0.5 else []
            said = {(claim.source, figure.kind, figure.count or 0): figure for figure in figures}
            keys = [(claim.source, "denial", 0)] if statuses.denied > 0.6 else list(said)
            new = [key for key in keys if key not in known]
            if new and is_of_kind(reading, self.kind) and not is_elsewhere(reading, frame.place):
                known.update(new)
                self.heard.extend(new)
                given += [Given(claim, said[key]) for key in new if key in said]
                denials += [claim for key in new if key not in said]
        del self.heard[:-MOST_REPORTS]
        return given, denials


def labelled(frame: Frame, label: str) -> list[Span]:
    return [span for span in frame.spans if span.label == label]
