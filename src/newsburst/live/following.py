"""Keeping a breaking story in one piece while its words change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from newsburst.background.counts import ALL_SOURCES, SOURCES
from newsburst.detection.cues import REPORT
from newsburst.detection.describe import MOST_SEGMENTS, Finding
from newsburst.detection.scene import Scene
from newsburst.detection.window import Window
from newsburst.kernels import Ints
from newsburst.model.frame import Frame
from newsburst.stories.framing import link_and_frame
from newsburst.stories.linking import Linker

KEY_WORDS = 14
LEAST_AFFINITY = 1.0
# "Police", "killed" and "earthquake" are as likely in the next story as in this one.
WEIGHT_OF_NEWS_WORDS = 0.25
# Imagined posts without the word, so that a story's first few posts do not make every word a key.
DOUBT = 4
POSTS_SAMPLED = 100

Weights = dict[int, float]


def story_of(scene: Scene, finding: Finding, stories: Mapping[str, Weights]) -> tuple[str | None, float]:
    """The story whose key words the finding's posts use most, if they do enough; and how much."""
    if not stories:
        return None, 0
    words, posts, n_posts = _words(scene, finding)
    shares = dict(zip(scene.window.phrases.keys[words].tolist(), (posts / n_posts).tolist(), strict=True))
    affinity, story_id = max(
        (sum(weight * shares.get(word, 0) for word, weight in key_words.items()), story_id)
        for story_id, key_words in stories.items()
    )
    return story_id if affinity >= LEAST_AFFINITY else None, affinity


def with_words(key_words: Weights, scene: Scene, finding: Finding) -> Weights:
    """Each word keeps the most weight it has had: it loses its rarity as the story enters the background."""
    words, posts, n_posts = _words(scene, finding)
    past, share = scene.past.whole, posts / (n_posts + DOUBT)
    usual = (past.values[words, SOURCES] + 1) / (past.totals[ALL_SOURCES] + 1)
    weights = share * np.log(share / usual) * np.where(scene.cues[words] & REPORT, WEIGHT_OF_NEWS_WORDS, 1)
    best = np.argsort(-weights, kind="stable")[:KEY_WORDS]
    best = best[(weights[best] > 0) & (posts[best] > 1)]
    keys = scene.window.phrases.keys[words[best]].tolist()
    raised = {
        key: max(weight, key_words.get(key, 0))
        for key, weight in zip(keys, weights[best].tolist(), strict=True)
    }
    return dict(sorted((key_words | raised).items(), key=lambda item: -item[1])[:KEY_WORDS])


def is_elsewhere(scene: Scene, finding: Finding, frame: Frame | None) -> bool:
    """Two train crashes share their words, but not their place."""
    there = frame and frame.place
    if not (there and there.country):
        return False
    texts = scene.window.posts["text"].gather(finding.rows).str.to_lowercase()
    if texts.str.contains(there.text.lower().lstrip("#"), literal=True).sum() >= len(texts) / 5:
        return False
    [event] = link_and_frame(Linker(), [finding], scene.window.posts)
    here = event.frame and event.frame.place
    return bool(here and here.country and here.country != there.country)


def _words(scene: Scene, finding: Finding) -> tuple[Ints, Ints, int]:
    """The words of a sample of its posts, how many of these use each, and the sample's size."""
    rows = finding.rows[:: 1 + len(finding.rows) // POSTS_SAMPLED]
    words, posts = np.unique(np.concatenate(list(map(scene.words.row, rows))), return_counts=True)
    return words, posts, len(rows)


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
