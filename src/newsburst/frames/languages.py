"""Which tagger an article needs."""

from collections.abc import Sequence

from newsburst.frames.tagger import LANGUAGES
from newsburst.sources.article import NewsArticle
from newsburst.text.language import identify_each
from newsburst.text.lexicon import FUNCTION_WORDS

SAMPLE_CHARACTERS = 1000
FEW_WORDS = 12
_SAME_SCRIPT = {"ne": "hi", "as": "bn"}


def languages_of(articles: Sequence[NewsArticle]) -> list[str | None]:
    samples = [article.text.lstrip()[:SAMPLE_CHARACTERS].encode(errors="replace") for article in articles]
    known = [a.lang if a.lang in LANGUAGES else _by_script(s) for a, s in zip(articles, samples, strict=True)]
    unknown = {at: samples[at].decode() for at, lang in enumerate(known) if lang is None}
    if unknown:
        for (at, sample), guess in zip(unknown.items(), identify_each([*unknown.values()]), strict=True):
            known[at] = _settled(guess, sample)
    return known


def _by_script(utf8: bytes) -> str | None:
    """Tamil has its script to itself; Bengali shares its own with Assamese, which adds a letter."""
    for lang, letter in (("ta", "க"), ("bn", "ক")):
        if 8 * utf8.count(letter.encode()[:2]) > len(utf8) and "ৰ".encode() not in utf8:
            return lang
    return None


def _settled(guess: str | None, sample: str) -> str | None:
    """A headline is easily misjudged, so it needs a function word to count as another language."""
    if guess is None or guess in LANGUAGES or len(words := sample.lower().split()) > FEW_WORDS:
        return guess
    letters = "".join(filter(str.isalpha, sample))
    likely = "en" if letters.isascii() else _SAME_SCRIPT.get(guess)
    if likely is None or set(words).intersection(FUNCTION_WORDS.get(guess, ())).difference(
        FUNCTION_WORDS[likely]
    ):
        return guess
    return likely
