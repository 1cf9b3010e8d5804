"""One window's posts, tokenised and counted: what every later stage reads."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
import polars as pl

from newsburst.background.counts import Counts
from newsburst.detection.accounts import read_accounts
from newsburst.detection.bodies import read_bodies
from newsburst.detection.copies import hash_texts
from newsburst.detection.outsized import trimmed
from newsburst.detection.phrases import Phrases, count_phrases, phrases_by_post
from newsburst.detection.sparse import Rows, grouped
from newsburst.kernels import Bools, Hashes, Ints
from newsburst.model.posts import microseconds, times_of
from newsburst.text.slots import number_keys
from newsburst.text.tokens import HAS_HASHTAG, HAS_MENTION, HAS_URL, IS_REPLY, IS_REPOST, Tokens, tokenise

SUB_WINDOWS = 12
# With fewer authors than this, an account is a news outlet rather than a flood, and each of its texts counts.
FEW_AUTHORS = 25
TRAIT_COLUMNS = {
    "urls": HAS_URL,
    "hashtags": HAS_HASHTAG,
    "mentions": HAS_MENTION,
    "repost": IS_REPOST,
    "reply": IS_REPLY,
}


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime
    posts: pl.DataFrame
    """In time order. The arrays below that are by post follow it."""
    tokens: Tokens
    """Without the posts' credits and boilerplate, so that no stage takes those for their words."""
    is_label: Bools
    """For each token, whether it is in a name beside a line, such as a dateline, which copies may change."""
    phrases: Phrases
    lang: str | None
    """The language, where the user gave one."""
    times: Ints
    """Microseconds since 1970."""
    sub_windows: Ints
    originals: Ints
    """The first post with the same text."""
    authors: Ints
    """Numbered from 0. Where the author is unknown, each text has its own."""
    has_crowd: bool
    """Whether there are enough authors for each to count as one source."""
    voices: Ints
    """Equal for posts that count as one source, and -1 for a copy."""
    word_languages: Ints
    """For each word, the mask of the languages in which it is a function word."""
    is_content: Bools
    """For each word, whether it is neither a mention nor a function word of the window's languages."""

    @property
    def counts(self) -> Counts:
        return Counts(self.phrases.keys, self.phrases.counts, self.phrases.totals)

    @property
    def is_original(self) -> Bools:
        return self.voices >= 0

    @cached_property
    def ids(self) -> list[str]:
        return self.posts["id"].to_list()

    @cached_property
    def fingerprints(self) -> Hashes:
        """For each post, a hash of its original's text that is the same in every window."""
        hashes = hash_texts(self.tokens.offsets, self.tokens.hashes, self.tokens.flags, self.is_label)
        return hashes[self.originals]

    def traits(self, wanted: int = -1) -> Ints:
        """What the text shows of each post, and what the platform says of it."""
        traits = self.tokens.traits.astype(np.int64) & wanted
        for name, trait in TRAIT_COLUMNS.items():
            if trait & wanted and (column := self.posts[name]).null_count() < len(column):
                present = column if column.dtype == pl.Boolean else column.list.len() > 0
                traits[present.fill_null(False).to_numpy()] |= trait
        return traits

    def content_words(self, at: Ints | None = None, counted: bool = False) -> Rows:
        """By post, those that it holds anywhere or where `at` has them; with their uses if `counted`."""
        columns = np.where(self.is_content, np.arange(len(self.is_content), dtype=np.int32), np.int32(-1))
        at = self.phrases.at[:1] if at is None else at
        return phrases_by_post(self.tokens.offsets, at, columns, len(columns), counted)

    def holders(self, phrases: Ints, at: Ints | None = None) -> Rows:
        """For each post, the places in `phrases` of those that it holds anywhere, or where `at` has them."""
        columns = np.full(len(self.phrases.keys), -1, np.int32)
        columns[phrases] = np.arange(len(phrases))
        at = self.phrases.at if at is None else at
        return phrases_by_post(self.tokens.offsets, at, columns, len(phrases), False)


def count_window(
    start: datetime, end: datetime, posts: pl.DataFrame, lang: str | None = None, tokens: Tokens | None = None
) -> Window:
    """`posts` are in time order. Pass their `tokens` where they are already known."""
    accounts = read_accounts(posts["author"])
    tokens, words, is_label, originals, word_keys, word_languages, is_content = read_bodies(
        trimmed(tokens or tokenise(posts["text"])), accounts, lang
    )
    authors = _number_authors(accounts.numbers, originals)
    has_crowd = bool(authors.max() + 1 >= FEW_AUTHORS)
    voices = np.where(originals == np.arange(len(posts)), authors if has_crowd else originals, np.int32(-1))
    phrases = count_phrases(
        tokens.offsets, tokens.flags, words, word_keys, voices, grouped(voices + 1, len(voices) + 1).columns
    )

    times, first = times_of(posts), microseconds(start)
    sub_windows = np.clip((times - first) * SUB_WINDOWS // (microseconds(end) - first), 0, SUB_WINDOWS - 1)
    return Window(
        start=start,
        end=end,
        posts=posts,
        tokens=tokens,
        is_label=is_label,
        phrases=phrases,
        lang=lang,
        times=times,
        sub_windows=sub_windows,
        originals=originals,
        authors=authors,
        has_crowd=has_crowd,
        voices=voices,
        word_languages=word_languages,
        is_content=is_content,
    )


def _number_authors(accounts: Ints, originals: Ints) -> Ints:
    if accounts.min() >= 0:
        return accounts
    labels = np.where(accounts < 0, originals + len(accounts), accounts)
    return number_keys(labels.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15))[0]
