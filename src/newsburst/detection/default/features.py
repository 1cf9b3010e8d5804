"""What the default filter knows of a candidate: signals that mean the same in any stream and language."""

import numpy as np

from newsburst.background.counts import ALL_SOURCES, ALL_WORDS, SOURCES, SQUARES, USES
from newsburst.detection.context import WindowContext
from newsburst.detection.cues import BITS, CUES
from newsburst.detection.default.burst import Bursts
from newsburst.detection.sparse import Rows, bit_counts, distinct
from newsburst.kernels import Bytes, Floats, Ints, kernel
from newsburst.text.tokens import CAPITAL, HASHTAG, IS_REPLY, OPENS

# A phrase recurs if it came in this many earlier bursts, of at least this share of its present size.
EARLIER_BURSTS, LIKE_SIZE = 1.8, 0.5
# A word has risen if its sources are this many times those of the last few windows.
RISEN = 1.25
# With no past, any name looks new, until the posts share about this much beside it.
DEEP = 6
# Posts without capitals cannot show names, which must not count against them.
USUAL_NAMES = 0.4
CALENDAR, WEEKDAY, REPORT = (BITS[name] for name in ("calendar", "weekday", "report"))
# Three more bits beside a post's cues.
CASED, TAGGED, REPLY = (1 << len(CUES) + bit for bit in range(3))


def measure(
    context: WindowContext, bursts: Bursts, weights: Floats, segments: Rows, posts: Rows
) -> dict[str, Floats]:
    window, n_posts = context.window, posts.sizes
    n_texts, n_authors = distinct(posts, window.originals), distinct(posts, window.authors)
    n_voices = np.minimum(n_texts, n_authors) if window.has_crowd else n_texts
    if window.authors.max() >= 2:  # One outlet among several is one source, however often it writes.
        n_voices = np.where(n_authors > 1, n_voices, 1)
    cues, report_words, words = _cues(
        window.tokens.offsets, window.tokens.flags, window.phrases.at, context.cues, posts
    )
    cues |= (window.traits(IS_REPLY) > 0) * REPLY
    *cue_shares, cased, tagged, replies = bit_counts(posts, cues, len(CUES) + 3).T / n_posts
    has_risen = bursts.observed[: len(weights)] > RISEN * bursts.lately[: len(weights)]
    shared, leading = _shared_weight(context.words, weights, window.originals, posts)
    risen = _shared_weight(context.words, weights * has_risen, window.originals, posts)[0]
    own_words, past_words = window.phrases.totals[ALL_WORDS] + 1, context.past.whole.totals[ALL_WORDS]
    of_phrases = _of_phrases(context, bursts, segments)
    return {
        "sources": n_voices * 1.0,
        "share": n_voices / window.phrases.totals[ALL_SOURCES],
        "copies": 1 - n_texts / n_posts,
        "flood": 1 - n_voices / n_texts,
        "shared": shared,
        "depth": np.maximum(shared - leading, 0),
        "risen": risen / np.maximum(shared, 1e-9),
        "length": words / n_posts,
        "unproven": np.maximum(0, 1 - past_words / own_words) / (1 + np.maximum(shared - leading, 0) / DEEP),
        "peak": _peaks(posts),
        "phrases": segments.sizes * 1.0,
        **of_phrases,
        "names": of_phrases["names"] + (0 if context.anchors else (1 - cased) * USUAL_NAMES),
        **dict(zip(CUES, cue_shares, strict=True)),
        "tags": tagged,
        "reply": replies,
        "news": np.add.reduceat(context.news[posts.columns[: posts.offsets[-1]]], posts.offsets[:-1])
        / n_posts,
        "report_words": report_words / np.maximum(words, 1),
    }


