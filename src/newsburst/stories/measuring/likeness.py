"""The evidence that two groups of posts tell of one happening."""

import numpy as np

from newsburst.frames.posts.tallies import LEVELS
from newsburst.kernels import Bools, Floats, Hashes, Ints, inline, kernel
from newsburst.stories.measuring.agreement import N_LEVELS, compare
from newsburst.stories.measuring.belonging import days_between, dominance
from newsburst.stories.measuring.pairing import pairing, scratch_for
from newsburst.stories.measuring.profiles import LEADS, Profiles, size_of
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
NAME_RARITY, FIRST_WORDS = 8.0, 40
# Two disasters may share their place and little else, so they are compared sooner.
LEAST_COSINE, LEAST_COSINE_IN_A_COUNTRY = 0.25, 0.05


@kernel
def alike_pairs(
    wording: Wording, profiles: Profiles, directions: Directions, tallies: Ints,
    ones: Ints, is_left: Bools, is_loose: Bools, least_wordless: float,
) -> tuple[Ints, Floats]:  # fmt: skip
    """The pairs with one of `ones` that could merge, the smaller first, with their FEATURES.

    Under the cosine `least_wordless`, a pair needs one of its first words or its country in common.
    """
    pairs, size = np.empty((len(ones) * len(profiles), 2), np.int32), 0
    is_open, sums = is_left.copy(), np.empty((N_LEVELS + 1, 5))
    claimed = np.empty(2 * N_LEVELS, np.float32)
    for one in ones:
        is_open[one], slots = False, places_in(profiles[one]["keys"][: size_of(profiles[one])])[0]
        for other in range(len(profiles)):
            if not (is_open[other] and is_loose[max(one, other)]):
                continue
            alike = cosine(directions[one], directions[other])
            is_near = alike >= least_wordless or (alike >= LEAST_COSINE and _has_any(profiles[other], slots))
            if (
                not is_near
                and alike >= LEAST_COSINE_IN_A_COUNTRY
                and tallies[one, 0, 1]
                and tallies[other, 0, 1]
            ):
                compare(tallies[one], tallies[other], sums, claimed)
                is_near = claimed[COUNTRY_AGREES - N_MEASURED] > 0
            if is_near:
                is_smaller = profiles[one]["texts"] <= profiles[other]["texts"]
                pairs[size, 0], pairs[size, 1] = (one, other) if is_smaller else (other, one)
                size += 1
    features, scratch = np.zeros((size, N_FEATURES), np.float32), scratch_for(wording.pair_network)
    for pair in range(size):
        smaller, larger, own = profiles[pairs[pair, 0]], profiles[pairs[pair, 1]], features[pair]
        _one_way(wording, smaller, larger, own)
        first, second = (smaller, larger) if smaller["onset"] < larger["onset"] else (larger, smaller)
        span = max(first["ebb"], second["ebb"]) - first["onset"]
        paired, best_pair = pairing(smaller["reports"], larger["reports"], wording.pair_network, scratch)
        for at, value in enumerate((
            _one_way(wording, larger, smaller, own[N_ONE_WAY:]),
            cosine(smaller["direction"], larger["direction"]),
            days_between(first["last"], second["onset"]),
            np.log1p(min(second["onset"] - first["onset"], 14 * 86_400.0) / 3600),
            max(0.0, np.log(43_200 / (span + 1800))),
            dominance(wording, larger),
            wording.usual_news, paired, best_pair,
        )):  # fmt: skip
            own[2 * N_ONE_WAY + at] = value
        compare(tallies[pairs[pair, 0]], tallies[pairs[pair, 1]], sums, own[N_MEASURED:])
        own[-2] = own[TOGETHER] * own[COUNTRY_AGREES]
        own[-1] = own[-2] * own[KIND_AGREES]
    return pairs[:size], features


@kernel
def _one_way(wording: Wording, one: np.void, other: np.void, features: Floats) -> float:
    """Fills in ONE_WAY, and gives the cosine of their words."""
    other_size = size_of(other)
    slots, places = places_in(other["keys"][:other_size])
    contained = weights = owned = dot = square = other_square = unknown = 0.0
    for at in range(size_of(one)):
        place, share, rarity = places[slot_of(slots, one["keys"][at])], _share(one, at), one["rarity"][at]
        other_share = _share(other, place) if place >= 0 else 0.0
        if at < 2 * LEADS:
            contained, weights = contained + rarity * min(share, 2 * other_share), weights + rarity * share
            unknown += share * (other_share == 0 and rarity > NAME_RARITY)
        if at == 0:
            features[1] = np.sqrt(other_share)
        square += share * rarity**2
        if place >= 0:
            dot += np.sqrt(share * other_share) * rarity * other["rarity"][place]
            word = wording.numbers[slot_of(wording.slots, one["keys"][at])]
            seen = max(one["seen"][at], other["seen"][place]) + (wording.fresh_uses[word] if word >= 0 else 0)
            both = one["counts"][at] + other["counts"][place]
            if word >= 0 and wording.is_name[word] and rarity > NAME_RARITY:
                features[8] = max(features[8], np.sqrt(min(share, other_share)))
            owned = max(owned, other_share * min(1, 5 * share) * both / (max(seen, both) + 2))
    for at in range(other_size):
        other_square += _share(other, at) * other["rarity"][at] ** 2
    leads = lead_weights = 0.0
    for lead in range(LEADS):
        nearest, weight = 0.0, one["counts"][lead] * one["rarity"][lead]
        for place in range(LEADS):
            nearest = max(nearest, cosine(one["leads"][lead], other["leads"][place]))
        leads, lead_weights = leads + weight * nearest, lead_weights + weight
        if lead == 0:
            features[3] = nearest
    features[0], features[2], features[4] = contained / (weights + 1e-9), owned, leads / (lead_weights + 1e-9)
    features[5], features[6] = one["length"] / (one["texts"] + 1), np.log(min(one["texts"], 500.0) + 1)
    words = dot / (np.sqrt(square * other_square) + 1e-9)
    # In another language all words are unknown.
    features[7] = np.log1p(unknown) * min(1, 5 * words)
    return float(words)


@inline
def _has_any(profile: np.void, slots: Hashes) -> bool:
    for key in profile["keys"][:FIRST_WORDS]:  # noqa: SIM110 - Numba compiles no generator
        if slots[slot_of(slots, key)]:
            return True
    return False


@inline
def _share(profile: np.void, place: int) -> float:
    """A word that one text uses may be chance."""
    return float(max(profile["counts"][place] - 0.7, 0.0) / max(profile["texts"], 1.0))
