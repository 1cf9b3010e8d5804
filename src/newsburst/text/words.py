"""Reading one word, or one link, from UTF-8 bytes that end in white space."""

import numpy as np

from newsburst.kernels import Bytes, Ints, inline, subroutine
from newsburst.text.characters import (
    CASELESS,
    CONSONANT,
    DIGIT,
    FOLD_BITS,
    HAN,
    LEADING_VOWEL,
    MARK,
    SILENT,
    TABLE_SIZE,
    UPPER,
    decode,
    kind_of,
)
from newsburst.text.hashing import SEED, absorb, finish

DOT, COMMA, COLON, SLASH, HYPHEN, UNDERSCORE, APOSTROPHE = b".,:/-_'"
CURLY_APOSTROPHE, BREVE, CYRILLIC_I = 0x2019, 0x306, 0x438
LETTER_S, LETTER_L, LETTER_D, LETTER_W = b"sldw"
LONGEST_HOST = 64


@inline
def _absorb_folded(state: np.uint64, folded: int) -> np.uint64:
    while folded:
        state = absorb(state, folded & (1 << FOLD_BITS) - 1)
        folded >>= FOLD_BITS
    return state


@inline
def _joins(text: Bytes, start: int, at: int, code: int, after: int, last: int, kinds: Bytes) -> bool:
    """Whether punctuation lies inside a word: 7.2, U.S, don't; but not l'attaque or Obama's."""
    if code != DOT and code != COMMA and code != COLON and code != APOSTROPHE and code != CURLY_APOSTROPHE:
        return False
    following, width = decode(text, after)
    kind = kind_of(following, kinds)
    if kind < DIGIT or kind > CASELESS:
        return False
    alone = kind_of(decode(text, after + width)[0], kinds) < SILENT
    if code in (APOSTROPHE, CURLY_APOSTROPHE):
        elided = at == start + 1 and (text[start] | 32 == LETTER_L or text[start] | 32 == LETTER_D)
        return not elided and not (alone and following | 32 == LETTER_S)
    if last == DIGIT:
        return kind == DIGIT
    return code == DOT and alone and (at == start + 1 or text[at - 2] == DOT)


@subroutine
def read_word(text: Bytes, start: int, in_tag: bool, kinds: Bytes, folds: Ints) -> tuple[int, np.uint64]:
    """The word's end and hash. In a hashtag, a capital starts a new word."""
    state = run_state = SEED
    at, capitals, last, previous, run = start, 0, SILENT, 0, 0
    while True:
        code, width = decode(text, at)
        kind = kind_of(code, kinds)
        if kind < SILENT or kind > CASELESS:
            if not _joins(text, start, at, code, at + width, last, kinds):
                return at, finish(state)
        elif kind != SILENT:
            if kind == UPPER:
                ends_acronym = capitals > 1 and 97 <= text[at + 1] <= 122
                if in_tag and at > start and (last != UPPER or ends_acronym):
                    return at, finish(state)
                capitals += 1
            folded = folds[code]
            run = run + 1 if folded == previous and kind != DIGIT else 1
            # Three or more of a letter count as one: "goooolo" is "golo", but "carrillo" stays.
            state = _absorb_folded(state, folded) if run < 3 else run_state
            if run == 1:
                run_state = state
            last, previous = kind, folded
        elif code == BREVE and previous == CYRILLIC_I:
            state = absorb(state, BREVE)
        at += width


@subroutine
def is_letter(byte: int) -> bool:
    return 97 <= byte | 32 <= 122


@inline
def read_plain_word(text: Bytes, start: int) -> tuple[int, np.uint64]:
    """A short cut past `read_word` for most words: ASCII letters, none stretched. Ends at 0 for any other."""
    state, at, previous, before, stretched = SEED, np.uint64(start), 0, 0, False
    while is_letter(text[at]):
        letter = text[at] | 32
        stretched |= (letter == previous) & (letter == before)
        state, previous, before = absorb(state, letter), letter, previous
        at += np.uint64(1)
    is_plain = (text[at] <= 32 or (text[at] < 48 and text[at + np.uint64(1)] <= 32)) and not stretched
    return int(np.int64(at)) if is_plain else 0, finish(state)


@subroutine
def read_unspaced(text: Bytes, start: int, kinds: Bytes, folds: Ints) -> tuple[int, np.uint64]:
    """One Han character, a run of one kana, or roughly one syllable of Thai, Lao, Khmer or Burmese."""
    state, at = SEED, start
    first = last = kind_of(decode(text, start)[0], kinds)
    while True:
        code, width = decode(text, at)
        kind = kind_of(code, kinds)
        if at > start and kind != MARK and kind != SILENT:
            if first in (CONSONANT, LEADING_VOWEL):
                # A consonant with a vowel or tone of its own opens the next syllable.
                # Look past a consonant only: nothing follows the last line break.
                voiced = kind == CONSONANT and kind_of(decode(text, at + width)[0], kinds) == MARK
                ends = kind != CONSONANT or (last != LEADING_VOWEL and (voiced or at - start >= 15))
            else:
                ends = kind != first or kind == HAN
            if ends:
                return at, finish(state)
        state = _absorb_folded(state, folds[code] if code < TABLE_SIZE else code)
        last = kind
        at += width


@inline
def _is_alphanumeric(byte: int) -> bool:
    return 48 <= byte <= 57 or is_letter(byte)


@subroutine
def read_handle(text: Bytes, start: int) -> tuple[int, np.uint64]:
    """The end and hash of an @name, with its server where it has one."""
    state, at = absorb(SEED, 64), start + 1
    while (
        _is_alphanumeric(text[at])
        or text[at] == UNDERSCORE
        or ((text[at] == DOT or text[at] == 64) and 97 <= text[at + 1] <= 122)
    ):
        state = absorb(state, text[at] | 32)
        at += 1
    return at, finish(state)


@subroutine
def link_end(text: Bytes, start: int, word_end: int) -> int:
    """Where the link that opens with this word ends, or 0 if there is none."""
    at = word_end
    if text[at] == COLON:
        is_link = text[at + 1] == SLASH
    else:
        while at < start + LONGEST_HOST and (_is_alphanumeric(text[at]) or text[at] in (DOT, HYPHEN)):
            at += 1
        is_web = word_end == start + 3 and text[start] == text[start + 1] == text[start + 2] == LETTER_W
        is_link = at > word_end + 2 and (is_web or (text[at] == SLASH and text[at - 1] >= 97))
    if not is_link:
        return 0
    while 32 < text[at] < 128:
        at += 1
    return at
