"""Keeping a disaster's headline true to its frame: no overtaken toll, and no warning once it has struck."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec.structs import replace

from newsburst.detection.describe import evidence_of
from newsburst.detection.evidence import MOST_EVIDENCE, shortlists_of
from newsburst.detection.headlines.choice import rate
from newsburst.detection.scene import Scene
from newsburst.detection.sparse import rows_of
from newsburst.frames.posts.tolls import casualties_of, history
from newsburst.frames.reading.figures import Figure, figures_of
from newsburst.frames.reading.reader import Reading, read
from newsburst.frames.values.counts import vague_limit
from newsburst.kernels import Floats
from newsburst.model.event import Event
from newsburst.model.frame import Casualties, Frame

# The missing are found and the displaced go home, so only these show by their size that they are old.
RISING = ("dead", "injured")
# What a sentence is still worth if one later report has a higher toll, if it does not report the disaster,
# as a warning or an appeal does not, and if it leaves out the dead.
DOUBTED, UNREPORTED, TOLL_LEFT_OUT = 0.3, 0.4, 0.65
AT_ONCE, MOST_READ = 8, 200


def best_current(
    worth: Floats, text_of: Callable[[int], str], frame: Frame | None, lang: str | None
) -> int | None:
    """The sentence worth most in the light of the frame, if any is. Only those that can win are read."""
    if not (frame and frame.status == "reported"):
        return int(worth.argmax()) if worth.any() else None
    order, left = np.argsort(-worth, kind="stable"), np.zeros(len(worth))
    for first in range(0, min(len(order), MOST_READ), AT_ONCE):
        batch = order[first : first + AT_ONCE]
        if left.max() >= worth[batch[0]]:
            break
        readings = read(list(map(text_of, batch.tolist())))
        left[batch] = worth[batch] * [_fitness(reading, frame.casualties, lang) for reading in readings]
    return int(left.argmax()) if left.any() else None


def with_current_toll(event: Event, scene: Scene) -> Event:
    """Under another headline if its own posts have overtaken the toll in this one."""
    if not (event.frame and event.frame.casualties.reports):
        return event
    own = set(event.post_ids)
    tolls = casualties_of([report for report in event.frame.casualties.reports if report.post_id in own])
    if not tolls.reports or _is_current(event.headline, event.lang, tolls):
        return event
    window, ids = scene.window, scene.window.posts["id"]
    group = rows_of([np.flatnonzero(ids.is_in(event.post_ids).to_numpy())], len(ids))
    # The typical posts of a busy day may all be from before its last toll.
    latest = ids.is_in([report.post_id for report in tolls.reports[-AT_ONCE:]]).to_numpy()
    typical = shortlists_of(scene.words, scene.meanings.rarity, group, window.originals).columns
    shortlist = rows_of([np.union1d(typical, np.flatnonzero(latest))], len(ids))
    sentences, _, chances = rate(window, scene.meanings.word_vectors, shortlist)
    frame = replace(event.frame, casualties=tolls)
    best = best_current(chances, partial(sentences.text, window.tokens), frame, event.lang)
    if best is None:
        return event
    [post], (first, *others) = evidence_of(window, sentences.posts[[best]]), event.evidence
    evidence = event.evidence if post in event.evidence else [first, post, *others][:MOST_EVIDENCE]
    return replace(
        event, headline=sentences.text(window.tokens, best), headline_post_id=post.id, evidence=evidence
    )


def _fitness(reading: Reading, tolls: Casualties, lang: str | None) -> float:
    figures = figures_of(reading, lang)
    lacks_toll = tolls.dead and not any(one.kind == "dead" and one.count == tolls.dead for one in figures)
    return (
        _currency(reading, figures, tolls)
        * max(reading.statuses.reported, UNREPORTED)
        * (TOLL_LEFT_OUT if lacks_toll else 1)
    )


def _is_current(text: str, lang: str | None, tolls: Casualties) -> bool:
    [reading] = read([text])
    return _currency(reading, figures_of(reading, lang), tolls) == 1


def _currency(reading: Reading, figures: list[Figure], tolls: Casualties) -> float:
    return min((_standing(figure, reading, tolls) for figure in figures), default=1)


def _standing(figure: Figure, reading: Reading, tolls: Casualties) -> float:
    standing = getattr(tolls, figure.kind)
    if figure.kind not in RISING or figure.is_implied or standing is None:
        return 1
    if figure.count is None:
        return float(standing < vague_limit(reading.passage, figure.first))
    replaced = {report.count for report in history(tolls.reports, figure.kind)} - {standing}
    if figure.count < standing or figure.count in replaced:
        return 0
    counts = [report.count for report in tolls.reports if report.kind == figure.kind]
    return DOUBTED if counts and counts[-1] > figure.count and counts[-1] not in replaced else 1
