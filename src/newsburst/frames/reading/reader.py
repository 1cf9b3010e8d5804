"""Texts in, what each says out."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from newsburst.frames.places.mentions import Mention, mentions_in
from newsburst.frames.reading.inputs import inputs_of
from newsburst.frames.reading.network import AMOUNT, FIRST_TOLL, KIND, answers_to, shipped_reader
from newsburst.frames.reading.scheme import FAMILY_OF, GENERAL, KINDS, ROLES, Statuses
from newsburst.kernels import Floats, Ints
from newsburst.model.frame import Status
from newsburst.text.passage import Passage
from newsburst.text.tokens import BREAK, Tokens, tokenise
from newsburst.text.vectors.table import Directions

# How far talk about a disaster counts as a report of it.
ABOUT = 0.5
SURE_KIND = 0.7
_SAME_FAMILY = np.array([[FAMILY_OF[one] == FAMILY_OF[other] for one in KINDS] for other in KINDS])


class Glance(NamedTuple):
    """By post, the skimmer's chances."""

    disaster: Floats
    """That it tells of one."""
    figure: Floats
    """That it gives a toll, or a denial."""


class Stretch(NamedTuple):
    first: int
    stop: int
    chance: float


class Reading:
    def __init__(self, passage: Passage, of_text: Floats, of_words: Floats, directions: Directions) -> None:
        self.passage, self.of_words, self.directions = passage, of_words, directions
        self.statuses, self.kinds = Statuses._make(of_text[:KIND].tolist()), of_text[KIND:]

    @cached_property
    def kind(self) -> str:
        """Where it is unsure which accident or fire this is, just an accident or a fire."""
        best = int(self.kinds.argmax())
        return KINDS[best] if self.kinds[best] > SURE_KIND else GENERAL.get(KINDS[best], KINDS[best])

    @cached_property
    def sureness(self) -> float:
        """That it is of its kind's family."""
        return float(self.kinds @ _SAME_FAMILY[self.kinds.argmax()])

    @cached_property
    def status(self) -> Status | None:
        none, reported, about, expected, denied, exercise, past = self.statuses
        if reported + ABOUT * about > 0.5:
            return "reported"
        others: dict[Status | None, float] = {None: none + about, "expected": expected, "denied": denied}
        others |= {"exercise": exercise, "past": past}
        return max(others, key=others.__getitem__)

    @cached_property
    def mentions(self) -> list[Mention]:
        """Of the scene."""
        scene = self.of_words[:, ROLES.index("scene")].tolist()
        return mentions_in(self.passage, scene + [0.0] * (len(self.passage) - len(scene)))

    def stretches(self, role: str) -> list[Stretch]:
        """The runs of words whose likeliest role this is, in text order."""
        found: list[Stretch] = []
        column = ROLES.index(role)
        for word in (word for word, own in enumerate(self._roles) if own == column):
            chance = float(self.of_words[word, column])
            if found and found[-1].stop == word and not self._is_parted(word, role):
                found[-1] = Stretch(found[-1].first, word + 1, max(found[-1].chance, chance))
            else:
                found.append(Stretch(word, word + 1, chance))
        return found

    def likeliest(self, role: str) -> Stretch | None:
        return max(self.stretches(role), key=lambda stretch: stretch.chance, default=None)

    @cached_property
    def _roles(self) -> list[int]:
        roles: list[int] = self.of_words[:, :AMOUNT].argmax(axis=1).tolist()
        return roles

    def _is_parted(self, word: int, role: str) -> bool:
        """A date holds signs of its own."""
        return role != "day" and bool(self.passage.flags[word] & BREAK) and self.passage.gap(word) != "-"


def read(texts: Sequence[str], model: Literal["reader", "skimmer"] = "reader") -> list[Reading]:
    tokens = tokenise(texts)
    inputs = inputs_of(tokens, np.arange(len(texts)))
    of_texts, of_words = answers_to(inputs, shipped_reader(model))
    words = map(slice, inputs.offsets[:-1].tolist(), inputs.offsets[1:].tolist())
    # Copies, because a story keeps a few readings of each batch for long.
    return [
        Reading(
            Passage(tokens, text), of_texts[text].copy(), of_words[own].copy(), inputs.directions[own].copy()
        )
        for text, own in enumerate(words)
    ]


def glance(tokens: Tokens, posts: Ints | None = None) -> Glance:
    posts = np.arange(len(tokens.offsets) - 1) if posts is None else posts.astype(np.int64)
    inputs = inputs_of(tokens, posts)
    of_texts, of_words = answers_to(inputs, shipped_reader("skimmer"))
    statuses = dict(zip(Statuses._fields, of_texts.T, strict=False))
    figure, owners = statuses["denied"].copy(), np.repeat(np.arange(len(posts)), np.diff(inputs.offsets))
    np.maximum.at(figure, owners, of_words[:, FIRST_TOLL:AMOUNT].sum(axis=1))
    return Glance(1 - statuses["none"], figure)
