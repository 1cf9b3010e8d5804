"""What to expect of a phrase when the stream has little or no past."""

from itertools import pairwise

import numpy as np

from newsburst.background.counts import ALL_WORDS, SOURCES
from newsburst.background.everyday import ENOUGH_WORDS, everyday_rates
from newsburst.background.rolling import ENOUGH_PAST
from newsburst.detection.context import WindowContext
from newsburst.detection.sparse import column_sizes
from newsburst.kernels import Floats

# The everyday table knows nothing of a stream at the first share of its words, and enough at the second.
STRANGE, FAMILIAR = 0.2, 0.5
# However short the past, so many sources of a phrase in it halve the doubt.
OFTEN = 8


def with_little_past(context: WindowContext, usual: Floats) -> Floats:
    """Blend what the past expects with guesses from everyday use and from the window itself."""
    phrases, n_words = context.window.phrases, context.words.width
    observed = phrases.counts[:, SOURCES]
    size, past_size = phrases.totals[ALL_WORDS] + 1, context.past.whole.totals[ALL_WORDS]
    everyday = everyday_rates(phrases.keys) * size
    uses = observed[:n_words] * context.window.is_content
    familiarity = np.interp(uses @ (everyday[:n_words] > 0) / max(uses.sum(), 1), (STRANGE, FAMILIAR), (0, 1))

    quietest, chance = _quietest_quarter(context), _by_chance(context)
    lenient = np.maximum(everyday, np.concatenate([2 * quietest, 2 * chance]))
    # Where the table does not know the language, a word is taken to be as common as it could be.
    steady = np.minimum(observed[:n_words], 4 * (quietest + 2 * np.sqrt(quietest + 1)))
    wary = np.maximum(everyday, np.concatenate([steady, 2 * chance + 0.5]))

    def blend(guess: Floats, enough: float) -> Floats:
        doubt = max(0, 1 - past_size / enough) * OFTEN / (OFTEN + context.past.whole.values[:, SOURCES])
        return usual * (1 - doubt) + guess * doubt

    enough = ENOUGH_PAST * size
    result: Floats = familiarity * blend(lenient, max(ENOUGH_WORDS, enough)) + (1 - familiarity) * blend(
        wary, enough
    )
    return result


def _quietest_quarter(context: WindowContext) -> Floats:
    """Each word's sources in the quarter of the window's posts that uses it least."""
    words = context.words
    edges = [len(context.window.times) * quarter // 4 for quarter in range(5)]
    uses = np.array([column_sizes(words.part(slice(*quarter))) for quarter in pairwise(edges)])
    shares: Floats = uses.min(axis=0) / np.maximum(uses.sum(axis=0), 1)
    return context.window.phrases.counts[: words.width, SOURCES] * shares


def _by_chance(context: WindowContext) -> Floats:
    """How often each longer phrase would form if its last word fell anywhere."""
    phrases, n_words = context.window.phrases, context.words.width
    observed, firsts, lengths = (
        phrases.counts[:, SOURCES],
        phrases.firsts[n_words:],
        phrases.lengths[n_words:],
    )
    heads, tails = phrases.at[lengths - 2, firsts], phrases.at[0, firsts + lengths - 1]
    chance: Floats = observed[heads] * observed[tails] / (phrases.totals[ALL_WORDS] + 1)
    return chance
