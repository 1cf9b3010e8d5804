"""Finding the cause that a post gives."""

from functools import cache

from newsburst.frames.values.phrases import LANGUAGES, PhraseMatcher, entries_of, wording
from newsburst.frames.values.words import Words

_LONGEST = 6


def reason_in(words: Words, lang: str | None) -> tuple[int, int] | None:
    """The words after "caused by" and its like, up to the end of the phrase."""
    start = None
    limit = len(words.raw)
    for first, stop, meaning in _phrases(lang if lang in LANGUAGES else "en").find(words):
        if start is None:
            start = stop if "cause" in meaning else None
        else:
            limit = first
            break
    if start is None:
        return None
    end = start
    while end < min(limit, start + _LONGEST) and words.raw[end].isalpha():
        end += 1
    return (start, end) if end > start else None


@cache
def _phrases(lang: str) -> PhraseMatcher:
    lists = wording(lang)
    return PhraseMatcher(entries_of({**lists.get("reasons", {}), "break": lists["casualties"]["break"]}))
