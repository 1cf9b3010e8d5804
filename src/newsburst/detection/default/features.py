"""What the default filter knows of a candidate: signals that mean the same in any stream and language."""

import numpy as np

from newsburst.background.counts import ALL_SOURCES, SOURCES, SQUARES
from newsburst.detection.cues import CALENDAR, CUES, WEEKDAY
from newsburst.detection.default.burst import Bursts
from newsburst.detection.scene import Scene
from newsburst.detection.sparse import Rows, bit_counts, distinct
from newsburst.kernels import Bytes, Floats, Ints, kernel
from newsburst.text.tokens import CAPITAL, HASHTAG, NUMBER, OPENS

# A phrase recurs if it came in this many earlier bursts, of at least this share of its present size.
EARLIER_BURSTS, LIKE_SIZE = 1.8, 0.5


def measure(
    scene: Scene, bursts: Bursts, segments: Rows, posts: Rows, nearness: Floats, key_words: Ints
) -> dict[str, Floats]:
    window, phrases = scene.window, segments.columns
    n_posts, n_texts = posts.sizes, distinct(posts, window.originals)
    n_authors = distinct(posts, window.authors)
    n_voices = np.minimum(n_texts, n_authors) if window.has_crowd else n_texts
    surprises = bursts.surprise[phrases] + 1e-6
    total_surprise = np.add.reduceat(surprises, segments.offsets[:-1])

    def of_phrases(values: np.ndarray) -> Floats:
        """The mean over a candidate's phrases, each weighted by its surprise."""
        return np.add.reduceat(values * surprises, segments.offsets[:-1]) / total_surprise

    def of_posts(values: np.ndarray) -> Floats:
        return np.add.reduceat(values[posts.columns], posts.offsets[:-1]) / n_posts

    past, observed = scene.past.whole.values[phrases], bursts.observed[phrases]
    earlier_size = past[:, SQUARES] / np.maximum(past[:, SOURCES], 1)
    recurs = (earlier_size >= np.maximum(LIKE_SIZE * observed, 3)) & (
        past[:, SOURCES] >= EARLIER_BURSTS * earlier_size
    )
    firsts, lengths = window.phrases.firsts[phrases], window.phrases.lengths[phrases]
    edge_cues = (
        scene.cues[window.phrases.at[0, firsts]] | scene.cues[window.phrases.at[0, firsts + lengths - 1]]
    )
    post_cues, numbers = _cues_by_post(
        window.tokens.offsets, window.tokens.flags, window.phrases.at, scene.cues, posts.columns
    )
    cues = dict(zip(CUES, (bit_counts(posts, post_cues, len(CUES)) / n_posts[:, None]).T, strict=True))
    links, tags, _, _, replies = (bit_counts(posts, window.traits, 5) / n_posts[:, None]).T
    return {
        "sources": n_voices * 1.0,
        "share": n_voices / window.phrases.totals[ALL_SOURCES],
        "copies": 1 - n_texts / n_posts,
        "flood": 1 - np.minimum(n_authors / n_texts, 1) * 1.0 if window.has_crowd else 0.0 * n_texts,
        "surprise": np.maximum.reduceat(surprises, segments.offsets[:-1]),
        "evidence": total_surprise / n_voices,
        "rise": np.exp(of_phrases(np.log(np.maximum(observed / bursts.expected[phrases], 1)))),
        "phrases": segments.sizes * 1.0,
        "cohesion": of_posts(nearness),
        "key_words": of_posts(key_words),
        "peak": _peaks(posts),
        "names": of_phrases(scene.q(phrases)),
        "recurring": of_phrases(recurs),
        "dated": of_phrases((edge_cues | scene.cues[phrases]) & (CALENDAR | WEEKDAY) > 0),
        "numbers": of_posts(numbers),
        "links": links,
        "tags": tags,
        "replies": replies,
        **cues,
    }


@kernel
def _cues_by_post(offsets: Ints, flags: Bytes, at: Ints, cues: Ints, posts: Ints) -> tuple[Ints, Floats]:
    """The cues in each of these posts, and the share of its words that are numbers."""
    masks, numbers = np.zeros(len(offsets) - 1, np.int64), np.zeros(len(offsets) - 1)
    for post in posts:
        mask = count = 0
        for token in range(offsets[post], offsets[post + 1]):
            flag, cue = flags[token], cues[at[0, token]]
            count += flag & NUMBER != 0
            # "Veterans Day" and #FridayFeeling name an occasion; "all day" and "on Friday" do not.
            if not flag & HASHTAG:
                cue &= ~WEEKDAY if flag & (CAPITAL | OPENS) == CAPITAL else ~(WEEKDAY | CALENDAR)
            mask |= cue
            for n in range(1, len(at)):
                if at[n, token] >= 0:
                    mask |= cues[at[n, token]]
        masks[post], numbers[post] = mask, count / max(offsets[post + 1] - offsets[post], 1)
    return masks, numbers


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
