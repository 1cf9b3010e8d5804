"""The evidence that two groups of posts tell of one happening."""

import numpy as np

from newsburst.cores import across_cores
from newsburst.detection.learned.network import Network
from newsburst.frames.posts.tallies import LEVELS
from newsburst.kernels import Bools, Floats, Hashes, Ints, inline, kernel, subroutine
from newsburst.stories.measuring.agreement import N_LEVELS, compare
from newsburst.stories.measuring.belonging import days_between, dominance
from newsburst.stories.measuring.pairing import pairing, scratch_for
from newsburst.stories.measuring.profiles import LEADS, WORDS, Profiles, size_of
from newsburst.stories.measuring.wording import Wording
from newsburst.text.slots import places_in, slot_of
from newsburst.text.vectors.table import Directions, cosine

# Measured both ways: for the smaller group's words in the larger, then the reverse.
ONE_WAY = (
    "contained",  # How far the other uses its heaviest words as often.
    "first_word",  # The share of the other's texts that hold its first word,
    "owned",  # and that hold a word which the stream hardly uses elsewhere.
    "lead",  # How near the other's first words come in meaning to its first,
    "leads",  # and to all of its first.
    "cohesion",
    "texts",
    "unknown",  # Its uses of very rare words, such as names, that the other does not have.
    "named",  # The share of both that hold one rare name, such as an airline's or a storm's.
)
FEATURES = (
    *(f"{name}_{side}" for side in ("smaller", "larger") for name in ONE_WAY),
    *("words", "cosine", "pause", "later", "together", "dominance", "usual_news", "paired", "best_pair"),
    *(f"{level}_{sign}" for level in LEVELS for sign in ("agrees", "differs")),
    "here_and_now",
    "alike_here_and_now",
)
N_FEATURES, N_ONE_WAY = len(FEATURES), len(ONE_WAY)
N_MEASURED = 2 * N_ONE_WAY + 9
TOGETHER, COUNTRY_AGREES, KIND_AGREES = map(FEATURES.index, ("together", "country_agrees", "kind_agrees"))
PAIRINGS = slice(FEATURES.index("paired"), FEATURES.index("best_pair") + 1)
NAME_RARITY, FIRST_WORDS = 8.0, 40
# Two disasters may share their place and little else, so they are compared sooner.
LEAST_COSINE, LEAST_COSINE_IN_A_COUNTRY = 0.25, 0.05


