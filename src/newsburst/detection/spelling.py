"""From a window's hashes back to words as people wrote them."""

from itertools import pairwise

import numpy as np

from newsburst.detection.sparse import Rows, thinned
from newsburst.detection.window import Window
from newsburst.kernels import Bytes, Ints, kernel
from newsburst.text.hashing import SEED, absorb
from newsburst.text.language import LANGUAGES, identify, vote
from newsburst.text.tokens import BREAK, HASHTAG, OPENS

USES_COMPARED = 9
POSTS_SAMPLED = 30


def spellings(window: Window, phrases: Rows, groups: Rows) -> list[list[str]]:
    """The commonest spelling of each group's phrases in its posts; a hashtag only if there is no other."""
    tokens, edges = window.tokens, phrases.offsets.tolist()
    spans = _best_uses(
        tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends,
        window.phrases.at, window.phrases.lengths, phrases, groups,
    )  # fmt: skip
    text = tokens.text.data
    spelt = [" ".join(str(text[start:end], "utf-8").split()) for start, end in spans.tolist()]
    return [list(filter(None, spelt[first:stop])) for first, stop in pairwise(edges)]


def languages_of(window: Window, groups: Rows) -> list[str | None]:
    """The main language of each group of posts: as the user or the platform says, or as their words show."""
    if window.lang:
        return [window.lang] * len(groups.sizes)
    samples, column = thinned(groups, POSTS_SAMPLED), window.posts["lang"]
    edges, posts = samples.offsets.tolist(), samples.columns
    stated = column.gather(posts).to_list() if column.null_count() < len(column) else []
    firsts, sizes = window.tokens.offsets[posts], np.diff(window.tokens.offsets)[posts]
    before = np.append(0, sizes.cumsum())
    words = window.phrases.at[0][np.arange(before[-1]) + np.repeat(firsts - before[:-1], sizes)]
    winners = vote(window.word_languages[words], before[samples.offsets], len(LANGUAGES)).tolist()

    def language(first: int, stop: int, winner: int) -> str | None:
        if said := [lang for lang in stated[first:stop] if lang]:
            return str(max(dict.fromkeys(said), key=said.count))
        if winner >= 0:
            return LANGUAGES[winner]
        return identify(" ".join(map(window.tokens.post, posts[first:stop][:5])))

    return list(map(language, edges, edges[1:], winners))


@kernel
def _best_uses(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints,
    at: Ints, lengths: Bytes, phrases: Rows, groups: Rows,
) -> Ints:  # fmt: skip
    spans = np.zeros((phrases.offsets[-1], 2), np.int64)
    forms, votes = np.empty(USES_COMPARED, np.uint64), np.empty(USES_COMPARED, np.int64)
    group = 0
    for place, phrase in enumerate(phrases.columns[: len(spans)]):
        while phrases.offsets[group + 1] <= place:
            group += 1
        n, seen, best = lengths[phrase] - 1, 0, 0
        for post in groups.columns[groups.offsets[group] : groups.offsets[group + 1]]:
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
