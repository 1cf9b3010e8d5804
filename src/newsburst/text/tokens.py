"""Posts as flat arrays of normalised words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from newsburst.cores import across_cores, each_across_cores
from newsburst.kernels import Bytes, Hashes, Ints, kernel, subroutine
from newsburst.text.characters import (
    CASELESS,
    DIGIT,
    FOLDS,
    FULL_STOP,
    HIRAGANA,
    KINDS,
    PAUSE,
    UPPER,
    decode,
    kind_of,
)
from newsburst.text.hashing import extend
from newsburst.text.utf8 import utf8_of
from newsburst.text.words import (
    APOSTROPHE,
    COLON,
    CURLY_APOSTROPHE,
    DOT,
    LETTER_S,
    UNDERSCORE,
    is_letter,
    link_end,
    read_handle,
    read_plain_word,
    read_unspaced,
    read_word,
)

# Flags of a token. No phrase runs across a BREAK; OPENS marks the first word of a sentence.
BREAK, OPENS, CAPITAL, HASHTAG, NUMBER, MENTION, PARTICLE, UNSPACED = (1 << bit for bit in range(8))
# Traits of a post.
HAS_URL, HAS_HASHTAG, HAS_MENTION, IS_REPOST, IS_REPLY = (1 << bit for bit in range(5))

AT, HASH, AMPERSAND, SEMICOLON, LETTER_R, LETTER_T = b"@#&;rt"


@dataclass(frozen=True)
class Tokens:
    text: Bytes
    """The posts' UTF-8, each followed by a line break."""
    text_offsets: Ints
    offsets: Ints
    """Post p has the tokens offsets[p] to offsets[p + 1]."""
    traits: Bytes
    hashes: Hashes
    flags: Bytes
    starts: Ints
    """Bytes from the start of the token's own post."""
    ends: Ints

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        def column(name: str) -> np.ndarray:
            arrays = [getattr(part, name) for part in parts]
            if name.endswith("offsets"):
                return np.cumsum(np.concatenate([[0], *map(np.diff, arrays)]))
            return np.concatenate(arrays)

        names, n_posts = list(cls.__dataclass_fields__), sum(len(part.traits) for part in parts)
        return cls(*each_across_cores(column, names, n_posts))

    def extents(self, tokens: Ints) -> tuple[Ints, Ints]:
        """Where in `text` these tokens start and end."""
        origins = self.text_offsets[self.offsets.searchsorted(tokens, side="right") - 1]
        return origins + self.starts[tokens], origins + self.ends[tokens]

    def post(self, post: int, start: int = 0, end: int | None = None) -> str:
        """A post's text, or the part between two byte offsets."""
        return str(
            self.text[self.text_offsets[post] : self.text_offsets[post + 1] - 1][start:end].data, "utf-8"
        )


def tokenise(texts: pl.Series | Sequence[str]) -> Tokens:
    """Split texts, none of them null, into words without case, Latin or Greek accents, or stretched letters.

    Links, HTML entities and a leading "RT @name" give no token. #CamelCase hashtags split into their words.
    """
    parts = across_cores(lambda part: _tokenise(texts[part]), len(texts))
    return Tokens.join(parts) if len(parts) > 1 else parts[0]


def _tokenise(texts: pl.Series | Sequence[str]) -> Tokens:
    text, text_offsets = utf8_of(texts)
    return Tokens(text, text_offsets, *_scan(text, text_offsets, KINDS, FOLDS))


def hash_phrases(phrases: pl.Series | Sequence[str]) -> Hashes:
    """The hash of each whole phrase, or 0 for one without a word."""
    tokens = tokenise(phrases)
    return _hash_posts(tokens.hashes, tokens.offsets)


@kernel
def _hash_posts(hashes: Hashes, offsets: Ints) -> Hashes:
    keys = np.zeros(len(offsets) - 1, np.uint64)
    for post in range(len(keys)):
        for token in range(offsets[post], offsets[post + 1]):
            keys[post] = hashes[token] if token == offsets[post] else extend(keys[post], hashes[token])
    return keys


