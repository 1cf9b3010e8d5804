"""Story identity, decided in one place: one step for each window of a batch run or look of a live one."""

from collections.abc import Collection, Set

import numpy as np
import polars as pl
from msgspec import Struct, field
from msgspec.structs import replace

from newsburst.detection.context import Judged, WindowContext
from newsburst.detection.sparse import Rows, grouped
from newsburst.detection.window import Window
from newsburst.frames.posts.claim import read_together
from newsburst.frames.posts.dossier import Dossier
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.kernels import Floats, Ints
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.stories.measuring.belonging import NONE
from newsburst.stories.measuring.profiles import count_uses, fits_of, grow, profiles_of
from newsburst.stories.measuring.wording import wording_of
from newsburst.stories.step import Step, empty_step
from newsburst.stories.telling.current_toll import with_current_toll
from newsburst.stories.tracking.assigning import assign
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.developments import events_of
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.groups import Group, profiles_before
from newsburst.stories.tracking.placement import Placement, place_bursts
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.promoting import borne_out_candidates
from newsburst.stories.tracking.settled import settled_candidates
from newsburst.stories.tracking.tracks import Track, keys_of, still_running
from newsburst.stories.tracking.waiting import Lone, Waiting, by_story, table_of

TRACKER_VERSION = 3
"""Of what a tracker saves. Raise it when profiles, dossiers or the shipped vectors change."""


class Tracker(Struct):
    """The whole state, which msgspec can save."""

    tracks: list[Track] = []
    """The oldest first."""
    met_until: float = -1e18
    """The time of the newest post that a step has met."""
    outlets: OutletCountries = field(default_factory=OutletCountries)
    waiting: Waiting = field(default_factory=Waiting)

    def step(self, findings: Findings, policy: Policy) -> Step:
        context, judged, wording = findings.context, findings.judged, findings.wording
        window, end = context.window, context.window.end.timestamp()
        self.tracks = still_running(self.tracks, window.start.timestamp(), end)
        self.met_until = max(self.met_until, float(wording.times[-1]))
        partners = self.waiting.partners(context, judged, findings.settled) if judged else {}
        if judged and partners:
            findings = findings.keeping(borne_out_candidates(context, judged, partners), policy)
            judged = findings.judged
        if not (self.tracks or (judged and judged.kept)):
            self.waiting.renew(context, _lone_rows(judged), ())
            rejected = events_of(findings, {}, np.empty(0, np.int32), policy)
            return empty_step(window.posts)._replace(events=[event for event, _ in rejected])

        placement = place_bursts(findings, self.tracks, self._owners(window), policy)
        groups, earlier = placement.groups, profiles_before(placement.groups)
        members = assign(findings, placement, earlier, policy)
        events = events_of(findings, _eventful(placement, members, findings.settled, policy), members, policy)

        leads = {number: event for event, number in reversed(events) if number is not None}
        # Without an event, a new happening is no story.
        is_story = np.array(
            [*(bool(group.tracks) or number in leads for number, group in enumerate(groups)), False]
        )
        gained = grouped(np.where(is_story[members] & (placement.owners == NONE), members, NONE), len(groups))
        members = np.where(is_story[members], members, NONE)
        late, lone = by_story(partners, judged, members, groups) if judged else {}, _lone_rows(judged)
        self.waiting.renew(
            context, lone[members[lone] == NONE], [one for own in late.values() for one in own]
        )
        profiles = grow(earlier, wording, gained)
        count_uses(profiles, wording)
        tracks = {}
        for number in np.flatnonzero(is_story).tolist():
            rows = gained.row(number)
            track = tracks[number] = self._grown(
                groups[number], leads.get(number), rows, late.get(number, []), findings.claims
            )
            track.profile = profiles[number].tobytes()
            if policy.slides and len(rows):
                track.held = track.held + keys_of(window, rows)
        self.tracks = list(tracks.values())

        frames = {number: track.dossier.frame if policy.frames else None for number, track in tracks.items()}
        return Step(
            [
                event
                if number is None
                else with_current_toll(
                    replace(event, story_id=tracks[number].id, frame=frames[number]), context
                )
                for event, number in events
            ],
            _with_late(_joined(window, gained, fits_of(wording, profiles, gained), tracks), late, tracks),
            {track.id: frames[number] for number, track in tracks.items() if track.has_grown},
            {other.id: group.tracks[0].id for group in groups for other in group.tracks[1:]},
            frozenset(track.id for track in self.tracks if track.is_young(end)),
        )

    def settled(self, context: WindowContext, judged: Judged) -> set[int]:
        """The candidates of a sliding window that its earlier looks have dealt with."""
        window = context.window
        # Feeds bring reports late, so there no post is taken for met by its time.
        is_open = (window.times / 1e6 > self.met_until) | context.is_desk
        return settled_candidates(judged, self._owners(window), is_open, self.waiting.holds(window))

    def adopt(self, id: str, context: WindowContext, frame: Frame | None) -> None:
        """Carry on a story that another tracker began, from a window of its posts alone."""
        window, wording = context.window, wording_of(context)
        rows, claims, dossier = np.arange(len(window.posts)), Claims(window), Dossier(frame=frame)
        profiles = profiles_of(wording, grouped(np.zeros(len(rows), np.int32), 1))
        count_uses(profiles, wording)
        dossier.read(claims.of(dossier.seats_for(claims.sources(rows))), list, self.outlets)
        born, last = wording.times[[0, -1]].tolist()
        self.tracks.append(Track(id, born, last, profiles.tobytes(), dossier, held=keys_of(window, rows)))

    def forget(self, post_ids: Collection[str], authors: Collection[str]) -> None:
        """A story ends with the last post that it knows of. Its profile holds no text."""
        self.outlets.forget(authors)
        self.waiting.forget(post_ids, authors)
        knew_posts = {track.id for track in self.tracks if track.dossier.panel or track.held}
        for track in self.tracks:
            track.dossier.forget(post_ids, authors)
            track.held = [key for key in track.held if key[1] not in post_ids]
        self.tracks = [
            one for one in self.tracks if one.dossier.panel or one.held or one.id not in knew_posts
        ]

    def _owners(self, window: Window) -> Ints:
        """For each post, the place of the track that an earlier step gave it to."""
        owners, first = np.full(len(window.posts), NONE, np.int32), int(window.times[0])
        for track in self.tracks:
            track.held = [key for key in track.held if key[0] >= first]
        if held := {key: place for place, track in enumerate(self.tracks) for key in track.held}:
            rows = np.flatnonzero(np.isin(window.times, [time for time, _ in held]))
            owners[rows] = [held.get(key, NONE) for key in keys_of(window, rows)]
        return owners

    def _grown(self, group: Group, lead: Event | None, rows: Ints, late: list[Lone], claims: Claims) -> Track:
        """The group's one track, with what its new posts claim."""
        track, *others = group.tracks or [Track(lead.id if lead else "", self.met_until, self.met_until)]
        for other in others:
            track.absorb(other, self.outlets)
        dossier, track.has_grown = track.dossier, bool(len(rows) or others or late)
        if lead:
            track.last_burst, dossier.lang = self.met_until, dossier.lang or lead.lang
        if len(rows) and (group.is_disaster or any(part.status for part in group.parts)):
            voters = dossier.seats_for([one.claim for one in late]) if late else []
            voters += claims.of(dossier.seats_for(claims.sources(rows)))
            read_together(voters)
            dossier.read(voters, lambda: claims.counting(rows), self.outlets)
            self.outlets.learn(voters)
        elif lead:
            # Unread, they still count, so that one alarming burst cannot make a large story a disaster.
            dossier.n_sources += len(claims.sources(rows))
        return track


