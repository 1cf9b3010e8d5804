"""What is remembered of a group of posts, in a fixed size: enough to tell what else belongs with it."""

import numpy as np
from numpy.typing import NDArray

from newsburst.detection.reports.sketches import SKETCH, Sketches
from newsburst.detection.sparse import Rows
from newsburst.kernels import Bools, Floats, Ints, inline, kernel, subroutine
from newsburst.stories.measuring.wording import Wording
from newsburst.text.slots import places_in, slot_of
from newsburst.text.vectors.table import DIMENSIONS, UNIT, cosine, set_direction

WORDS, LEADS, REPORTS = 160, 6, 10
# A word's heat is its count among about this many of the latest texts, so that new names can get in.
LATELY = 50

PROFILE = np.dtype(
    [
        ("keys", np.uint64, WORDS),  # The heaviest words first, then 0.
        ("counts", np.float32, WORDS),  # The texts that hold each.
        ("seen", np.float32, WORDS),  # The same in the whole stream, since the word came in.
        ("rarity", np.float32, WORDS),  # As it was then: a story does not make its own names common.
        ("heat", np.float32, WORDS),
        ("leads", np.int8, (LEADS, DIMENSIONS)),  # The vectors of the first words.
        ("reports", SKETCH, REPORTS),  # A sample in time order that favours the latest, then blanks.
        ("sum", np.float32, DIMENSIONS),  # Of the texts' vectors.
        ("direction", np.int8, DIMENSIONS),
        ("length", np.float64),  # Of that sum.
        ("texts", np.float64),
        ("onset", np.float64),  # Seconds since 1970, past the first few posts, which may be strays.
        ("ebb", np.float64),  # When three quarters had come.
        ("last", np.float64),
    ]
)
Profiles = NDArray[np.void]