def alike_pairs(
    profiles: Profiles, tallies: Ints, ones: Ints, is_left: Bools, is_loose: Bools, least_wordless: float
) -> Ints:
    """The pairs with one of `ones` that could merge, the smaller first.

    Under the cosine `least_wordless`, a pair needs one of its first words or its country in common.
    """
    # Side by side, what is read of every profile fits into the processor's cache.
    outlines = profiles["direction"].copy(), profiles["keys"][:, :FIRST_WORDS].copy(), tallies[:, 0, 1] > 0

    def near(part: slice) -> Ints:
        is_open = is_left.copy()
        is_open[ones[: part.start]] = False
        return _near(profiles, *outlines, tallies, ones[part], is_open, is_loose, least_wordless)

    return np.concatenate(across_cores(near, len(ones), cost=1 + len(profiles) // 8))


def features_of(
    wording: Wording, profiles: Profiles, tallies: Ints, pairs: Ints,
    sieve: Network | None = None, least: float = 0,
) -> Floats:  # fmt: skip
    """Pairing the reports costs most. It is left out where even at its best `sieve` stays under `least`."""

    def measured(part: slice) -> Floats:
        features = _features(wording, profiles, tallies, pairs[part])
        hopeful = np.flatnonzero(sieve(features) >= least) if sieve else np.arange(len(features))
        features[:, PAIRINGS] = 0
        features[hopeful, PAIRINGS] = _pairings(profiles, pairs[part][hopeful], wording.pair_network)
        return features

    return np.concatenate(across_cores(measured, len(pairs), cost=16))


@kernel
def _near(
    profiles: Profiles, directions: Directions, first_words: Hashes, has_marks: Bools, tallies: Ints,
    ones: Ints, is_open: Bools, is_loose: Bools, least_wordless: float,
) -> Ints:  # fmt: skip
    pairs, size = np.empty((len(ones) * len(profiles), 2), np.int32), 0
    sums, claimed = np.empty((N_LEVELS + 1, 5)), np.empty(2 * N_LEVELS, np.float32)
    for one in ones:
        is_open[one], slots = False, places_in(profiles[one]["keys"][: size_of(profiles[one])])[0]
        for other in range(len(profiles)):
            if not (is_open[other] and is_loose[max(one, other)]):
                continue
            alike = cosine(directions[one], directions[other])
            is_near = alike >= least_wordless or (
                alike >= LEAST_COSINE and _has_any(first_words[other], slots)
            )
            if not is_near and alike >= LEAST_COSINE_IN_A_COUNTRY and has_marks[one] and has_marks[other]:
                compare(tallies[one], tallies[other], sums, claimed)
                is_near = claimed[COUNTRY_AGREES - N_MEASURED] > 0
            if is_near:
                is_smaller = profiles[one]["texts"] <= profiles[other]["texts"]
                pairs[size, 0], pairs[size, 1] = (one, other) if is_smaller else (other, one)
                size += 1
    return pairs[:size]


@kernel
def _features(wording: Wording, profiles: Profiles, tallies: Ints, pairs: Ints) -> Floats:
    """With the reports taken to pair perfectly."""
    features, sums = np.zeros((len(pairs), N_FEATURES), np.float32), np.empty((N_LEVELS + 1, 5))
    words = wording.slots, wording.numbers, wording.fresh_uses, wording.is_name
    places, nearest = np.empty((2, WORDS), np.int32), np.empty((2, LEADS))
    indexed, index = -1, places_in(wording.keys[:0])
    for pair in range(len(pairs)):
        smaller, larger, own = profiles[pairs[pair, 0]], profiles[pairs[pair, 1]], features[pair]
        if indexed != pairs[pair, 0] and indexed != pairs[pair, 1]:  # A group's pairs come together.
            following = pairs[min(pair + 1, len(pairs) - 1)]
            indexed = pairs[pair, int(pairs[pair, 1] == following[0] or pairs[pair, 1] == following[1])]
            index = places_in(profiles[indexed]["keys"][: size_of(profiles[indexed])])
        side = int(indexed == pairs[pair, 0])
        _align(profiles[pairs[pair, side]], profiles[indexed], *index, side, places, nearest)
        _one_way(*words, smaller, larger, places[0], nearest[0], own)
        first, second = (smaller, larger) if smaller["onset"] < larger["onset"] else (larger, smaller)
        span = max(first["ebb"], second["ebb"]) - first["onset"]
        for at, value in enumerate((
            _one_way(*words, larger, smaller, places[1], nearest[1], own[N_ONE_WAY:]),
            cosine(smaller["direction"], larger["direction"]),
            days_between(first["last"], second["onset"]),
            np.log1p(min(second["onset"] - first["onset"], 14 * 86_400.0) / 3600),
            max(0.0, np.log(43_200 / (span + 1800))),
            dominance(wording.mean, larger),
            wording.usual_news, 1.0, 1.0,
        )):  # fmt: skip
            own[2 * N_ONE_WAY + at] = value
        compare(tallies[pairs[pair, 0]], tallies[pairs[pair, 1]], sums, own[N_MEASURED:])
        own[-2] = own[TOGETHER] * own[COUNTRY_AGREES]
        own[-1] = own[-2] * own[KIND_AGREES]
    return features


@kernel
def _pairings(profiles: Profiles, pairs: Ints, network: Network) -> Floats:
    pairings, scratch = np.empty((len(pairs), 2), np.float32), scratch_for(network)
    for pair in range(len(pairs)):
        ones, others = profiles[pairs[pair, 0]]["reports"], profiles[pairs[pair, 1]]["reports"]
        pairings[pair, 0], pairings[pair, 1] = pairing(ones, others, network, scratch)
    return pairings


@subroutine
def _align(
    one: np.void, other: np.void, slots: Hashes, others: Ints, side: int, places: Ints, nearest: Floats
) -> None:
    """By side: each word's place in the opposite profile or -1, and each lead's cosine with its nearest."""
    places[:], nearest[:] = -1, 0
    for at in range(size_of(one)):
        places[side, at] = place = others[slot_of(slots, one["keys"][at])]
        if place >= 0:
            places[1 - side, place] = at
    for at in range(LEADS):
        for place in range(LEADS):
            alike = cosine(one["leads"][at], other["leads"][place])
            nearest[side, at] = max(nearest[side, at], alike)
            nearest[1 - side, place] = max(nearest[1 - side, place], alike)


@subroutine
def _one_way(
    word_slots: Hashes, numbers: Ints, fresh_uses: Floats, is_name: Bools,
    one: np.void, other: np.void, places: Ints, nearest: Floats, features: Floats,
) -> float:  # fmt: skip
    """Fills in ONE_WAY, and gives the cosine of their words. The first four are the window's."""
    contained = weights = owned = dot = square = other_square = unknown = 0.0
    for at in range(size_of(one)):
        place, share, rarity = places[at], _share(one, at), one["rarity"][at]
        other_share = _share(other, place) if place >= 0 else 0.0
        if at < 2 * LEADS:
            contained, weights = contained + rarity * min(share, 2 * other_share), weights + rarity * share
            unknown += share * (other_share == 0 and rarity > NAME_RARITY)
        if at == 0:
            features[1] = np.sqrt(other_share)
        square += share * rarity**2
        if place >= 0:
            dot += np.sqrt(share * other_share) * rarity * other["rarity"][place]
            word = numbers[slot_of(word_slots, one["keys"][at])]
            seen = max(one["seen"][at], other["seen"][place]) + (fresh_uses[word] if word >= 0 else 0)
            both = one["counts"][at] + other["counts"][place]
            if word >= 0 and is_name[word] and rarity > NAME_RARITY:
                features[8] = max(features[8], np.sqrt(min(share, other_share)))
            owned = max(owned, other_share * min(1, 5 * share) * both / (max(seen, both) + 2))
    for at in range(size_of(other)):
        other_square += _share(other, at) * other["rarity"][at] ** 2
    leads = lead_weights = 0.0
    for lead in range(LEADS):
        weight = one["counts"][lead] * one["rarity"][lead]
        leads, lead_weights = leads + weight * nearest[lead], lead_weights + weight
    features[3] = nearest[0]
    features[0], features[2], features[4] = contained / (weights + 1e-9), owned, leads / (lead_weights + 1e-9)
    features[5], features[6] = one["length"] / (one["texts"] + 1), np.log(min(one["texts"], 500.0) + 1)
    words = dot / (np.sqrt(square * other_square) + 1e-9)
    # In another language all words are unknown.
    features[7] = np.log1p(unknown) * min(1, 5 * words)
    return float(words)


@inline
def _has_any(keys: Hashes, slots: Hashes) -> bool:
    for key in keys:
        if not key or slots[slot_of(slots, key)]:
            return bool(key)
    return False


@inline
def _share(profile: np.void, place: int) -> float:
    """A word that one text uses may be chance."""
    return float(max(profile["counts"][place] - 0.7, 0.0) / max(profile["texts"], 1.0))
