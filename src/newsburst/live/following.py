"""Keeping a breaking story in one piece while its words change."""

from collections.abc import Sequence
from dataclasses import replace as changed
from math import hypot

import numpy as np
from msgspec.structs import replace

from newsburst.detection.describe import MOST_SEGMENTS, Finding
from newsburst.detection.window import Window

KEY_WORDS = 32
LEAST_AFFINITY = 0.25


def word_shares(window: Window, finding: Finding) -> dict[int, float]:
    """The share of a finding's posts that use each word."""
    offsets, words = window.tokens.offsets, window.phrases.at[0]
    rows = finding.rows[:: 1 + len(finding.rows) // 100]
    used = np.concatenate([np.unique(words[offsets[row] : offsets[row + 1]]) for row in rows])
    found, posts = np.unique(used, return_counts=True)
    return dict(zip(window.phrases.keys[found].tolist(), (posts / len(rows)).tolist(), strict=True))


def affinity(key_words: dict[int, float], shares: dict[int, float]) -> float:
    return sum(weight * shares.get(word, 0) for word, weight in key_words.items())


def with_words(key_words: dict[int, float], signature: dict[int, float]) -> dict[int, float]:
    share = 0.1 if key_words else 1
    summed = {
        word: (1 - share) * key_words.get(word, 0) + share * signature.get(word, 0)
        for word in key_words | signature
    }
    top = sorted(summed.items(), key=lambda item: -item[1])[:KEY_WORDS]
    length = hypot(*(weight for _, weight in top))
    return {word: weight / length for word, weight in top}


def merged(window: Window, findings: Sequence[Finding]) -> Finding:
    """The first finding, with the posts of all."""
    main, *others = findings
    if not others:
        return main
    rows = np.unique(np.concatenate([finding.rows for finding in findings]))
    events = [finding.event for finding in findings]
    n_authors, n_texts = len(np.unique(window.authors[rows])), len(np.unique(window.originals[rows]))
    first = min((event.evidence[0] for event in events), key=lambda post: post.time)
    segments = [*main.event.segments[:5], *(event.segments[0] for event in events), *main.event.segments]
    event = replace(
        main.event,
        first_seen=first.time,
        score=max(event.score for event in events),
        segments=list(dict.fromkeys(segments))[:MOST_SEGMENTS],
        n_posts=len(rows),
        n_authors=n_authors if main.event.n_authors else 0,
        n_sources=min(n_authors, n_texts),
        timeline=np.sum([event.timeline for event in events], axis=0).tolist(),
        post_ids=window.posts["id"].gather(rows).to_list(),
        evidence=list(dict.fromkeys([first, *main.event.evidence])),
    )
    return changed(main, event=event, rows=rows, sources=window.originals[rows])
