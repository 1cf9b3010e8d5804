"""Deciding which candidates are news, how big, and what the others are instead."""

from collections.abc import Mapping

import numpy as np

from newsburst.background.counts import ALL_SOURCES
from newsburst.detection.context import LONE, Candidates, Verdicts, WindowContext
from newsburst.detection.learned.filter import Filter
from newsburst.detection.sparse import distinct
from newsburst.kernels import Bools, Floats

# Features that span orders of magnitude, which a filter may also read as "log_" and the name.
SCALES = {
    "sources": 0.1,
    "share": 1e-5,
    "rise": 0.1,
    "shared": 0.1,
    "depth": 0.3,
    "length": 1.0,
    "phrases": 0.1,
}
# Shares whose first few posts say most, which a filter may also read as "root_" and the name.
SHARES = ("report", "public", "anniversary", "slogan")
# Among this many people, fewer posts or sources than these can share a phrase by chance.
CROWDED, LEAST_POSTS, LEAST_SOURCES = 100, 5, 3
# Of the wording that a candidate's posts share, at least this much must be used more than lately.
LEAST_RISEN = 0.25
# A rise of about two standard deviations.
LEAST_SURPRISE = 2.0
# Among thousands of phrases some burst weakly by chance, but their posts then have little else in common.
SURE_SURPRISE, SURE_SHARED = 9.0, 5.0
# Without a burst, two outlets make a story, or this many texts of one. Amid chatter it takes LEAST_POSTS.
FOLLOWED_UP = 3
# Where all posts are about one thing, any few are alike, so it takes a share: among reports, and in chatter.
SHARES_IN_ONE_TOPIC = 0.02, 0.3
# How much a group's best report must read like news.
LEAST_NEWS = 0.5

COPIES = "copies of one text: a repost, a template or a bot"
FLOOD = "one account's flood"
FEW = "too few independent sources"
HOLIDAY = "a holiday, a greeting or a named day"
ANNIVERSARY = "an anniversary or a remembrance"
WEEKLY = "a weekly hashtag or habit"
ADVERT = "an advert or a giveaway"
CHANCE = "a burst small enough to be chance"
RUNNING = "a running topic that has not risen"
SLOGAN = "a campaign's slogan"
CHATTER = "chatter or opinion, not a report of one happening"
NEVER_NEWS = (HOLIDAY, ANNIVERSARY, WEEKLY, ADVERT)
"""However much their posts read like reports."""


def rescaled(features: Mapping[str, Floats]) -> dict[str, Floats]:
    logarithms = {f"log_{name}": np.log(features[name] + least) for name, least in SCALES.items()}
    return {**features, **logarithms, **{f"root_{name}": np.sqrt(features[name]) for name in SHARES}}


def is_crowded(context: WindowContext) -> bool:
    return bool(context.window.has_crowd and context.window.phrases.totals[ALL_SOURCES] >= CROWDED)


def size_of(context: WindowContext, sources: Floats) -> Floats:
    """From 0 to 1, against the size of the window."""
    size: Floats = sources / (sources + 0.4 * np.sqrt(context.window.phrases.totals[ALL_SOURCES]))
    return size


def judge(context: WindowContext, candidates: Candidates, model: Filter) -> Verdicts:
    """The filter says whether a candidate is news. Its score then depends mostly on how many tell of it."""
    features, n_posts = candidates.features, candidates.posts.sizes
    sources = features["sources"]
    probability = model.probability(rescaled(features))
    doubted = probability < model.threshold
    unreported = features["report"] < 0.4

    def marked(share: Floats) -> np.ndarray:
        """A cue in most posts settles the matter; one in many explains the filter's doubt."""
        return (share >= np.where(unreported, 0.7, 0.9)) | ((share >= 0.3) & doubted)

    is_small = (n_posts < LEAST_POSTS) | (sources < LEAST_SOURCES)
    echoed = (sources < LEAST_SOURCES) | doubted
    rules = {
        ADVERT: marked(features["promotion"]),
        FLOOD: (features["flood"] >= np.where(echoed, 0.6, 0.8)) & (n_posts >= LEAST_POSTS),
        COPIES: (features["copies"] >= np.where(sources < 2, 0.5, 0.9)) & echoed
        | (features["readings"] >= 0.6),
        WEEKLY: marked(np.maximum(features["weekday"], features["recurring"] * (features["tags"] >= 0.7))),
        ANNIVERSARY: marked(features["anniversary"]),
        HOLIDAY: marked(features["greeting"]) | (doubted & (features["calendar"] + features["dated"] >= 0.3)),
        FEW: (sources < 2) | (is_small & (doubted | is_crowded(context))),
        CHANCE: (features["surprise"] < SURE_SURPRISE) & (features["shared"] < SURE_SHARED),
        RUNNING: features["risen"] < LEAST_RISEN,
        SLOGAN: doubted & (features["slogan"] >= 0.4),
        CHATTER: doubted | _is_talk(context, candidates),
    }
    reasons = _first_broken(rules)
    worth = np.where(list(map(bool, reasons)), np.minimum(probability, model.threshold), probability**0.25)
    return Verdicts(size_of(context, sources) * worth, reasons)


def _is_talk(context: WindowContext, candidates: Candidates) -> Bools:
    """Where all posts are about one thing, a development must read like news, or more so than they do."""
    least = min(context.news.mean(), LEAST_NEWS)
    is_talk: Bools = context.is_one_topic & (candidates.features["news"] < least)
    return is_talk


def least_sources(context: WindowContext) -> int:
    """Of a group of reports."""
    share = context.is_one_topic * np.exp(np.interp(context.strictness, (0, 1), np.log(SHARES_IN_ONE_TOPIC)))
    least = np.interp(context.strictness, (0, 1), (2, LEAST_POSTS))
    return round(max(least, share * context.window.phrases.totals[ALL_SOURCES]))


def judge_reports(context: WindowContext, candidates: Candidates, model: Filter | None) -> Verdicts:
    features, posts = candidates.features, candidates.posts
    best = np.maximum.reduceat(context.news[posts.columns[: posts.offsets[-1]]], posts.offsets[:-1])
    is_backed = features["sources"] >= least_sources(context)
    if context.heeds_lone_reports:
        is_backed |= distinct(posts, context.window.originals) >= FOLLOWED_UP
    is_level = (features["risen"] < LEAST_RISEN) | (features["surprise"] < LEAST_SURPRISE)
    is_doubted = (best < LEAST_NEWS) | _is_talk(context, candidates)
    if model:
        is_doubted |= model.probability(rescaled(features)) < model.threshold
    rules = {
        LONE if context.heeds_lone_reports else FEW: ~is_backed,
        RUNNING: is_level & (not context.heeds_lone_reports),
        CHATTER: is_doubted,
    }
    scores = size_of(context, features["sources"]) * np.where(is_doubted, best / 2, best**0.25)
    return Verdicts(scores, _first_broken(rules))


def _first_broken(rules: dict[str, Bools]) -> list[str | None]:
    broken, reasons = np.array(list(rules.values())), [*rules, None]
    return [reasons[first] for first in np.where(broken.any(axis=0), broken.argmax(axis=0), -1).tolist()]
