"""Which tagger an article needs."""

from collections.abc import Sequence

from newsburst.frames.tagger import LANGUAGES
from newsburst.sources.article import Article
from newsburst.text.language import identify_each

SAMPLE_CHARACTERS = 500


def languages_of(articles: Sequence[Article]) -> list[str | None]:
    guesses = identify_each(
        [article.text[:SAMPLE_CHARACTERS].encode(errors="replace").decode() for article in articles]
    )
    return [a.lang if a.lang in LANGUAGES else guess for a, guess in zip(articles, guesses, strict=True)]


def language_code(written: str | None) -> str | None:
    """ "hi" for "HI" or "hi-IN"."""
    return (written or "").strip().lower().replace("_", "-").partition("-")[0] or None
