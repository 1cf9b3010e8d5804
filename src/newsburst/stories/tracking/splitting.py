"""Reading a candidate's type and place, and cutting it where its posts name different ones."""

import numpy as np

from newsburst.detection.evidence import centre_of
from newsburst.frames.posts.cues import may_alarm
from newsburst.frames.posts.dossier import SEATS, glance_at, is_alarming, spread
from newsburst.frames.posts.tallies import Tally, marks_of, sides_of, tally_of
from newsburst.kernels import Ints
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.groups import Part
from newsburst.stories.tracking.policy import Findings

LEADING_WORDS = 16


def parts_of(findings: Findings, candidate: int, rows: Ints, claims: Claims, may_cut: bool) -> list[Part]:
    """The cut is eager: whether two sides are different happenings is for the match to say."""
    sources = claims.sources(rows)
    if not (
        any(map(may_alarm, _leading_words(findings, rows))) and is_alarming(claims.of(glance_at(sources)))
    ):
        return [Part(candidate, rows, Tally())]
    read = spread(sources, SEATS)
    marks = marks_of(claims.of(read))
    sides = sides_of(marks) if may_cut else []
    if len(sides) < 2:
        return [Part(candidate, rows, tally_of(marks))]
    return [Part(candidate, np.array(read)[side], tally_of([marks[at] for at in side])) for side in sides]


def _leading_words(findings: Findings, rows: Ints) -> list[str]:
    window, wording = findings.scene.window, findings.wording
    centre = centre_of(wording.words, wording.rarity, rows, window.originals)[0]
    words = np.flatnonzero(centre)
    tokens = window.phrases.firsts[words[np.argsort(-centre[words], kind="stable")[:LEADING_WORDS]]]
    starts, ends = window.tokens.extents(tokens)
    return [
        str(window.tokens.text[start:end].data, "utf-8")
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
