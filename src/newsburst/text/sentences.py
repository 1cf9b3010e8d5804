"""Where sentences start and end, and a long text in stretches of whole ones."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from newsburst.kernels import Bytes, Ints, inline, kernel, subroutine
from newsburst.text.characters import KINDS, MARK, decode, kind_of
from newsburst.text.lexicon import function_words
from newsburst.text.passage import Passage
from newsburst.text.tokens import CAPITAL, OPENS, Tokens
from newsburst.text.words import APOSTROPHE, COLON, CURLY_APOSTROPHE, DOT, LETTER_S

# The columns of a sentence: its post's place among those asked for, its tokens, its bytes in the post, and
# what parts it from the one before.
PLACE, FIRST, STOP, START, END, JOINT = range(6)
# A GAP held a link, a bar or words that were set aside. A post opens with a LINE.
NOTHING, FULL_STOP, GAP, LINE = range(4)
# In letters: a word that may be an abbreviation if it has a capital, and one that may be whatever it has.
LONGEST_ABBREVIATION, LONGEST_TITLE = 5, 3
# In UTF-8, the scripts without capitals start with this byte or a later one. An initial has a vowel sign.
CASELESS, LONGEST_INITIAL = 0xD6, 2
SPACE, COMMA, HYPHEN, BAR, BRACKET, NEW_LINE, WIDE_COLON = map(ord, " ,-|]\n：")


def sentences_in(tokens: Tokens, posts: Ints, words: Ints, word_languages: Ints, most: int) -> Ints:
    """The first `most` of each post. `word_languages[words]` is not 0 for a function word."""
    return _split(
        tokens.text, tokens.text_offsets, tokens.offsets, tokens.flags, tokens.starts, tokens.ends,
        words, word_languages, KINDS, posts, most,
    )  # fmt: skip


def sentence_around(passage: Passage, word: int) -> tuple[int, int]:
    """Its first word, and the word after its last."""
    edges = [0, *_openings(passage)[1:], len(passage)]
    after = min(bisect_right(edges, word), len(edges) - 1)
    return edges[after - 1], edges[after]


def stretches_of(text: str, most: int) -> Iterator[tuple[int, str]]:
    """Each of at most `most` words, with the character at which it starts."""
    passage, first, start = Passage.of(text), 0, 0
    openings = set(_openings(passage)) if len(passage) > most else set()
    while len(passage) - first > most:
        ends = range(first + most, first + most // 4, -1)
        stop = next((word for word in ends if word in openings), first + most)
        size = (
            len(passage.quote(first, stop)) + len(passage.gap(stop)) + (0 if first else len(passage.gap(0)))
        )
        yield start, text[start : start + size]
        first, start = stop, start + size
    yield start, text[start:]


def _openings(passage: Passage) -> list[int]:
    tokens, size = passage.tokens(), len(passage)
    languages, words = function_words().masks(tokens.hashes), np.arange(size, dtype=np.int32)
    firsts: list[int] = sentences_in(tokens, np.zeros(1, np.int32), words, languages, size)[:, FIRST].tolist()
    return firsts


@kernel
def _split(
    text: Bytes, text_offsets: Ints, offsets: Ints, flags: Bytes, starts: Ints, ends: Ints,
    words: Ints, word_languages: Ints, kinds: Bytes, posts: Ints, most: int,
) -> Ints:  # fmt: skip
    room = 0
    for post in posts:
        room += min(offsets[post + 1] - offsets[post], most)
    found, size = np.empty((room, 6), np.int64), 0
    for place, post in enumerate(posts):
        origin, first, stop, full = text_offsets[post], offsets[post], offsets[post + 1], size + most
        if first == stop:
            continue
        start, joint = _read_gap(text, origin, origin + starts[first], LINE, kinds)[2], LINE
        for token in range(first + 1, stop + 1):
            if token < stop and not flags[token] & OPENS:
                continue
            last, until = token - 1, origin + starts[token] if token < stop else text_offsets[post + 1]
            word, gap = text[origin + starts[last] : origin + ends[last]], text[origin + ends[last] : until]
            following, end, opening = _read_gap(text, origin + ends[last], until, FULL_STOP, kinds)
            if following == FULL_STOP:
                are_functional = word_languages[words[last]] != 0, word_languages[words[token]] != 0
                if _goes_on(word, gap, flags[last : min(token + 2, stop)], are_functional):
                    continue
            is_markdown_link = following == GAP and gap[0] == BRACKET and not flags[token] & CAPITAL
            if following == NOTHING or is_markdown_link:
                continue
            found[size, PLACE], found[size, FIRST], found[size, STOP] = place, first, token
            found[size, START], found[size, END], found[size, JOINT] = start - origin, end - origin, joint
            size, first, start, joint = size + 1, token, max(opening, end), following
            if size == full:
                break
    return found[:size]


@subroutine
def _goes_on(word: Bytes, gap: Bytes, flags: Bytes, are_functional: tuple[bool, bool]) -> bool:
    """Whether the stop after a word is a false one. `flags` are those of the word and of up to two more."""
    is_spaced, opens_with_capital = gap[-1] == SPACE, flags[1] & CAPITAL != 0
    if trails_off(gap):  # Korean and Japanese titles join their halves so.
        return not is_spaced
    if gap[0] != DOT or len(gap) > 1 + is_spaced + (gap[min(1, len(gap) - 1)] in (COMMA, HYPHEN)):
        return False
    letters, has_dot = 0, False
    for byte in word:
        letters, has_dot = letters + (byte & 0xC0 != 0x80), has_dot or byte == DOT
    if word[0] >= CASELESS:
        return letters <= LONGEST_INITIAL or has_dot
    is_name = flags[0] & CAPITAL != 0 and (letters <= LONGEST_ABBREVIATION or has_dot)
    if not is_spaced:  # An address or a file's name: "example.org".
        return is_name or not opens_with_capital
    is_short = letters <= LONGEST_TITLE and (flags[0] & CAPITAL != 0 or not are_functional[0])
    if not opens_with_capital:
        return is_name or is_short or has_dot
    # "in Iran. The army" ends, but "Const. Lee", "3. Oktober" and "Rep. Will Lee" do not.
    is_title = is_short and len(flags) > 2 and flags[2] & CAPITAL != 0
    return (is_name or is_short) and (is_title or not are_functional[1])


@inline
def trails_off(signs: Bytes) -> bool:
    """Whether an ellipsis is among them."""
    found = False
    for at in range(1, len(signs)):
        found |= signs[at - 1] == signs[at] == DOT or (signs[at - 1] == 0x80 and signs[at] == 0xA6)
    return found


@subroutine
def _read_gap(text: Bytes, start: int, until: int, joint: int, kinds: Bytes) -> tuple[int, int, int]:
    """What lies between two words, where the signs that close the one end, and where the other's start."""
    code, width = decode(text, start)
    if joint != LINE and code in (APOSTROPHE, CURLY_APOSTROPHE) and text[start + width] | 32 == LETTER_S:
        start = min(start + width + 1, until)  # The tokeniser leaves a possessive out of its word.
    end, opening, at, opens_line = -1, start, start, joint == LINE
    while at < until:
        code, width = decode(text, at)
        is_letter = kind_of(code, kinds) >= MARK
        if is_letter or code in (NEW_LINE, BAR):
            end = end if end >= 0 else opening - 1 if is_letter and opening > start else at
            opens_line = code == NEW_LINE
            joint, opening = max(joint, LINE if opens_line else GAP), at + width
        elif code == SPACE and not opens_line:
            opening = at + 1
        elif code in (COLON, WIDE_COLON) and joint == FULL_STOP:
            joint = NOTHING
        at += width
    return joint, end if end >= 0 else until if opening == start else opening - 1, opening
