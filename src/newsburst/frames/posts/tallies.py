"""What kinds of disaster and which places a group of claims names, for comparing it with another."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from zlib import crc32

import numpy as np

from newsburst.frames.places.choice import SURE, Vote, settled_chains
from newsburst.frames.places.gazetteer import location
from newsburst.frames.places.mentions import Mention
from newsburst.frames.reading.reader import Reading
from newsburst.frames.reading.scheme import KINDS, class_of
from newsburst.kernels import Ints

LEVELS = ("class", "kind", "country", "region", "town")
CLASS, KIND, COUNTRY, REGION, TOWN = range(len(LEVELS))
NAMESAKE = len(LEVELS)
"""No level: a name that several countries have. Two groups may settle it differently, yet mean one place."""
Mark = tuple[int, int | str]
"""A level, and a class, a kind of disaster or a place of the gazetteer."""
MOST_MARKS, LEVEL_BITS = 48, 3

LIKELY, LIKELY_SCENE = 0.25, 0.4
# Two happenings in one group have this share of its claims between them.
LEAST_COVERED = 1 / 3


class MarkCounts(Counter[Mark]):
    """How many claims have each mark. It is not changed once it is made."""

    @cached_property
    def numbered(self) -> Ints:
        """Its commonest marks as ascending numbers, each with its count."""
        return np.array(sorted((_number(*mark), count) for mark, count in self.most_common(MOST_MARKS)))


def _number(level: int, value: int | str) -> int:
    return (crc32(value.encode()) if isinstance(value, str) else value) << LEVEL_BITS | level


def marks_of(claims: Sequence[Reading]) -> list[set[Mark]]:
    """Read together, so that the others' places settle what one means by "Valencia"."""
    marks = [_kinds(claim) for claim in claims]
    votes = [Vote(mention, "", voter) for voter, claim in enumerate(claims) for mention in _scenes(claim)]
    for vote, chain in zip(votes, settled_chains(votes, ()), strict=True):
        marks[vote.voter].update(_places(chain) if chain else _likeliest(vote.mention, MarkCounts()))
        if len({location(place).country for place in _near_best(vote.mention)}) > 1:
            marks[vote.voter].add((NAMESAKE, vote.mention.name))
    return marks


def tally_of(marks: Sequence[set[Mark]]) -> MarkCounts:
    return MarkCounts(mark for own in marks for mark in own)


def compare_one(claim: Reading, tally: MarkCounts) -> list[float]:
    """How far one claim names a group's places, or only others; then kinds; then its kind elsewhere."""
    marks, figures = (
        _kinds(claim).union(*(_likeliest(mention, tally) for mention in _scenes(claim))),
        [],
    )
    for levels in (COUNTRY, REGION, TOWN), (KIND,):
        # One mention in the group may be the claim's own.
        fits = [
            max(max(tally[mark] for mark in marks if mark[0] == level) - 1, 0) / most
            for level in levels
            if any(mark[0] == level for mark in marks)
            and (most := max((count for mark, count in tally.items() if mark[0] == level), default=0)) > 1
        ]
        figures += [sum(fits) / len(levels), sum(max(0, 1 - 4 * fit) for fit in fits) / len(levels)]
    return [*figures, figures[1] * figures[2]]


def are_elsewhere(marks: set[Mark], tally: MarkCounts) -> bool:
    """Whether a claim's marks are only of other countries, or only of other regions, than a group's."""
    named = (
        [{mark for mark in own if mark[0] == level} for own in (marks, tally)] for level in (COUNTRY, REGION)
    )
    return any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in named)


def sides_of(marks: Sequence[set[Mark]], least_side: int) -> list[list[int]]:
    """The claims in groups that name different places or kinds, and seldom both. Others are in no group."""
    holders: dict[Mark, set[int]] = {}
    for claim, own in enumerate(marks):
        for mark in own:
            holders.setdefault(mark, set()).add(claim)
    named = sorted(mark for mark, held in holders.items() if len(held) >= least_side and mark[0] != NAMESAKE)
    best: tuple[set[int], set[int]] = set(), set()
    for one, other in combinations(named, 2):
        sides = holders[one] - holders[other], holders[other] - holders[one]
        least = min(map(len, sides))
        if (
            (one[0] >= COUNTRY) == (other[0] >= COUNTRY)
            and least >= max(least_side, 4 * len(holders[one] & holders[other]))
            and sum(map(len, sides)) >= LEAST_COVERED * len(marks)
            and least > min(map(len, best))
        ):
            best = sides
    if not best[0]:
        return [list(range(len(marks)))]
    rest = {claim for claim, own in enumerate(marks) if own} - best[0] - best[1]
    is_placed = any(mark[0] >= COUNTRY and holders[mark] <= rest for mark in named)
    groups = [sorted(side) for side in (*best, *([rest] if is_placed else []))]
    return [
        [group[at] for at in side]
        for group in groups
        for side in sides_of([marks[at] for at in group], least_side)
    ]


def _scenes(claim: Reading) -> list[Mention]:
    """Not the places that it only names in passing, such as the ends of a flight."""
    return [mention for mention in claim.mentions if mention.weight > LIKELY_SCENE]


def _kinds(claim: Reading) -> set[Mark]:
    chances = claim.kinds[:-1] * (1 - claim.statuses.none)  # The last kind is the unsaid one.
    kinds = [KINDS[at] for at in (chances > LIKELY).nonzero()[0].tolist()]
    return {mark for kind in kinds for mark in ((CLASS, class_of(kind)), (KIND, kind))}


def _places(chain: tuple[int, ...]) -> list[Mark]:
    return list(zip((COUNTRY, REGION, TOWN), (*chain[:2], *chain[2:][-1:]), strict=False))


def _likeliest(mention: Mention, tally: MarkCounts) -> list[Mark]:
    """A name that is surely some place: the one that a group names too, or else the best known."""
    options = [_places(location(place).chain) for place in _near_best(mention)] or [[]]
    return max(options, key=lambda marks: sum(mark in tally for mark in marks))


def _near_best(mention: Mention) -> list[int]:
    scores, best = mention.readings, max(mention.readings.values())
    return sorted(
        (place for place in scores if best >= SURE and scores[place] > best - 1),
        key=lambda place: -scores[place],
    )
