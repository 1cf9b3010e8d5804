"""Choosing one place from many mentions: settle each name by its company, then let the mentions vote."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from newsburst.frames.places.company import SURE, are_within
from newsburst.frames.places.gazetteer import Location, location
from newsburst.frames.places.mentions import Mention
from newsburst.frames.places.points import POINTS
from newsburst.model.frame import Place
from newsburst.text.passage import Passage

__all__ = ["SURE", "Choice", "Vote", "choose", "place_in", "settled_chains"]

_SAME_COUNTRY, _SAME_STATE = 1.2, 2.0
"""What the other texts of a story add."""
_KNOWN_ABROAD = 6.3
"""The fame from which a foreign place is named without its country."""
_PLAIN, _DOUBTFUL = SURE + 0.6, 0.6
"""A name that scores less counts for less beside the others of its text."""
_Key = TypeVar("_Key")
_Ballots = dict[int, dict[int, dict[int, float]]]


class Vote(NamedTuple):
    mention: Mention
    text: str
    voter: int
    """A voter counts once for each place, however often it names it."""
    weight: float = 1.0
    trust: float = 0.0
    """Points for what vouches that this is a place, such as the tagger."""


class Choice(NamedTuple):
    location: Location
    votes: list[Vote]
    """The mentions of it, then those of places inside it."""
    named: bool
    """False when only places inside it were named."""

    def place(self, text: str | None) -> Place:
        name, country, lat, lon, *_ = self.location
        return Place(text or name, name, country, lat, lon)


def choose(votes: Sequence[Vote], homes: Sequence[str], quorum: float, share: float) -> Choice | None:
    """The smallest place with `quorum` votes, `share` of its parent's, and more than its peers together."""
    chains = settled_chains(votes, homes)
    # For each area, or for the world as -1, the ballots of the places directly inside it.
    ballots: _Ballots = {}
    for vote, chain in zip(votes, chains, strict=True):
        weight, voter, area = vote.weight * vote.mention.weight, vote.voter, -1
        for place in chain:
            ballot = ballots.setdefault(area, {}).setdefault(place, {})
            if weight > ballot.get(voter, -1):
                ballot[voter] = weight
            area = place
    return _backed(_descend(ballots, quorum, share), votes, chains)


def place_in(passage: Passage, mentions: Sequence[Mention], homes: Sequence[str]) -> Choice | None:
    """In the country that one text names most, the narrowest place that it names first."""
    votes = [Vote(mention, passage.quote(mention.first, mention.stop), 0) for mention in mentions]
    chains = settled_chains(votes, homes)
    weights: dict[tuple[int, ...], float] = {}
    for mention, chain in zip(mentions, chains, strict=True):
        if chain:
            is_plain = mention.readings.get(chain[-1], 0) > _PLAIN
            weights[chain] = max(mention.weight * (1 if is_plain else _DOUBTFUL), weights.get(chain, 0))
    if not weights:
        return None
    credible = [chain for chain, weight in weights.items() if weight >= max(weights.values()) / 2]
    countries: dict[int, float] = defaultdict(float)
    for chain in credible:
        countries[chain[0]] += weights[chain]
    country = _first_strong(countries)
    wider = {chain[:depth] for chain in credible for depth in range(len(chain))}
    narrowest = {chain: weights[chain] for chain in credible if chain[0] == country and chain not in wider}
    shared = _shared(*narrowest)
    # A district is nearly a point. A state is worth more than a point only for a list of its towns.
    is_enough = len(shared) > 2 or (len(shared) == 2 and len(narrowest) > 2)
    return _backed(shared if is_enough else _first_strong(narrowest), votes, chains)


def _first_strong(weights: dict[_Key, float]) -> _Key:
    """The tagger's small differences say less than the order of the text."""
    return next(key for key, weight in weights.items() if weight >= 0.8 * max(weights.values()))


def _backed(winner: tuple[int, ...], votes: Sequence[Vote], chains: list[tuple[int, ...]]) -> Choice | None:
    if not winner:
        return None
    backing = [vote for chain, vote in zip(chains, votes, strict=True) if chain[: len(winner)] == winner]
    backing.sort(key=lambda vote: (winner[-1] not in vote.mention.readings, -vote.mention.weight))
    return Choice(location(winner[-1]), backing, winner[-1] in backing[0].mention.readings)


