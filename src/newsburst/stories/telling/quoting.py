"""Choosing the sentences and posts that speak for a story."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from newsburst.detection.headlines.choice import rate
from newsburst.detection.sparse import rows_of
from newsburst.detection.window import Window
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.model.frame import Frame
from newsburst.stories.telling.current_toll import TollCheck
from newsburst.text.vectors.table import Directions, cosine, word_vectors

MOST_SENTENCES, MOST_EVIDENCE = 3, 6
# A sentence adds to others if this many of its words, and this share of them, are new.
NEW_WORDS, NEW_SHARE = 3, 0.5
# The cosine from which a word repeats another, as "killed" does "kills".
SAME_WORD = 0.7
# Of a summary's sentence: how much it must read like news, and its least chance as a share of the headline's.
LEAST_NEWS, LEAST_CHANCE = 0.4, 0.15


class Quote(NamedTuple):
    row: int
    text: str
    sentence: int | None


class Quoter:
    """Over a sample of a story's posts, which it knows by their rows, with the language of each."""

    def __init__(self, sample: Window, langs: np.ndarray, frame: Frame | None) -> None:
        self._sample, self._fit, self._toll_check = sample, sample.posts["fit"].to_numpy(), TollCheck(frame)
        n_words, everything = len(sample.is_content), rows_of([np.arange(len(langs))], len(langs))
        self._directions, _ = word_vectors(sample.tokens, sample.phrases.firsts[:n_words])
        self._sentences, self._newsiness, chances = rate(sample, self._directions, everything)
        self._chances = chances * np.sqrt(self._fit[self._sentences.posts] + 0.01)
        self._langs, spoken = langs[self._sentences.posts], Counter(langs)
        self._leanings = np.sqrt([spoken[lang] for lang in self._langs])
        self._words = sample.content_words()
        self._holders = np.arange(len(langs)).repeat(self._words.sizes)
        self._uses = np.bincount(self._words.columns, sample.is_original[self._holders], n_words)

    def headline(self, lang: str | None = None) -> Quote:
        """In one language, or else with a leaning to the commonest. Empty if no post has a word."""
        worth = self._chances * (self._langs == lang if lang else self._leanings)
        worth *= self._toll_check.timeliness(self._sample.times[self._sentences.posts])
        if not worth.any():
            return Quote(0, "", None)
        return self._best(worth, lang) or self._quote(int(worth.argmax()))

    def summary(self, headline: Quote, lang: str | None) -> list[Quote]:
        """Sentences that add to the headline and to one another, in its language."""
        if headline.sentence is None:
            return []
        quotes, unsaid = [headline], self._sample.is_content.copy()
        sizes = self._sums(unsaid)
        is_fit = (self._newsiness >= LEAST_NEWS) & (self._langs == lang) & ~self._sentences.is_pair
        is_fit &= self._chances >= LEAST_CHANCE * self._chances[headline.sentence]
        while len(quotes) <= MOST_SENTENCES and is_fit.any():
            unsaid &= ~self._said_in(quotes[-1])
            is_fit &= self._sums(unsaid) >= np.maximum(NEW_WORDS, NEW_SHARE * sizes)
            # A detail that several sources give comes first.
            gains = self._sums(unsaid * np.sqrt(self._uses)) / np.sqrt(sizes + 5)
            if quote := self._best(is_fit * gains * self._chances, lang):
                quotes.append(quote)
            else:
                break
        return quotes[1:]

    def evidence(self, headline: Quote) -> list[int]:
        """The first post that fits well and the headline's, then by turns the best of other sources, times
        and words.
        """
        sample, words, unsaid = self._sample, self._words, self._uses.astype(float)

        def worth() -> Floats:
            held = np.bincount(self._holders, unsaid[words.columns], len(self._fit))
            worths: Floats = self._fit * held / np.sqrt(words.sizes + 5)
            return worths

        typicality = worth()
        appeal = 1.0 * (
            (self._fit >= 0.8 * np.median(self._fit)) & (typicality >= 0.5 * np.median(typicality))
        )
        periods = (sample.times - sample.times[0]) * MOST_EVIDENCE // (np.ptp(sample.times) + 1)
        chosen, owed = list[int](), list(dict.fromkeys([headline.row, int(appeal.argmax())]))
        while len(chosen) < MOST_EVIDENCE and (owed or (gains := appeal * worth()).any()):
            chosen.append(last := owed.pop() if owed else int(gains.argmax()))
            unsaid[words.row(last)] *= 0.5
            appeal[sample.originals == sample.originals[last]] = 0
            appeal[sample.authors == sample.authors[last]] *= 0.1
            appeal[periods == periods[last]] *= 0.3
        return sorted(chosen)

    def _best(self, worth: Floats, lang: str | None) -> Quote | None:
        best = self._toll_check.best(worth, lambda at: self._quote(at).text, lang)
        return None if best is None else self._quote(best)

    def _quote(self, at: int) -> Quote:
        return Quote(int(self._sentences.posts[at]), self._sentences.text(self._sample.tokens, at), at)

    def _sums(self, by_word: Floats | Bools) -> Floats:
        """Over each sentence."""
        before = np.append(0, by_word[self._sample.phrases.at[0]].cumsum())
        sums: Floats = before[self._sentences.stops] - before[self._sentences.firsts]
        return sums

    def _said_in(self, quote: Quote) -> Bools:
        """For each word, whether the quote has it or one like it."""
        sentences = self._sentences
        words = self._sample.phrases.at[0, sentences.firsts[quote.sentence] : sentences.stops[quote.sentence]]
        return _like(self._directions, words)


@kernel
def _like(directions: Directions, words: Ints) -> Bools:
    is_like = np.zeros(len(directions), np.bool_)
    for word in words:
        is_like[word] = True
        for other in range(len(directions)):
            is_like[other] |= cosine(directions[other], directions[word]) >= SAME_WORD
    return is_like
