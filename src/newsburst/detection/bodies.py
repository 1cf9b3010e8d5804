"""What each post itself says: its tokens without credits and boilerplate."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from newsburst.detection.accounts import Accounts
from newsburst.detection.boilerplate import mark_boilerplate
from newsburst.detection.clauses import ROLES, split_clauses
from newsburst.detection.copies import find_originals
from newsburst.detection.credits import ASIDE, LABEL, Writing, find_credits, settle_names
from newsburst.detection.cues import BITS, cue_masks
from newsburst.kernels import Bools, Bytes, Hashes, Ints, kernel
from newsburst.text.language import LANGUAGES, languages_in
from newsburst.text.lexicon import function_words
from newsburst.text.slots import number_keys
from newsburst.text.tokens import BREAK, MENTION, OPENS, PARTICLE, Tokens, hash_phrases


class Bodies(NamedTuple):
    tokens: Tokens
    words: Ints
    """By token, as is `is_label`."""
    is_label: Bools
    originals: Ints
    """By post."""
    keys: Hashes
    """By word, as are the rest."""
    languages: Ints
    is_content: Bools


def read_bodies(tokens: Tokens, accounts: Accounts, lang: str | None) -> Bodies:
    text, text_offsets, flags = tokens.text, tokens.text_offsets, tokens.flags
    words, keys = number_keys(tokens.hashes)
    languages, (uses, can_be_content) = function_words().masks(keys), _count_words(words, flags, len(keys))
    spoken = 1 << LANGUAGES.index(lang) if lang in LANGUAGES else languages_in(languages, uses)
    is_content = can_be_content & (languages & spoken == 0)

    clauses = split_clauses(text, text_offsets, tokens.offsets, flags, tokens.starts, tokens.ends, ROLES)
    is_outlet = cue_masks(keys) & BITS["outlet"] != 0
    writing = Writing(text, text_offsets, tokens.starts, tokens.ends, flags, words, languages == 0, is_outlet)
    parts = find_credits(writing, clauses, keys, accounts, _via())
    mark_boilerplate(clauses, flags, words, keys, is_content, uses, accounts.numbers, parts)
    originals = find_originals(clauses, words, parts, keys, is_content)
    settle_names(tokens.offsets, words, keys, originals, parts)

    tokens, words, is_label, used = _without_asides(tokens, words, parts, uses)
    return Bodies(tokens, words, is_label, originals, keys[used], languages[used], is_content[used])


@cache
def _via() -> np.uint64:
    return np.uint64(hash_phrases(["via"])[0])


@kernel
def _count_words(words: Ints, flags: Bytes, n_words: int) -> tuple[Ints, Bools]:
    """Each word's uses, and whether it is neither a mention nor a particle."""
    uses, can_be_content = np.zeros(n_words, np.int64), np.ones(n_words, np.bool_)
    for token in range(len(words)):
        uses[np.uint32(words[token])] += 1
        if flags[token] & (MENTION | PARTICLE):
            can_be_content[words[token]] = False
    return uses, can_be_content


def _without_asides(
    tokens: Tokens, words: Ints, parts: Bytes, uses: Ints
) -> tuple[Tokens, Ints, Bools, Ints]:
    """The other tokens, their words and labels, and the former numbers of the words that are left."""
    asides = np.flatnonzero(parts == ASIDE)
    if not len(asides):
        return tokens, words, parts == LABEL, np.arange(len(uses))
    columns = {name: _delete(getattr(tokens, name), asides) for name in ("hashes", "flags", "starts", "ends")}
    followers = asides - np.arange(len(asides))
    columns["flags"][followers[followers < len(columns["flags"])]] |= BREAK | OPENS
    tokens = replace(tokens, offsets=tokens.offsets - asides.searchsorted(tokens.offsets), **columns)
    # Every word of a window must have a token.
    is_used = np.bincount(words[asides], minlength=len(uses)) < uses
    words = (is_used.cumsum(dtype=np.int32) - 1).take(_delete(words, asides))
    return tokens, words, _delete(parts, asides) == LABEL, np.flatnonzero(is_used)


@kernel
def _delete(column: np.ndarray, places: Ints) -> np.ndarray:
    """`np.delete` for a few places in order, several times as fast."""
    kept, start = np.empty(len(column) - len(places), column.dtype), 0
    for gone in range(len(places) + 1):
        end = places[gone] if gone < len(places) else len(column)
        source, target = column[start:end], kept[start - gone :]
        for at in range(len(source)):
            target[at] = source[at]
        start = end + 1
    return kept