@kernel
def profiles_of(wording: Wording, groups: Rows) -> Profiles:
    """One for each group of posts. Copies do not count."""
    profiles, words = np.zeros(len(groups.offsets) - 1, PROFILE), wording.words
    counts, used = np.zeros(words.width, np.float32), np.empty(words.width, np.int32)
    for group in range(len(profiles)):
        profile, size = profiles[group], 0
        posts = groups.columns[groups.offsets[group] : groups.offsets[group + 1]]
        if not len(posts):
            continue
        total = profile["sum"]
        for post in posts:
            if wording.is_original[post]:
                profile["texts"] += 1
                for at in range(DIMENSIONS):
                    total[at] += wording.vectors[post, at] * np.float32(1 / UNIT)
                for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
                    used[size] = word
                    size += counts[word] == 0
                    counts[word] += 1
        places = wording.reports.places[posts]
        _sample(wording.reports.sketches, places[places >= 0], profile["reports"])
        weights = np.empty(size, np.float32)
        for at in range(size):
            weights[at] = counts[used[at]] * wording.rarity[used[at]]
        for place, at in enumerate(_heaviest(weights)):
            word = used[at]
            profile["keys"][place], profile["rarity"][place] = wording.keys[word], wording.rarity[word]
            profile["counts"][place] = counts[word]
            profile["heat"][place] = counts[word] * min(1, LATELY / profile["texts"])
            profile["seen"][place] = wording.uses[word] - wording.fresh_uses[word]
            for dimension in range(DIMENSIONS if place < LEADS else 0):
                profile["leads"][place, dimension] = wording.word_vectors[word, dimension]
        for at in range(size):
            counts[used[at]] = 0
        profile["length"] = set_direction(profile["direction"], total)
        profile["onset"] = wording.times[posts[min(len(posts) // 8, 10)]]
        profile["ebb"], profile["last"] = wording.times[posts[len(posts) * 3 // 4]], wording.times[posts[-1]]
    return profiles


def grow(profiles: Profiles, wording: Wording, groups: Rows) -> Profiles:
    """Add each group's posts to its profile, in place."""
    places = np.flatnonzero(groups.sizes)
    filled = groups._replace(offsets=np.append(groups.offsets[places], groups.offsets[-1]))
    absorb(profiles, places, profiles_of(wording, filled))
    return profiles


@kernel
def absorb(profiles: Profiles, places: Ints, later: Profiles) -> None:
    """The profile at each place takes in one of `later`."""
    earlier = np.empty(1, PROFILE)
    keys, values = np.empty(2 * WORDS, np.uint64), np.empty((2 * WORDS, 4), np.float32)
    for pair in range(len(places)):
        earlier[0] = both = profiles[places[pair]]
        one, other = earlier[0], later[pair]
        if not one["last"]:
            profiles[places[pair]] = other
            continue
        slots, known = places_in(one["keys"][: size_of(one)])
        size, fading = size_of(one), np.exp(-other["texts"] / LATELY)
        for at in range(size):
            keys[at] = one["keys"][at]
            _put(values[at], one["counts"][at], one["seen"][at], one["rarity"][at], one["heat"][at] * fading)
        for at in range(size_of(other)):
            place = known[slot_of(slots, other["keys"][at])]
            if place < 0:
                keys[size], place, size = other["keys"][at], size, size + 1
                _put(values[place], 0, 0, 0, 0)
            count, seen, rarity, heat = values[place]
            _put(
                values[place],
                count + other["counts"][at],
                max(seen, other["seen"][at]),
                max(rarity, other["rarity"][at]),
                heat + other["heat"][at],
            )
        both["texts"] += other["texts"]
        weights = np.empty(size, np.float32)
        for at in range(size):
            weights[at] = values[at, 2] * (values[at, 0] + values[at, 3] * both["texts"] / (4 * LATELY))
        for place, at in enumerate(_heaviest(weights)):
            both["keys"][place] = keys[at]
            both["counts"][place], both["seen"][place], both["rarity"][place], both["heat"][place] = values[
                at
            ]
        for lead in range(LEADS):
            both["leads"][lead][:] = 0
            for source in (one, other):
                for place in range(LEADS):
                    for at in range(DIMENSIONS if source["keys"][place] == both["keys"][lead] else 0):
                        both["leads"][lead, at] = source["leads"][place, at] or both["leads"][lead, at]
        for at in range(DIMENSIONS):
            both["sum"][at] += other["sum"][at]
        _pool_reports(one["reports"], other["reports"], both["reports"])
        both["length"] = set_direction(both["direction"], both["sum"])
        both["onset"], both["ebb"] = min(one["onset"], other["onset"]), max(one["ebb"], other["ebb"])
        both["last"] = max(one["last"], other["last"])


@kernel
def count_uses(profiles: Profiles, wording: Wording) -> Bools:
    """Add the window's new uses of each profile's words, in the story or not. Gives which had any."""
    is_used = np.zeros(len(profiles), np.bool_)
    for at, profile in enumerate(profiles):
        for place in range(size_of(profile)):
            word = wording.numbers[slot_of(wording.slots, profile["keys"][place])]
            if word >= 0:
                profile["seen"][place] += wording.fresh_uses[word]
                is_used[at] |= wording.fresh_uses[word] > 0
    return is_used


@kernel
def fits_of(wording: Wording, profiles: Profiles, groups: Rows) -> Floats:
    """For each post of each group, how near it is to the group's profile, from 0 to 1."""
    fits = np.empty(len(groups.columns))
    for group, profile in enumerate(profiles):
        for entry in range(groups.offsets[group], groups.offsets[group + 1]):
            fits[entry] = min(max(cosine(wording.vectors[groups.columns[entry]], profile["direction"]), 0), 1)
    return fits


@subroutine
def size_of(profile: np.void) -> int:
    least, most = 0, WORDS
    while least < most:
        middle = (least + most) // 2
        least, most = (middle + 1, most) if profile["keys"][middle] else (least, middle)
    return least


@subroutine
def _sample(sketches: Sketches, places: Ints, sample: Sketches) -> None:
    for at in range(min(len(places), len(sample))):
        sample[at] = sketches[places[at * len(places) // min(len(places), len(sample))]]


@kernel
def _pool_reports(earlier: Sketches, later: Sketches, sample: Sketches) -> None:
    both, places, size = np.empty(2 * REPORTS, SKETCH), np.empty(2 * REPORTS, np.int32), 0
    for reports in (earlier, later):
        for report in reports:
            both[size], places[size] = report, size
            size += report["length"] > 0
    _sample(both, places[:size], sample)


@inline
def _put(values: Floats, count: float, seen: float, rarity: float, heat: float) -> None:
    values[0], values[1], values[2], values[3] = count, seen, rarity, heat


@kernel
def _heaviest(weights: Floats) -> Ints:
    """The places of the largest, in order. Insertion compiles far sooner than NumPy's sort."""
    best, size = np.empty(WORDS + 1, np.int32), 0
    for place, weight in enumerate(weights):
        at = size
        while at and weights[best[at - 1]] < weight:
            best[at] = best[at - 1]
            at -= 1
        best[at], size = place, min(size + 1, WORDS)
    return best[:size]
