"""Choosing the few posts that show each event best."""

import numpy as np

from newsburst.detection.sparse import Rows
from newsburst.kernels import Floats, Ints, kernel, subroutine

MOST_EVIDENCE = 5
# The headline and the evidence come from this many of an event's most typical posts.
SHORTLIST = 80


def shortlists_of(words: Rows, weights: Floats, groups: Rows, originals: Ints) -> Rows:
    """Each group's most typical posts, in time order."""
    if (sizes := groups.sizes).max() <= SHORTLIST:
        return groups
    typicality = _typicality(words, weights, groups, originals)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    places = np.arange(len(owners)) - groups.offsets[owners]
    order = np.sort(np.lexsort((-typicality, owners))[places < SHORTLIST])
    offsets = np.append(0, np.minimum(sizes, SHORTLIST).cumsum())
    return Rows(offsets, groups.columns[order], groups.values[order], groups.width)


@kernel
def _typicality(words: Rows, weights: Floats, groups: Rows, originals: Ints) -> Floats:
    """For each post of each group, how much it holds of what the group says. A copy counts for little."""
    centre, typicality = np.zeros(words.width, np.float32), np.empty(groups.offsets[-1])
    for group in range(len(groups.offsets) - 1):
        first, stop = groups.offsets[group], groups.offsets[group + 1]
        _weigh(words, weights, groups.columns[first:stop], originals, centre)
        for entry in range(first, stop):
            post = groups.columns[entry]
            typicality[entry] = _worth(words, centre, post) * (1 if originals[post] == post else 0.3)
        _clear(words, groups.columns[first:stop], centre)
    return typicality


@kernel
def varied_posts(
    words: Rows, weights: Floats, authors: Ints, originals: Ints, groups: Rows, shortlists: Rows, heads: Ints
) -> Ints:
    """For each group: the first report and the headline's post, then those by other sources that add most
    that is unsaid. Places that are left over hold -1.
    """
    chosen, unsaid = np.empty((len(heads), MOST_EVIDENCE), np.int64), np.zeros(words.width, np.float32)
    chosen[:] = -1
    for group, head in enumerate(heads):
        posts = groups.columns[groups.offsets[group] : groups.offsets[group + 1]]
        _weigh(words, weights, posts, originals, unsaid)
        size, pick = 0, posts[0]
        while pick >= 0 and size < MOST_EVIDENCE:
            chosen[group, size] = pick
            size += 1
            for word in words.columns[words.offsets[pick] : words.offsets[pick + 1]]:
                unsaid[word] *= 0.3
            best, pick = 0.0, -1
            for post in shortlists.columns[shortlists.offsets[group] : shortlists.offsets[group + 1]]:
                gain = _worth(words, unsaid, post)
                for earlier in chosen[group, :size]:
                    gain *= (originals[earlier] != originals[post]) * (
                        0.1 if authors[earlier] == authors[post] else 1
                    )
                if gain > best:
                    best, pick = gain, post
            if size == 1 and head != posts[0]:
                pick = head
        _clear(words, posts, unsaid)
    return chosen


@subroutine
def _weigh(words: Rows, weights: Floats, posts: Ints, originals: Ints, centre: Floats) -> None:
    for post in posts:
        share = 1 if originals[post] == post else 0.01
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            centre[word] += weights[word] * share


@subroutine
def _clear(words: Rows, posts: Ints, centre: Floats) -> None:
    """One array serves all groups, as each uses few of a window's words."""
    for post in posts:
        for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
            centre[word] = 0


@subroutine
def _worth(words: Rows, weights: Floats, post: int) -> float:
    total = 0.0
    for entry in range(words.offsets[post], words.offsets[post + 1]):
        total += weights[words.columns[entry]]
    return float(total / np.sqrt(words.offsets[post + 1] - words.offsets[post] + 5))