def _eventful(placement: Placement, members: Ints, settled: Set[int], policy: Policy) -> dict[int, Group]:
    """An unchanged story keeps its event, except in the look that accounts for every candidate."""
    grown = set(members[placement.owners == NONE].tolist()) if settled else set()
    return {
        number: group
        for number, group in enumerate(placement.groups)
        if group.bursts
        if policy.keep_rejected
        or number in grown
        or len(group.tracks) > 1
        or any(part.candidate not in settled for part in group.parts)
    }


def _joined(window: Window, gained: Rows, fits: Floats, tracks: dict[int, Track]) -> pl.DataFrame:
    order = np.argsort(gained.columns)
    rows, places = gained.columns[order], np.repeat(np.arange(len(tracks)), gained.sizes[list(tracks)])[order]
    ids = pl.Series("story_id", [track.id for track in tracks.values()], pl.String)
    more = [ids[places], pl.Series("source", window.fingerprints[rows]), pl.Series("fit", fits[order])]
    # Column by column: a whole table's gather waits for Polars' threads, which the workers keep from a core.
    chosen = pl.Series(rows, dtype=pl.UInt32)
    return pl.DataFrame([*(column[chosen] for column in window.posts), *more])


def _lone_rows(judged: Judged | None) -> Ints:
    rows = [judged.candidates.posts.row(candidate) for candidate in judged.lone] if judged else []
    return np.sort(np.concatenate([np.empty(0, np.int32), *rows]))


def _with_late(joined: pl.DataFrame, late: dict[int, list[Lone]], tracks: dict[int, Track]) -> pl.DataFrame:
    if not late:
        return joined
    ids = pl.Series([tracks[number].id for number, own in late.items() for _ in own])
    table = table_of([one for own in late.values() for one in own]).with_columns(story_id=ids, fit=0.7)
    return pl.concat([table.sort("time", "id"), joined], how="diagonal").select(joined.columns)
