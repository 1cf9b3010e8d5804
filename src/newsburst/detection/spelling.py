"""From a window's hashes back to words as people wrote them."""

from collections import Counter

import numpy as np

from newsburst.detection.window import Window
from newsburst.kernels import Bytes, Ints, kernel
from newsburst.text.hashing import SEED, absorb
from newsburst.text.language import LANGUAGES, identify, vote
from newsburst.text.tokens import BREAK, HASHTAG, OPENS

USES_COMPARED = 9
POSTS_SAMPLED = 30


def spellings(window: Window, phrases: Ints, posts: Ints) -> list[str]:
    """The commonest spelling of each phrase in these posts, and a hashtag only where there is no other."""
    tokens = window.tokens
    spans = _best_uses(
        tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends,
        window.phrases.at, window.phrases.lengths, phrases, posts,
    )  # fmt: skip
    text = tokens.text.data
    return [" ".join(str(text[start:end], "utf-8").split()) for start, end in spans.tolist() if end]


def language_of(window: Window, posts: Ints) -> str | None:
    """The main language of some posts: as the user gave it, as the platform says, or as their words show."""
    if window.lang:
        return window.lang
    sample, stated = posts[:: 1 + len(posts) // POSTS_SAMPLED], window.posts["lang"]
    if stated.null_count() < len(stated) and (votes := Counter(stated.gather(sample).drop_nulls())):
        return str(votes.most_common(1)[0][0])
    masks = _function_masks(window.tokens.offsets, window.phrases.at, window.word_languages, sample)
    winner = vote(masks, np.array([0, len(masks)]), len(LANGUAGES))[0]
    return LANGUAGES[winner] if winner >= 0 else identify(" ".join(map(window.tokens.post, sample[:5])))


@kernel
def _function_masks(offsets: Ints, at: Ints, word_languages: Ints, posts: Ints) -> Ints:
    size = 0
    for post in posts:
        size += offsets[post + 1] - offsets[post]
    masks = np.empty(size, np.int64)
    for post in posts:
        for token in range(offsets[post], offsets[post + 1]):
            size -= 1
            masks[size] = word_languages[at[0, token]]
    return masks


@kernel
def _best_uses(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints,
    at: Ints, lengths: Bytes, phrases: Ints, posts: Ints,
) -> Ints:  # fmt: skip
    spans = np.zeros((len(phrases), 2), np.int64)
    forms, votes = np.empty(USES_COMPARED, np.uint64), np.empty(USES_COMPARED, np.int64)
    for place, phrase in enumerate(phrases):
        n, seen, best = lengths[phrase] - 1, 0, 0
        for post in posts:
            for token in range(offsets[post], offsets[post + 1]):
                if at[n, token] != phrase or seen == USES_COMPARED:
                    continue
                first, last = token, token + n
                while flags[first] & (HASHTAG | BREAK) == HASHTAG:
                    first -= 1
                while last + 1 < len(flags) and flags[last + 1] & (HASHTAG | BREAK) == HASHTAG:
                    last += 1
                is_tag = flags[first] & HASHTAG != 0
                start, end = text_offsets[post] + starts[first] - is_tag, text_offsets[post] + ends[last]
                form = SEED
                for byte in range(start, end):
                    form = absorb(form, text[byte])
                # A sentence's first word has a capital whatever it is, so its spelling says less.
                forms[seen], votes[seen] = form, 1 if is_tag else 10 if flags[token] & OPENS else 25
                seen += 1
                support = 0
                for use in range(seen):
                    support += votes[use] * (forms[use] == form)
                if support > best:
                    best, spans[place, 0], spans[place, 1] = support, start, end
            if seen == USES_COMPARED:
                break
    return spans
