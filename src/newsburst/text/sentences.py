"""Where sentences start, and a long text in stretches of whole ones."""

from collections.abc import Iterator

from newsburst.text.passage import Passage
from newsburst.text.tokens import CAPITAL, OPENS

LONGEST_ABBREVIATION = 5


def opens_sentence(passage: Passage, word: int) -> bool:
    """A full stop after a short name may end an abbreviation, as in "Athens, Ga. on Monday"."""
    if not passage.flags[word] & OPENS:
        return False
    is_short_name = passage.flags[word - 1] & CAPITAL and len(passage.raw(word - 1)) <= LONGEST_ABBREVIATION
    return word == 0 or not (is_short_name and passage.gap(word) in (".", ". ", "., "))


def sentence_around(passage: Passage, word: int) -> tuple[int, int]:
    """Its first word, and the word after its last."""
    first = next((at for at in range(word, 0, -1) if opens_sentence(passage, at)), 0)
    return first, next(
        (at for at in range(word + 1, len(passage)) if opens_sentence(passage, at)), len(passage)
    )


def stretches_of(text: str, most: int) -> Iterator[tuple[int, str]]:
    """Each of at most `most` words, with the character at which it starts."""
    passage, first, start = Passage.of(text), 0, 0
    while len(passage) - first > most:
        ends = range(first + most, first + most // 4, -1)
        stop = next((word for word in ends if opens_sentence(passage, word)), first + most)
        size = (
            len(passage.quote(first, stop)) + len(passage.gap(stop)) + (0 if first else len(passage.gap(0)))
        )
        yield start, text[start : start + size]
        first, start = stop, start + size
    yield start, text[start:]