@subroutine
def _entity_end(text: Bytes, start: int) -> int:
    for at in range(start + 1, start + 9):
        if text[at] == SEMICOLON:
            return at + 1
        if text[at] <= 32 or text[at] >= 128:
            break
    return start + 1


@kernel
def _scan(
    text: Bytes, text_offsets: Ints, kinds: Bytes, folds: Ints
) -> tuple[Ints, Bytes, Hashes, Bytes, Ints, Ints]:
    offsets = np.zeros(len(text_offsets), np.int64)
    traits = np.zeros(len(text_offsets) - 1, np.uint8)
    hashes, flags = np.empty(len(text), np.uint64), np.empty(len(text), np.uint8)
    starts, ends = np.empty(len(text), np.int32), np.empty(len(text), np.int32)
    count = 0
    for post in range(len(traits)):
        origin, stop = text_offsets[post], text_offsets[post + 1] - 1
        at, pending, word_end, trait = origin, BREAK | OPENS, -1, 0
        if (
            stop - at > 4
            and text[at] | 32 == LETTER_R
            and text[at + 1] | 32 == LETTER_T
            and text[at + 3] == AT
        ):
            at, trait = read_handle(text, at + 3)[0], IS_REPOST | HAS_MENTION
        while at < stop:
            if is_letter(text[at]) and not pending & HASHTAG:
                end, key = read_plain_word(text, at)
                if end:
                    hashes[count], flags[count] = key, pending | (text[at] < 97) * CAPITAL
                    starts[count], ends[count] = at - origin, end - origin
                    count, at, word_end, pending = count + 1, end + (text[end] == 32), end, 0
                    continue
            code, width = decode(text, at)
            kind, end, flag = kind_of(code, kinds), at + width, 0
            if code == 32:
                pending = pending & ~HASHTAG | (BREAK if pending & HASHTAG else 0)
                at += 1
                continue
            if DIGIT <= kind <= CASELESS:
                end, key = read_word(text, at, pending & HASHTAG != 0, kinds, folds)
                if (text[end] == DOT or text[end] == COLON) and end < stop and text[end + 1] > 32:
                    link = link_end(text, at, end)
                    if link:
                        at, pending, trait = link, BREAK | OPENS, trait | HAS_URL
                        continue
                flag = NUMBER if kind == DIGIT else CAPITAL if kind == UPPER else 0
            elif kind > CASELESS:
                end, key = read_unspaced(text, at, kinds, folds)
                flag = UNSPACED | (PARTICLE if kind == HIRAGANA else 0)
            elif code == AT and at != word_end and read_handle(text, at)[0] > end:
                end, key = read_handle(text, at)
                flag, trait = MENTION | BREAK, trait | HAS_MENTION | (IS_REPLY if at == origin else 0)
            else:
                if code == HASH and at != word_end and kind_of(decode(text, end)[0], kinds) > DIGIT:
                    pending, trait = pending | HASHTAG | BREAK, trait | HAS_HASHTAG
                elif code in (APOSTROPHE, CURLY_APOSTROPHE) and at == word_end and text[end] | 32 == LETTER_S:
                    end += text[end + 1] < 65
                elif code == DOT and at == word_end and at - starts[count - 1] - origin == 1:
                    pass  # An initial.
                elif kind >= PAUSE and kind <= FULL_STOP and not (code == UNDERSCORE and pending & HASHTAG):
                    pending = pending & OPENS | BREAK | (OPENS if kind == FULL_STOP else 0)
                    end = _entity_end(text, at) if code == AMPERSAND else end
                at = end
                continue
            hashes[count], flags[count] = key, flag | pending
            starts[count], ends[count] = at - origin, end - origin
            count += 1
            at = word_end = end
            pending = BREAK if flag & MENTION else pending & HASHTAG
        offsets[post + 1], traits[post] = count, trait
    return (
        offsets,
        traits,
        hashes[:count].copy(),
        flags[:count].copy(),
        starts[:count].copy(),
        ends[:count].copy(),
    )
