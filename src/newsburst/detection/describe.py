"""Turning a candidate into an event that a person can read."""

from hashlib import blake2b

import numpy as np

from newsburst.detection.evidence import centre_of, varied_posts
from newsburst.detection.headline import best_sentence, tidy, word_styles
from newsburst.detection.scene import Candidates, Scene, Verdicts
from newsburst.detection.sparse import distinct
from newsburst.detection.spelling import language_of, spellings
from newsburst.detection.window import SUB_WINDOWS, Window
from newsburst.kernels import Ints
from newsburst.model.event import Event, Evidence, Why
from newsburst.model.posts import moment

MOST_SEGMENTS = 10
# The headline and the evidence come from this many of an event's most typical posts.
SHORTLIST = 80
# A headline should say the few things that everyone says, rather than many.
FOCUS = np.float32(1.3)


def describe(
    scene: Scene, candidates: Candidates, verdicts: Verdicts, keep_rejected: bool
) -> dict[int, Event]:
    """By candidate: the kept from the best down, then the rejected if they are wanted."""
    window = scene.window
    order = sorted(
        range(len(candidates)), key=lambda c: (verdicts.reasons[c] is not None, -verdicts.scores[c])
    )
    order = order if keep_rejected else order[: verdicts.reasons.count(None)]
    if not order:
        return {}
    tokens, zone = window.tokens, window.start.tzinfo
    styles = word_styles(scene.cues[: len(window.is_content)])
    n_authors, n_texts = (
        distinct(candidates.posts, window.authors),
        distinct(candidates.posts, window.originals),
    )
    features = np.array(list(candidates.features.values())).round(6).T.tolist()
    has_authors = window.posts["author"].null_count() < len(window.posts)
    ids, authors, links = (window.posts[name] for name in ("id", "author", "link"))

    events = {}
    for rank, candidate in enumerate(order, 1):
        rows = candidates.posts.row(candidate)
        centre, typicality = centre_of(scene.words, candidates.weights, rows, window.originals)
        shortlist = rows[np.argsort(-typicality, kind="stable")[:SHORTLIST]]
        headline_row, start, end = best_sentence(
            tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends,
            window.phrases.at[0], centre**FOCUS, styles, shortlist, int(rows[len(rows) * 2 // 3]),
        )  # fmt: skip
        quoted = varied_posts(
            scene.words, centre, window.authors, window.originals, shortlist, rows[0], headline_row
        )
        post_ids = ids.gather(rows).to_list()
        evidence = [
            Evidence(ids[row], tokens.post(row), authors[row], moment(window.times[row], zone), links[row])
            for row in quoted.tolist()
        ]
        event_id = _event_id(window, candidates.segments.row(candidate), post_ids)
        segments = spellings(window, candidates.segments.row(candidate)[: 2 * MOST_SEGMENTS], rows)
        events[candidate] = Event(
            id=event_id,
            story_id=event_id,
            window_start=window.start,
            window_end=window.end,
            first_seen=evidence[0].time,
            rank=rank,
            score=round(float(verdicts.scores[candidate]), 4),
            kept=verdicts.reasons[candidate] is None,
            headline=tidy(tokens.post(headline_row, start, end)),
            headline_post_id=ids[int(headline_row)],
            segments=list(dict.fromkeys(segments))[:MOST_SEGMENTS],
            n_posts=len(rows),
            n_authors=int(n_authors[candidate]) if has_authors else 0,
            n_sources=int(min(n_authors[candidate], n_texts[candidate])),
            timeline=np.bincount(window.sub_windows[rows], minlength=SUB_WINDOWS).tolist(),
            lang=language_of(window, rows),
            post_ids=post_ids,
            evidence=evidence,
            why=Why(
                observed=int(candidates.observed[candidate]),
                expected=round(float(candidates.expected[candidate]), 2),
                features=dict(zip(candidates.features, features[candidate], strict=True)),
                rejected=verdicts.reasons[candidate],
            ),
        )
    return events


def _event_id(window: Window, segments: Ints, post_ids: list[str]) -> str:
    content = (
        f"{window.start.timestamp()} {window.end.timestamp()} {window.phrases.keys[segments[0]]} {post_ids}"
    )
    return blake2b(content.encode(), digest_size=8).hexdigest()
