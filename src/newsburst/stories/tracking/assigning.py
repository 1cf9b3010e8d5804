"""Giving each post of a window to a story, or to none."""

from typing import NamedTuple

import numpy as np

from newsburst.detection.sparse import grouped
from newsburst.frames.posts.tallies import compare_one
from newsburst.kernels import Bools, Floats, Ints, kernel
from newsburst.stories.measuring.belonging import FEATURES, N_CLAIMED, NONE, pairs_of
from newsburst.stories.measuring.profiles import Profiles, grow
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.groups import Group, standing_of
from newsburst.stories.tracking.judge import Question
from newsburst.stories.tracking.placement import Placement
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.tracks import stacked

LEAST_BELONGING = 0.5
# A post under the first gets no second look. One between the others is read for its place and type.
HOPELESS, UNLIKELY, SURE = 0.05, 0.1, 0.99
MOST_READ = 1000
STRANGE, LEAST_STRANGE = [FEATURES.index("elsewhere"), FEATURES.index("other_kind")], 0.3


class Pairs(NamedTuple):
    posts: Ints
    stories: Ints
    features: Floats
    chances: Floats

    def where(self, chosen: Bools | Ints) -> "Pairs":
        return Pairs._make(column[chosen] for column in self)

    def likeliest(self, n_posts: int) -> Ints:
        return _likeliest(self.posts, self.stories, self.chances, n_posts)


def assign(findings: Findings, placement: Placement, earlier: Profiles, policy: Policy) -> Ints:
    """Each post's group; a close copy follows its original. `earlier` are the profiles before this window."""
    (groups, owners, offered), wording = placement, findings.wording
    has_burst = np.array([bool(group.bursts) for group in groups])
    standing = standing_of(groups, earlier)

    def ask(features: Floats, posts: Ints, stories: Ints) -> Floats:
        return policy.judge.belongs(Question(features, posts, stories, groups, wording.is_desk))

    def look(rows: Ints, members: Ints) -> Pairs:
        # Copied as bytes, since NumPy copies records field by field.
        profiles = grow(stacked([earlier.data]), wording, grouped(members, len(groups)))
        posts, stories, features = pairs_of(wording, profiles, standing, rows, members, offered)
        pairs = Pairs(posts, stories, features, ask(features, posts, stories))
        return pairs.where(pairs.chances > HOPELESS)

    pairs = look(np.flatnonzero((wording.follows == np.arange(len(owners))) & (owners == NONE)), offered)
    # The posts that join a burst bring words that a second look can use.
    if len(again := np.unique(pairs.posts[has_burst[pairs.stories]]).astype(np.int64)):
        others, second = pairs.where(~np.isin(pairs.posts, again)), look(again, pairs.likeliest(len(owners)))
        pairs = Pairs._make(map(np.concatenate, zip(others, second, strict=True)))

    is_doubted = (
        (pairs.chances > UNLIKELY) & (pairs.chances < SURE) & (standing.is_disaster[pairs.stories] > 0)
    )
    doubted = np.flatnonzero(is_doubted)[np.argsort(-pairs.chances[is_doubted], kind="stable")[:MOST_READ]]
    if len(doubted):
        asked = pairs.where(doubted)
        features = pairs.features[doubted] = _with_claims(asked, groups, findings.claims)
        pairs.chances[doubted] = ask(features, asked.posts, asked.stories)

    if policy.slides:
        pairs.chances[_must_wait(findings, pairs, groups)] = 0
    members = np.where(owners == NONE, pairs.likeliest(len(owners)), owners)[wording.follows]
    if not policy.reshapes:
        members = np.where(offered == NONE, members, offered)
    return np.where(owners == NONE, members, owners)


def _with_claims(pairs: Pairs, groups: list[Group], claims: Claims) -> Floats:
    """Their features, with what each post says of place and type."""
    for own, reading, story in zip(
        pairs.features, claims.skimmed(pairs.posts.tolist()), pairs.stories.tolist(), strict=True
    ):
        own[-N_CLAIMED:] = compare_one(reading, groups[story].tally)
    return pairs.features


def _must_wait(findings: Findings, pairs: Pairs, groups: list[Group]) -> Bools:
    """A new post may begin another story, if it names another place or kind or its story lies calm."""
    start, end = findings.context.window.start.timestamp(), findings.context.window.end.timestamp()
    is_running = np.array([bool(group.tracks) for group in groups])
    is_calm = np.array([not group.bursts and group.tracks[0].last_burst < start for group in groups])
    is_strange = pairs.features[:, STRANGE].max(axis=1) > LEAST_STRANGE
    is_new = findings.wording.times[pairs.posts] > (start + end) / 2
    waits: Bools = is_new & (is_calm[pairs.stories] | (is_running[pairs.stories] & is_strange))
    return waits


@kernel
def _likeliest(posts: Ints, stories: Ints, chances: Floats, n_posts: int) -> Ints:
    members, best = np.full(n_posts, NONE, np.int32), np.full(n_posts, LEAST_BELONGING, np.float32)
    for pair, post in enumerate(posts):
        if chances[pair] > best[post]:
            members[post], best[post] = stories[pair], chances[pair]
    return members
