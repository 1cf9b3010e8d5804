"""The evidence that a post belongs to a story."""

from typing import NamedTuple

import numpy as np

from newsburst.cores import across_cores
from newsburst.detection.meanings import MOST_RARITY
from newsburst.detection.sparse import Rows, transpose
from newsburst.kernels import Floats, Ints, inline, kernel, subroutine
from newsburst.stories.measuring.pairing import pairing, scratch_for
from newsburst.stories.measuring.profiles import LEADS, WORDS, Profiles, size_of
from newsburst.stories.measuring.wording import Wording
from newsburst.text.slots import slot_of
from newsburst.text.vectors.table import DIMENSIONS, UNIT, Directions, cosine

FEATURES = (
    *("gain", "gain_past_best", "gain_margin"),  # How much likelier the story makes its words.
    *("owned", "owned_second", "owned_third"),  # The story's share of all uses of one of its words.
    *("covered", "explained", "risen"),  # Of the story's words, of its own; a word above its usual rate.
    *("cosine", "cosine_margin", "dominance", "cohesion"),
    *("lead", "lead_second", "leads"),  # How near its words come in meaning to the story's first.
    *("offered", "offered_elsewhere", "is_early", "length"),
    *("texts", "pause", "calm", "is_disaster", "news", "usual_news"),
    *("paired", "best_pair", "is_report"),  # With the story's reports, if it is one.
    *(
        "here",
        "elsewhere",
        "same_kind",
        "other_kind",
        "same_kind_elsewhere",
    ),  # From its claims, where it is read.
)
N_FEATURES, N_CLAIMED = len(FEATURES), 5
NONE = -1

# The share of a post's words that its story is taken to account for.
TOPICAL = 0.2
LEAST_GAIN = 0.15
# A story is weighed for a post if it is one of its two nearest by gain and cosine together, and near.
GAIN_WEIGHT, NEAR = 0.06, 0.55
# So many of the largest stories are found by meaning alone; the others need a word in common.
BY_MEANING = 48


class Standing(NamedTuple):
    """By story."""

    last_post: Floats
    """Before this step; 0 for a story that has a burst in it."""
    last_burst: Floats
    is_disaster: Floats


