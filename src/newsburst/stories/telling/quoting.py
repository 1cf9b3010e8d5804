"""Choosing the sentences and posts that speak for a story."""

from typing import NamedTuple

import numpy as np

from newsburst.detection.cues import cue_masks
from newsburst.detection.describe import FOCUS, SHORTLIST
from newsburst.detection.evidence import centre_of
from newsburst.detection.headline import best_sentence, tidy, word_styles
from newsburst.detection.phrases import phrases_by_post
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Floats, Ints
from newsburst.model.frame import Frame
from newsburst.stories.telling.leading import OVERTAKEN, overtaken_tolls
from newsburst.text.tokens import tokenise

MOST_SENTENCES, MOST_TRIES, MOST_EVIDENCE = 3, 8, 6
# What a word is still worth once it has been said: enough to keep the next sentence on the subject.
SAID = 0.4
# A sentence adds to others if this many of its words, and this share of them, are new.
NEW_WORDS, NEW_SHARE = 3, 0.5


class Quote(NamedTuple):
    row: int
    text: str


class Quoter:
    """Over a sample of a story's posts, which it knows by their rows."""

    def __init__(self, sample: Window, frame: Frame | None) -> None:
        self._sample, self._fit = sample, sample.posts["fit"].to_numpy()
        n_words = len(sample.is_content)
        self._keys = sample.phrases.keys[:n_words]
        columns = np.where(sample.is_content, np.arange(n_words, dtype=np.int32), np.int32(-1))
        self._words = phrases_by_post(sample.tokens.offsets, sample.phrases.at[:1], columns, n_words, False)
        self._styles = word_styles(cue_masks(self._keys))
        self._styles[np.isin(self._keys, overtaken_tolls(frame))] *= OVERTAKEN

    def headline(self, rows: Ints) -> Quote:
        centre, worth = self._weigh(rows)
        return self._sentence(centre, self._shortlist(rows, worth), rows)

    def summary(self, rows: Ints, headline: str) -> list[Quote]:
        """Sentences that add to the headline and to one another."""
        centre, worth = self._weigh(rows)
        left, said = self._shortlist(rows, worth), self._words_of(headline)
        quotes: list[Quote] = []
        for _ in range(MOST_TRIES):
            if not len(left) or len(quotes) == MOST_SENTENCES:
                break
            # The story's main words would outweigh all that is yet to be said.
            weights = np.minimum(centre, centre.max(where=~said, initial=1)) * np.where(said, SAID, 1)
            quote = self._sentence(weights.astype(np.float32), left, rows)
            words = self._words_of(quote.text)
            if (words & ~said).sum() >= max(NEW_WORDS, NEW_SHARE * words.sum()):
                quotes.append(quote)
                said |= words
            left = left[self._sample.originals[left] != self._sample.originals[quote.row]]
        return quotes

    def evidence(self) -> list[int]:
        """The first post that fits well, then by turns the best of other sources, times and words."""
        sample, words, rows = self._sample, self._words, np.arange(len(self._fit), dtype=np.int32)
        unsaid, worth = self._weigh(rows)
        fits = (self._fit >= 0.8 * np.median(self._fit)) & (worth >= 0.5 * np.median(worth))
        chosen = [int(fits.argmax())]
        periods = (sample.times - sample.times[0]) * MOST_EVIDENCE // (np.ptp(sample.times) + 1)
        holders = rows.repeat(words.sizes)
        appeal = fits * self._fit / np.sqrt(words.sizes + 5)
        while len(chosen) < MOST_EVIDENCE:
            last = chosen[-1]
            unsaid[words.row(last)] *= 0.5
            appeal[sample.originals == sample.originals[last]] = 0
            appeal[sample.authors == sample.authors[last]] *= 0.1
            appeal[periods == periods[last]] *= 0.3
            gains = appeal * np.bincount(holders, unsaid[words.columns[: len(holders)]], len(rows))
            if not gains.any():
                break
            chosen.append(int(gains.argmax()))
        return sorted(chosen)

    def _weigh(self, rows: Ints) -> tuple[Floats, Floats]:
        """The weight of each word in these posts, and how well each post stands for them."""
        alike = np.ones(len(self._keys), np.float32)
        centre, typicality = centre_of(self._words, alike, rows.astype(np.int32), self._sample.originals)
        return centre, typicality * self._fit[rows]

    def _shortlist(self, rows: Ints, worth: Floats) -> Ints:
        """The better half: a well-worded sentence must not win from a post that is beside the point."""
        best = np.argsort(-worth, kind="stable")[: min(SHORTLIST, len(rows) // 2 + 2)]
        return rows[best].astype(np.int32)

    def _sentence(self, weights: Floats, shortlist: Ints, rows: Ints) -> Quote:
        tokens = self._sample.tokens
        row, start, end = best_sentence(
            tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends,
            self._sample.phrases.at[0], weights**FOCUS, self._styles, shortlist,
            int(rows[len(rows) * 2 // 3]),
        )  # fmt: skip
        return Quote(row, tidy(tokens.post(row, start, end)))

    def _words_of(self, text: str) -> Bools:
        """For each content word of the sample, whether the text has it."""
        held: Bools = (self._keys[:, None] == tokenise([text]).hashes).any(axis=1) & self._sample.is_content
        return held
