"""Finding the wording that an account attaches to many of its different posts."""

import numpy as np

from newsburst.detection.clauses import TAG, Clauses
from newsburst.detection.credits import ASIDE
from newsburst.kernels import Bools, Bytes, Hashes, Ints, inline, kernel
from newsburst.text.hashing import extend
from newsburst.text.slots import number_keys

LEAST_POSTS = 3
# A post needs this many words of its own to differ from another, and under this share of them in common.
LEAST_WORDS, ALIKE = 2, 1 / 3


@kernel
def mark_boilerplate(
    clauses: Clauses, flags: Bytes, words: Ints, keys: Hashes, is_content: Bools, uses: Ints,
    accounts: Ints, parts: Bytes,
) -> None:  # fmt: skip
    """Set aside the standing clauses at either end of each post. `uses` counts each word's tokens."""
    offsets, firsts, _ = clauses
    habits = _habits(clauses, words, keys, accounts)
    is_standing = _stand_by_different_posts(clauses, words, is_content, habits)
    standing_uses = np.zeros(len(keys), np.int64)
    for clause in range(len(is_standing)):
        for token in range(firsts[clause], firsts[clause + 1] if is_standing[clause] else 0):
            standing_uses[words[token]] += 1
    for clause in range(len(is_standing)):
        if not is_standing[clause]:
            continue
        # Wording that the window's other sentences take up is a story's, as in "Izmir quake: ...".
        balance = 0
        for token in range(firsts[clause], firsts[clause + 1]):
            word = words[token]
            is_taken_up = (uses[word] - standing_uses[word]) ** 2 >= standing_uses[word]
            balance += is_content[word] * (-1 if is_taken_up else 1)
        is_standing[clause] = balance >= 0
    for post in range(len(accounts)):
        start, end = offsets[post], offsets[post + 1]
        if _peel(firsts, flags, is_standing, parts, start, end, 1):
            _peel(firsts, flags, is_standing, parts, end - 1, start - 1, -1)


@inline
def _peel(
    firsts: Ints, flags: Bytes, is_standing: Bools, parts: Bytes, start: int, end: int, step: int
) -> bool:
    """Set aside standing clauses up to the first of the post's own, if it has one. Tags are passed over."""
    for own in range(start, end, step):
        if not (is_standing[own] or flags[firsts[own]] & TAG or parts[firsts[own]]):
            for clause in range(start, own, step):
                if is_standing[clause]:
                    parts[firsts[clause] : firsts[clause + 1]] = ASIDE
            return True
    return False


@kernel
def _habits(clauses: Clauses, words: Ints, keys: Hashes, accounts: Ints) -> Ints:
    """For each clause that its account writes often, a number that the others like it share; else -1."""
    offsets, firsts, _ = clauses
    n_posts = _tally(accounts)
    tried, hashes = np.empty(offsets[-1], np.int64), np.empty(offsets[-1], np.uint64)
    size = 0
    for post, account in enumerate(accounts):
        if account >= 0 and n_posts[account] >= LEAST_POSTS:
            for clause in range(offsets[post], offsets[post + 1]):
                total = np.uint64(0)
                for token in range(np.uint64(firsts[clause]), np.uint64(firsts[clause + 1])):
                    total += keys[np.uint32(words[token])]
                tried[size], hashes[size] = clause, extend(total, np.uint64(account))
                size += 1
    numbers = number_keys(hashes[:size])[0]
    counts, habits = _tally(numbers), np.full(offsets[-1], -1, np.int32)
    for i in range(size):
        habits[tried[i]] = numbers[i] if counts[numbers[i]] >= LEAST_POSTS else -1
    return habits


@kernel
def _tally(numbers: Ints) -> Ints:
    """As `np.bincount`, which is slow to compile. The last place takes -1."""
    counts = np.zeros(len(numbers) + 1, np.int32)
    for number in numbers:
        counts[number] += 1
    return counts


@kernel
def _stand_by_different_posts(clauses: Clauses, words: Ints, is_content: Bools, habits: Ints) -> Bools:
    """Whether most of the posts that hold a clause are, apart from habits, unlike the one before."""
    offsets, firsts, _ = clauses
    holders = np.full(len(habits), -1, np.int32)
    n_posts, n_different = np.zeros(len(habits), np.int32), np.zeros(len(habits), np.int32)
    marks = np.full(len(is_content), -1, np.int32)

    def marked(post: int, mark: int, marking: bool) -> tuple[int, int]:
        """How many content words the post has outside its habits, and how many of them bear the mark."""
        size = shared = 0
        for clause in range(offsets[post], offsets[post + 1]):
            for token in range(firsts[clause], firsts[clause + 1] if habits[clause] < 0 else 0):
                if is_content[words[token]]:
                    size, shared = size + 1, shared + (marks[words[token]] == mark)
                    if marking:
                        marks[words[token]] = mark
        return size, shared

    for post in range(len(offsets) - 1):
        size, compared, differs = -1, -1, True
        for clause in range(offsets[post], offsets[post + 1]):
            habit = habits[clause]
            if habit < 0 or holders[habit] == post:
                continue
            size = marked(post, post, True)[0] if size < 0 else size
            if size < LEAST_WORDS:
                break
            if holders[habit] not in (-1, compared):
                compared = holders[habit]
                other_size, shared = marked(compared, post, False)
                differs = shared < ALIKE * min(size, other_size)
            n_posts[habit] += 1
            n_different[habit] += differs or holders[habit] < 0
            holders[habit] = post
    is_standing = np.zeros(len(habits), np.bool_)
    for clause, habit in enumerate(habits):
        if habit >= 0:
            is_standing[clause] = n_different[habit] >= max(LEAST_POSTS, n_posts[habit] / 2)
    return is_standing
