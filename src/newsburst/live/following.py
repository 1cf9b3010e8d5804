"""Keeping a breaking story in one piece while its words change."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace as changed
from math import dist

import numpy as np
from msgspec.structs import replace

from newsburst.background.counts import ALL_SOURCES, SOURCES
from newsburst.detection.cues import BITS
from newsburst.detection.describe import MOST_SEGMENTS, Finding
from newsburst.detection.scene import Scene
from newsburst.detection.window import Window
from newsburst.kernels import Ints
from newsburst.model.frame import Frame
from newsburst.stories.framing import link_and_frame
from newsburst.stories.linking import Linker

KEY_WORDS = 40
DOUBTFUL_AFFINITY, LEAST_AFFINITY = 0.35, 0.6
WEIGHT_OF_FADED = 0.3
# "Police", "killed" and "earthquake" are as likely in the next story as in this one.
WEIGHT_OF_NEWS_WORDS = 0.25
# Imagined posts without the word, so that a story's first few posts do not make every word a key.
DOUBT = 4
POSTS_SAMPLED = 100
SHORTEST_PLACE = 3
NEAR_DEGREES = 0.5

Weights = dict[int, float]


def story_of(
    scene: Scene, finding: Finding, stories: Mapping[str, Weights], faded: Container[str]
) -> tuple[str | None, float]:
    """The story whose key words the finding's posts use most, if they do enough; and how much."""
    if not stories:
        return None, 0
    words, posts, n_posts = _words(scene, finding)
    shares = dict(zip(scene.window.phrases.keys[words].tolist(), (posts / n_posts).tolist(), strict=True))

    def affinity(story_id: str) -> float:
        # Squared, so that a story's names count for more than its many lesser words together.
        used = sum(weight**2 * shares.get(word, 0) for word, weight in stories[story_id].items())
        return used / max(stories[story_id].values()) * (WEIGHT_OF_FADED if story_id in faded else 1)

    best, story_id = max((affinity(story_id), story_id) for story_id in stories)
    return story_id if best >= LEAST_AFFINITY else None, best


def with_words(key_words: Weights, scene: Scene, finding: Finding) -> Weights:
    """Each word keeps the most weight it has had: it loses its rarity as the story enters the background."""
    words, posts, n_posts = _words(scene, finding)
    past, share = scene.past.whole, posts / (n_posts + DOUBT)
    usual = (past.values[words, SOURCES] + 1) / (past.totals[ALL_SOURCES] + 1)
    weights = (
        share * np.log(share / usual) * np.where(scene.cues[words] & BITS["report"], WEIGHT_OF_NEWS_WORDS, 1)
    )
    best = np.argsort(-weights, kind="stable")[:KEY_WORDS]
    best = best[(weights[best] > 0) & (posts[best] > 1)]
    keys = scene.window.phrases.keys[words[best]].tolist()
    raised = {
        key: max(weight, key_words.get(key, 0))
        for key, weight in zip(keys, weights[best].tolist(), strict=True)
    }
    return dict(sorted((key_words | raised).items(), key=lambda item: -item[1])[:KEY_WORDS])


def share_naming(scene: Scene, finding: Finding, frame: Frame | None) -> float:
    """The share of its posts that name a disaster's place, be it inside a hashtag."""
    if not (frame and frame.place and len(name := frame.place.text.lower().lstrip("#")) >= SHORTEST_PLACE):
        return 0
    texts = scene.window.posts["text"].gather(finding.rows).str.to_lowercase()
    return int(texts.str.contains(name, literal=True).sum()) / len(texts)


def is_elsewhere(scene: Scene, finding: Finding, frame: Frame | None) -> bool:
    """Two train crashes share their words, but not their country."""
    there = frame and frame.place and frame.place.country
    if not there or share_naming(scene, finding, frame) >= 0.2:
        return False
    [event] = link_and_frame(Linker(), [finding], scene.window.posts)
    here = event.frame and event.frame.place and event.frame.place.country
    # A place that few of the posts name is more often a misreading, or where someone reacted.
    return bool(here and here != there and share_naming(scene, finding, event.frame) >= 0.35)


def is_same_disaster(frame: Frame | None, other: Frame | None) -> bool:
    """In one place; or of one type, as long as the first names no known place."""
    if not (frame and other):
        return False
    here, there = frame.place, other.place
    if not (here and here.lat is not None and here.lon is not None):
        return frame.type == other.type
    if not (there and there.lat is not None and there.lon is not None):
        return False
    return dist((here.lat, here.lon), (there.lat, there.lon)) < NEAR_DEGREES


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