def _of_phrases(context: WindowContext, bursts: Bursts, segments: Rows) -> dict[str, Floats]:
    """Means over each candidate's phrases, in which the more surprising count for more."""
    known, phrases, starts = context.window.phrases, segments.columns, segments.offsets[:-1]
    past, observed = context.past.whole.values[phrases], np.maximum(bursts.observed[phrases], 1)
    earlier_size = past[:, SQUARES] / np.maximum(past[:, SOURCES], 1)
    firsts = known.firsts[phrases]
    first_words, last_words = known.at[0, firsts], known.at[0, firsts + known.lengths[phrases] - 1]
    is_tag = context.window.tokens.flags[firsts] & HASHTAG > 0
    values = {
        "rise": np.log(np.maximum(observed / bursts.expected[phrases], 1)),
        "names": context.q(phrases),
        "slogan": is_tag * np.maximum(0, 1 - known.counts[phrases, USES] / observed),
        "dated": (context.cues[first_words] | context.cues[last_words] | context.cues[phrases])
        & (CALENDAR | WEEKDAY)
        > 0,
        "recurring": (earlier_size >= np.maximum(LIKE_SIZE * observed, 3))
        & (past[:, SOURCES] >= EARLIER_BURSTS * earlier_size),
    }
    surprises = bursts.surprise[phrases] + 1e-6
    means = np.add.reduceat(np.array(list(values.values())) * surprises, starts, axis=1)
    features = dict(zip(values, means / np.add.reduceat(surprises, starts), strict=True))
    return features | {"rise": np.exp(features["rise"]), "surprise": np.maximum.reduceat(surprises, starts)}


@kernel
def _cues(offsets: Ints, flags: Bytes, at: Ints, cues: Ints, posts: Rows) -> tuple[Ints, Floats, Floats]:
    """The cues in each post; then each candidate's number of reporting words, and of all words."""
    masks = np.zeros(len(offsets) - 1, np.int64)
    report_words, words = np.zeros(len(posts.offsets) - 1), np.zeros(len(posts.offsets) - 1)
    for candidate in range(len(words)):
        for post in posts.columns[posts.offsets[candidate] : posts.offsets[candidate + 1]]:
            for token in range(offsets[post], offsets[post + 1]):
                flag, cue = flags[token], cues[at[0, token]]
                # "Veterans Day" and #FridayFeeling name an occasion; "all day" and "on Friday" do not.
                if cue and not flag & HASHTAG:
                    cue &= ~WEEKDAY if flag & (CAPITAL | OPENS) == CAPITAL else ~(WEEKDAY | CALENDAR)
                for n in range(1, len(at)):
                    if at[n, token] >= 0:
                        cue |= cues[at[n, token]]
                masks[post] |= cue | (flag & CAPITAL != 0) * CASED | (flag & HASHTAG != 0) * TAGGED
                report_words[candidate] += cue & REPORT != 0
            words[candidate] += offsets[post + 1] - offsets[post]
    return masks, report_words, words


@kernel
def _shared_weight(words: Rows, weights: Floats, originals: Ints, posts: Rows) -> tuple[Floats, Floats]:
    """For each candidate, the mean weight of the words that two of its texts share, and one word's most."""
    shared, holders = np.zeros(len(posts.offsets) - 1), np.zeros(words.width, np.int32)
    leading = np.zeros(len(shared))
    for candidate in range(len(shared)):
        own, texts = posts.columns[posts.offsets[candidate] : posts.offsets[candidate + 1]], 0
        for post in own:
            if originals[post] == post:
                texts += 1
                for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
                    shared[candidate] += holders[word] * weights[word]
                    holders[word] += 1
        for post in own:
            for word in words.columns[words.offsets[post] : words.offsets[post + 1]]:
                pairs = holders[word] * (holders[word] - 1.0) / 2
                leading[candidate], holders[word] = max(leading[candidate], pairs * weights[word]), 0
        shared[candidate] /= max(texts * (texts - 1) / 2, 1)
        leading[candidate] /= max(texts * (texts - 1) / 2, 1)
    return shared, leading


@kernel
def _peaks(posts: Rows) -> Floats:
    """How closely each candidate's posts come together: 0 if they are spread evenly, 1 if all at once."""
    peaks = np.empty(len(posts.offsets) - 1)
    for candidate in range(len(peaks)):
        own = posts.columns[posts.offsets[candidate] : posts.offsets[candidate + 1]]
        half, shortest = (len(own) + 1) // 2, posts.width // 2 + 1
        for first in range(len(own) - half):
            shortest = min(shortest, own[first + half] - own[first])
        peaks[candidate] = max(0, 1 - 2 * shortest / posts.width)
    return peaks
