"""Deciding which candidates are news, how big, and what the others are instead."""

from collections.abc import Mapping

import numpy as np

from newsburst.background.counts import ALL_SOURCES
from newsburst.detection.learned.filter import Filter
from newsburst.detection.scene import Candidates, Scene, Verdicts
from newsburst.kernels import Floats

# Features that span orders of magnitude, which a filter may also read as "log_" and the name.
SCALES = {"sources": 0.1, "share": 1e-5, "rise": 0.1, "shared": 0.1, "length": 1.0, "phrases": 0.1}
# Shares whose first few posts say most, which a filter may also read as "root_" and the name.
SHARES = ("report", "public", "anniversary", "slogan", "timely")
# Among this many people, fewer posts or sources than these can share a phrase by chance.
CROWDED, LEAST_POSTS, LEAST_SOURCES = 100, 5, 3

COPIES = "copies of one text: a repost, a template or a bot"
FLOOD = "one account's flood"
FEW = "too few independent sources"
HOLIDAY = "a holiday, a greeting or a named day"
ANNIVERSARY = "an anniversary or a remembrance"
WEEKLY = "a weekly hashtag or habit"
ADVERT = "an advert or a giveaway"
SLOGAN = "a campaign's slogan"
CHATTER = "chatter or opinion, not a report of one happening"


def rescaled(features: Mapping[str, Floats]) -> dict[str, Floats]:
    logarithms = {f"log_{name}": np.log(features[name] + least) for name, least in SCALES.items()}
    return {**features, **logarithms, **{f"root_{name}": np.sqrt(features[name]) for name in SHARES}}


def judge(scene: Scene, candidates: Candidates, model: Filter) -> Verdicts:
    """The filter says whether a candidate is news. Its score then depends mostly on how many tell of it."""
    features, n_posts = candidates.features, candidates.posts.sizes
    sources, window_size = features["sources"], scene.window.phrases.totals[ALL_SOURCES]
    probability = model.probability(rescaled(features))
    doubted = probability < model.threshold
    unreported = features["report"] < 0.4

    def marked(share: Floats) -> np.ndarray:
        """A cue in most posts settles the matter; one in many explains the filter's doubt."""
        return ((share >= 0.7) & unreported) | ((share >= 0.3) & doubted)

    is_crowded = scene.window.has_crowd and window_size >= CROWDED
    echoed = (sources < LEAST_SOURCES) | doubted
    rules = {
        ADVERT: marked(features["promotion"]),
        FLOOD: echoed & (features["flood"] >= 0.7),
        COPIES: (sources < 2) | (echoed & (features["copies"] >= 0.9)),
        WEEKLY: marked(np.maximum(features["weekday"], features["recurring"] * (features["slogan"] >= 0.3))),
        ANNIVERSARY: marked(features["anniversary"]),
        HOLIDAY: marked(features["greeting"]) | (doubted & (features["calendar"] + features["dated"] >= 0.3)),
        FEW: ((n_posts < LEAST_POSTS) | (sources < LEAST_SOURCES)) & (doubted | is_crowded),
        SLOGAN: doubted & (features["slogan"] >= 0.4),
        CHATTER: doubted,
    }
    broken = np.array(list(rules.values()))
    reasons = [*rules, None]
    firsts = np.where(broken.any(axis=0), broken.argmax(axis=0), len(rules))
    size = sources / (sources + 0.4 * np.sqrt(window_size))
    scores = size * np.where(firsts < len(rules), np.minimum(probability, model.threshold), probability**0.25)
    return Verdicts(scores, [reasons[first] for first in firsts.tolist()])