def settled_chains(votes: Sequence[Vote], homes: Sequence[str]) -> list[tuple[int, ...]]:
    """What each mention means, from its country down; empty where that is unsure."""
    # Most of a story's mentions repeat a few, in settings that score alike.
    keys = [(vote.mention.name, vote.trust, *vote.mention.readings.values()) for vote in votes]
    distinct = dict(zip(keys, votes, strict=True))
    chains = {key: _settle(vote, homes, {}) for key, vote in distinct.items()}
    if len({vote.mention.name for vote in votes}) > 1:
        company = _company(votes, [chains[key] for key in keys])
        chains = {key: _settle(vote, homes, company[vote.mention.name]) for key, vote in distinct.items()}
    return [chains[key] for key in keys]


def _descend(ballots: _Ballots, quorum: float, share: float) -> tuple[int, ...]:
    winner: tuple[int, ...] = ()
    area, parent_votes = -1, 0.0
    while peers := ballots.get(area):
        tally = list(map(sum, map(dict.values, peers.values())))
        *rivals, most = sorted(tally)
        if winner:
            clear = most > sum(rivals) and most >= share * parent_votes
        else:
            clear = most > max(rivals, default=0)
        if not clear or most < quorum:
            break
        area, parent_votes = list(peers)[tally.index(most)], most
        winner += (area,)
    return winner


def _company(votes: Sequence[Vote], chains: list[tuple[int, ...]]) -> dict[str, dict[int, float]]:
    """For each name, the points that countries and states earn from the other names."""
    weights: dict[str, dict[int, float]] = {vote.mention.name: defaultdict(float) for vote in votes}
    totals: dict[int, float] = defaultdict(float)
    for vote, chain in zip(votes, chains, strict=True):
        for area in (-1, *chain[:2]) if chain else ():
            weights[vote.mention.name][area] += vote.weight
            totals[area] += vote.weight
    return {
        name: {
            area: min(1, 3 * (total - own.get(area, 0)) / others)
            for area, total in totals.items()
            if (others := totals[-1] - own.get(-1, 0)) > 1e-9
        }
        for name, own in weights.items()
    }


def _settle(vote: Vote, homes: Sequence[str], company: dict[int, float]) -> tuple[int, ...]:
    """The chain of the best reading; of what the best ones share when they tie; empty when none is sure."""
    scored = []
    for place, score in vote.mention.readings.items():
        _, country, _, _, fame, chain = location(place)
        at_home = POINTS.home if country in homes[:2] else POINTS.second_home * (country in homes)
        compatriots = company.get(chain[0], 0)
        score += vote.trust + at_home + _SAME_COUNTRY * compatriots
        if len(chain) > 1:
            if homes and country not in homes and fame < _KNOWN_ABROAD:
                score += POINTS.abroad * (1 - compatriots)
            score += _SAME_STATE * company.get(chain[1], 0)
        if score > SURE - 1:
            scored.append((score, chain))
    if not scored:
        return ()
    scored.sort(reverse=True)
    top, best = scored[0]
    if top < SURE:
        return ()
    for score, chain in scored[1:]:
        if chain[: len(best)] == best:
            if len(best) > 1 and score > top - 1:
                best = chain  # The town rather than the district named after it.
        elif score > top - POINTS.margin and best[: len(chain)] != chain and not _beside(best[-1], chain[-1]):
            return _shared(best, chain)
    return best


def _beside(one: int, other: int) -> bool:
    """A town and a region of one name are no rivals, even where the gazetteer does not nest them."""
    ours, theirs = location(one), location(other)
    is_great = ours.country == theirs.country and min(ours.fame, theirs.fame) > _KNOWN_ABROAD
    return are_within(ours, theirs, 3 if is_great else 0.5)


def _shared(*chains: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(areas[0] for areas in zip(*chains, strict=False) if len(set(areas)) == 1)
