"""How much a text reads like news, in any language. models/CARD.md says how that was learnt."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsburst.cores import across_cores
from newsburst.detection.learned.network import Network, shipped_network
from newsburst.detection.patterns import MOST_WORDS, TokenSpans, log_odds
from newsburst.kernels import Bytes, Floats, Ints, kernel
from newsburst.text.tokens import CAPITAL, HASHTAG, MENTION, NUMBER, OPENS, UNSPACED, Tokens
from newsburst.text.vectors.table import DIMENSIONS, UNIT, Directions, are_known

NETWORK, WORDING = (Path(__file__).with_name("models") / name for name in ("news.npz", "wording.npz"))
STEP = np.float32(1 / 32)
"""A pattern's weight is a whole number of these."""
# Shares of words that have a vector of their own. Korean has over a half.
FOREIGN, FLUENT, SAMPLED = 0.2, 0.4, 128
FLAGS = (CAPITAL, HASHTAG, MENTION, NUMBER, OPENS, UNSPACED)
# Signs between words, by a byte of theirs: "?", "!", ":", ",", '"', "/" as in a link, dashes and emoji.
SIGNS = (*b'?!:,"/', 0xE2, 0xF0)
N_FEATURES = DIMENSIONS + len(FLAGS) + len(SIGNS) + 2


class NewsModel(NamedTuple):
    network: Network
    """Over a text's vector and form, so it carries over to every language."""
    wording: Floats
    """What each pattern adds to the network's log-odds."""

    def grade(self, tokens: Tokens, words: Ints, directions: Directions, spans: TokenSpans) -> Floats:
        """From 0 for chatter to 1 for a plain report. `words` is each token's row of `directions`."""
        chances = self.network(features_of(tokens, words, directions, spans))
        news: Floats = chances / (chances + (1 - chances) * np.exp(-log_odds(tokens, spans, self.wording)))
        return news

    def save(self) -> None:
        self.network.save(NETWORK)
        np.savez_compressed(WORDING, steps=np.rint(self.wording / STEP).astype(np.int8))


@cache
def shipped_news() -> NewsModel:
    with np.load(WORDING) as arrays:
        return NewsModel(shipped_network(NETWORK), arrays["steps"] * STEP)


def news_in(tokens: Tokens, words: Ints, directions: Directions) -> Floats:
    """By post."""
    grade = partial(shipped_news().grade, tokens, words, directions)
    news = across_cores(lambda part: grade(TokenSpans.of_posts(tokens, part)), len(tokens.traits))
    return np.concatenate(news) * _fluency(tokens)


def _fluency(tokens: Tokens) -> Floats | float:
    """In a language that the vectors do not know, nothing can be told to be a report."""
    n_tokens, sizes = len(tokens.hashes), np.diff(tokens.offsets)
    if not n_tokens or are_known(tokens, np.arange(0, n_tokens, 1 + n_tokens // SAMPLED)).mean() >= FLUENT:
        return 1.0
    known = np.bincount(
        np.arange(len(sizes)).repeat(sizes), are_known(tokens, np.arange(n_tokens)), len(sizes)
    )
    return np.interp(known / np.maximum(sizes, 1), (FOREIGN, FLUENT), (0, 1)).astype(np.float32)


def features_of(tokens: Tokens, words: Ints, directions: Directions, spans: TokenSpans) -> Floats:
    return _features(tokens.text, *spans, tokens.flags, tokens.starts, tokens.ends, words, directions)


@kernel
def _features(
    text: Bytes, firsts: Ints, stops: Ints, origins: Ints, text_ends: Ints,
    flags: Bytes, starts: Ints, ends: Ints, words: Ints, directions: Directions,
) -> Floats:  # fmt: skip
    features, total = np.zeros((len(firsts), N_FEATURES), np.float32), np.empty(DIMENSIONS, np.int16)
    for post, first in enumerate(firsts):
        own, size, origin = features[post], min(stops[post] - first, MOST_WORDS), origins[post]
        marks, signs = own[DIMENSIONS:], own[DIMENSIONS + len(FLAGS) :]
        total[:] = 0
        for token in range(first, first + size):
            direction = directions[words[token]]
            for at in range(DIMENSIONS):
                total[at] += direction[at]
            for at, flag in enumerate(FLAGS if flags[token] else (0, 0, 0, 0, 0, 0)):
                marks[at] += flags[token] & flag != 0
            following = origin + starts[token + 1] if token + 1 < stops[post] else text_ends[post]
            for byte in text[origin + ends[token] : min(following, origin + ends[token] + 9)]:
                if byte > 32:
                    for at, sign in enumerate(SIGNS):
                        signs[at] = 1 if byte == sign else signs[at]
        scale = np.float32(1 / np.sqrt(size + 1))
        for at in range(DIMENSIONS):
            own[at] = total[at] * scale * np.float32(4 / UNIT)
        for at in range(len(FLAGS)):
            marks[at] = np.sqrt(marks[at]) * scale
        own[-2], own[-1] = 3 * scale, size / MOST_WORDS
    return features