def pairs_of(
    wording: Wording, profiles: Profiles, standing: Standing, rows: Ints, inside: Ints, offered: Ints
) -> tuple[Ints, Ints, Floats]:
    """The posts among `rows` that may belong to a story, each with that story, and the FEATURES of the pair.

    By post: `inside` is the story whose profile counts it, and `offered` the one to which its burst went.
    """
    directions, index, largest = _outlines(wording, profiles)

    def measured(part: slice) -> tuple[Ints, Ints, Floats]:
        posts, stories, rivals = _nearest(wording, directions, index, largest, rows[part], offered, NEAR)
        return (
            posts,
            stories,
            _features(wording, profiles, standing, index, posts, stories, rivals, inside, offered),
        )

    parts = across_cores(measured, len(rows), cost=1 + len(profiles) // 64)
    posts, stories, features = map(np.concatenate, zip(*parts, strict=True))
    return posts, stories, features


def stories_near(wording: Wording, profiles: Profiles, rows: Ints, offered_rows: Ints) -> Ints:
    """Those that `pairs_of` would weigh for these posts as the profiles now stand, with their rivals."""
    outlines, offered = _outlines(wording, profiles), np.full(len(wording.times), NONE, np.int32)
    paired = np.union1d(_nearest(wording, *outlines, rows, offered, NEAR)[0], offered_rows).astype(np.int64)
    return np.append(outlines[2], _nearest(wording, *outlines, paired, offered, -1.0)[1])


def _outlines(wording: Wording, profiles: Profiles) -> tuple[Directions, Rows, Ints]:
    largest = np.argsort(-profiles["texts"], kind="stable")[:BY_MEANING]
    return profiles["direction"].copy(), _index(wording, profiles), largest


@inline
def _gain(share: float, rarity: float) -> float:
    return float(np.log1p(TOPICAL * share * np.exp(rarity)))


@kernel
def _index(wording: Wording, profiles: Profiles) -> Rows:
    """For each word, its gain in each story that has it. A column is a story and a place in its profile."""
    room = len(profiles) * WORDS
    words, places, gains = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
    size = 0
    for story, profile in enumerate(profiles):
        for place in range(size_of(profile)):
            word = wording.numbers[slot_of(wording.slots, profile["keys"][place])]
            if word >= 0:
                share = (profile["counts"][place] - 0.5) / profile["texts"]
                words[size], places[size] = word, story * WORDS + place
                gains[size] = _gain(share, profile["rarity"][place])
                size += gains[size] > LEAST_GAIN
    index = transpose(Rows(np.arange(size + 1), words, gains, wording.words.width))
    for entry in range(size):
        index.columns[entry] = places[index.columns[entry]]
    return index


@kernel
def _nearest(
    wording: Wording,
    directions: Directions,
    index: Rows,
    largest: Ints,
    rows: Ints,
    offered: Ints,
    least: float,
) -> tuple[Ints, Ints, Floats]:
    """Each pair, with the gain and the cosine of the post's best other story."""
    posts, stories = np.empty(3 * len(rows), np.int32), np.empty(3 * len(rows), np.int32)
    rivals = np.empty((3 * len(rows), 2), np.float32)
    gains, near = np.zeros(len(directions), np.float32), np.empty(len(directions) + 1, np.int32)
    for place, story in enumerate(largest):
        near[place], gains[story] = story, 1e-9
    words, size = wording.words, 0
    for post in rows:
        n_near = len(largest)
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            for entry in range(index.offsets[word], index.offsets[word + 1]):
                near[n_near] = story = index.columns[entry] // WORDS
                n_near += gains[story] == 0
                gains[story] += index.values[entry]
        first = second = (-1.0, NONE, 0.0, 0.0)
        for place in range(n_near):
            story, gain = int(near[place]), float(gains[near[place]])
            alike = cosine(wording.vectors[post], directions[story])
            nearness, gains[story] = alike + GAIN_WEIGHT * gain, 1e-9 * (place < len(largest))
            if nearness > first[0]:
                first, second = (nearness, story, gain, alike), first
            elif nearness > second[0]:
                second = nearness, story, gain, alike
        home = int(np.int64(offered[post]))
        for story in (
            home,
            first[1] if first[0] >= least else home,
            second[1] if second[0] >= least else home,
        ):
            if story != NONE and (story != home or not size or posts[size - 1] != post):
                rival = second if story == first[1] else first
                posts[size], stories[size], rivals[size, 0], rivals[size, 1] = post, story, rival[2], rival[3]
                size += 1
    return posts[:size], stories[:size], rivals[:size]


@kernel
def _features(
    wording: Wording, profiles: Profiles, standing: Standing, index: Rows,
    posts: Ints, stories: Ints, rivals: Floats, inside: Ints, offered: Ints,
) -> Floats:  # fmt: skip
    features, words = np.zeros((len(posts), N_FEATURES), np.float32), wording.words
    weights, usual = np.zeros(len(profiles)), np.zeros(len(profiles))
    for story, profile in enumerate(profiles):
        for place in range(min(size_of(profile), 2 * LEADS)):
            weights[story] += profile["counts"][place] * profile["rarity"][place]
        usual[story] = dominance(wording.mean, profile)
    n_texts, nearest, scratch = wording.is_original.sum(), np.empty(LEADS), scratch_for(wording.pair_network)
    for pair in range(len(posts)):
        post, story = posts[pair], stories[pair]
        profile, own = profiles[story], words.columns[words.offsets[post] : words.offsets[post + 1]]
        # A post is no evidence for itself, and nor is a copy for its original.
        itself = 1.0 if inside[post] == story else 0.0
        texts = max(profile["texts"] - itself, 1)
        gain = best_gain = covered = explained = rarities = risen = first = second = third = 0.0
        nearest[:] = 0
        for word in own:
            rarities += wording.rarity[word]
            for lead in range(LEADS):
                if not (
                    itself and profile["keys"][lead] == wording.keys[word] and profile["counts"][lead] < 2
                ):
                    nearest[lead] = max(
                        nearest[lead], cosine(wording.word_vectors[word], profile["leads"][lead])
                    )
            for column in index.columns[index.offsets[word] : index.offsets[word + 1]]:
                place = column - story * WORDS
                if not 0 <= place < WORDS or profile["counts"][place] <= itself:
                    continue
                count, rarity = profile["counts"][place] - itself, profile["rarity"][place]
                share = (count - 0.5) / texts
                own_gain = _gain(share, rarity)
                gain, best_gain = gain + own_gain, max(best_gain, own_gain)
                covered += count * rarity
                explained += wording.rarity[word] * min(1, own_gain / 2)
                excess = 1 - np.exp(-rarity) * n_texts / max(wording.uses[word], 1)
                risen = max(risen, excess * np.sqrt(share) * rarity / MOST_RARITY)
                owned = count / (max(profile["seen"][place] + wording.fresh_uses[word] - 1, count) + 2)
                first, second, third = (
                    max(first, owned),
                    max(second, min(first, owned)),
                    max(third, min(second, owned)),
                )
        alike, length = cosine(wording.vectors[post], profile["direction"]), profile["length"]
        alike = (alike * length - itself) / np.sqrt(max(length**2 - itself * (2 * alike * length - 1), 0.25))
        leads = lead_weights = 0.0
        for lead in range(LEADS):
            weight = profile["counts"][lead] * profile["rarity"][lead]
            leads, lead_weights = leads + weight * nearest[lead], lead_weights + weight
        time, last_post = wording.times[post], standing.last_post[story]
        report = wording.reports.places[post]
        sketch = wording.reports.sketches[max(report, 0) : report + 1]
        paired, best_pair = pairing(sketch, profile["reports"], wording.pair_network, scratch)
        for at, value in enumerate((
            np.log1p(gain), np.log1p(gain - best_gain), np.log1p(gain) - np.log1p(float(rivals[pair, 0])),
            first, second, third,
            min(covered / (weights[story] + 1e-9), 1.0), explained / (rarities + 1), risen,
            alike, alike - rivals[pair, 1], usual[story], length / (profile["texts"] + 1),
            nearest[0], nearest[1], leads / (lead_weights + 1e-9),
            1.0 * (offered[post] == story), 1.0 * (offered[post] >= 0 and offered[post] != story),
            1.0 * (time < profile["onset"]), np.log(min(len(own), 30) + 1.0),
            np.log(min(texts, 500.0)),
            days_between(last_post, time) if last_post else 0.0,
            days_between(standing.last_burst[story], time) if last_post else 0.0,
            float(standing.is_disaster[story]), np.float64(wording.news[post]), wording.usual_news,
            paired, best_pair, 1.0 * (report >= 0),
        )):  # fmt: skip
            features[pair, at] = value
    return features


@subroutine
def dominance(mean: Floats, profile: np.void) -> float:
    """How near the window's posts are to it on average. In a collection about one thing, most belong."""
    total = 0.0
    for at in range(DIMENSIONS):
        total += mean[at] * profile["direction"][at]
    return total / float(UNIT**2)


@inline
def days_between(earlier: float, later: float) -> float:
    """On a scale of logarithms, up to a fortnight."""
    return float(np.log1p(min(max(later - earlier, 0.0) / 86_400, 14.0)))
