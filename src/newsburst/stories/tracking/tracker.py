"""Story identity, decided in one place: one step for each window of a batch run or look of a live one."""

from collections.abc import Collection
from itertools import compress

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from newsburst.detection.context import Judged, WindowContext
from newsburst.detection.sparse import grouped
from newsburst.frames.posts.claim import read_together
from newsburst.frames.posts.dossier import Dossier
from newsburst.frames.posts.outlet_countries import OutletCountries
from newsburst.kernels import Bools, Ints
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.stories.measuring.belonging import NONE
from newsburst.stories.measuring.profiles import Profiles, count_uses, fits_of, grow, profiles_of
from newsburst.stories.measuring.wording import Wording, wording_of
from newsburst.stories.step import Step, empty_step
from newsburst.stories.telling.current_toll import with_current_toll
from newsburst.stories.tracking.assigning import assign
from newsburst.stories.tracking.claims import Claims
from newsburst.stories.tracking.developments import eventful, events_of
from newsburst.stories.tracking.findings import Findings
from newsburst.stories.tracking.groups import Group, profiles_before
from newsburst.stories.tracking.joined import joined_posts, with_late
from newsburst.stories.tracking.nearby import FEWEST_TO_CHOOSE_FROM, are_nearby
from newsburst.stories.tracking.placement import place_bursts
from newsburst.stories.tracking.policy import Policy
from newsburst.stories.tracking.promoting import borne_out_candidates
from newsburst.stories.tracking.settled import Settled, settled_among
from newsburst.stories.tracking.tracks import Track, are_running, keys_of, owners_in, stacked
from newsburst.stories.tracking.waiting import Lone, Waiting, by_story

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
        window, tracks = findings.context.window, self.tracks
        start, end = window.start.timestamp(), window.end.timestamp()
        self.met_until = max(self.met_until, float(findings.wording.times[-1]))
        profiles = stacked(track.profile for track in tracks)
        is_running = is_nearby = are_running(tracks, profiles, start, end)
        if policy.slides and len(tracks) >= FEWEST_TO_CHOOSE_FROM:
            is_nearby = is_running & are_nearby(findings, tracks, profiles)
            _pass_by(tracks, profiles, is_running & ~is_nearby, findings.wording)
        step, new = self._step_among(list(compress(tracks, is_nearby)), findings, policy)
        self.tracks = [one for one in compress(tracks, is_running) if one.id not in step.merged] + new
        return step._replace(young=frozenset(track.id for track in self.tracks if track.is_young(end)))

    def _step_among(self, near: list[Track], findings: Findings, policy: Policy) -> tuple[Step, list[Track]]:
        """Also gives the stories that it begins."""
        context, judged, wording = findings.context, findings.judged, findings.wording
        window = context.window
        partners = self.waiting.partners(context, judged, findings.settled.placed) if judged else {}
        if judged and partners:
            findings = findings.keeping(borne_out_candidates(context, judged, partners), policy)
            judged = findings.judged
        if not (near or (judged and judged.kept)):
            self.waiting.renew(context, _lone_rows(judged), ())
            rejected = events_of(findings, {}, np.empty(0, np.int32), policy)
            return empty_step(window.posts)._replace(events=[event for event, _ in rejected]), []

        placement = place_bursts(findings, near, owners_in(window, near), policy)
        groups, earlier = placement.groups, profiles_before(placement.groups)
        members = assign(findings, placement, earlier, policy)
        events = events_of(findings, eventful(findings, placement, members, policy), members, policy)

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

        frames = {number: track.dossier.frame if policy.frames else None for number, track in tracks.items()}
        step = Step(
            [
                event
                if number is None
                else with_current_toll(
                    replace(event, story_id=tracks[number].id, frame=frames[number]), context
                )
                for event, number in events
            ],
            with_late(joined_posts(window, gained, fits_of(wording, profiles, gained), tracks), late, tracks),
            {track.id: frames[number] for number, track in tracks.items() if track.has_grown},
            {other.id: group.tracks[0].id for group in groups for other in group.tracks[1:]},
            frozenset(),
        )
        return step, [track for number, track in tracks.items() if not groups[number].tracks]

    def settled(self, context: WindowContext, judged: Judged) -> Settled:
        window = context.window
        # Feeds bring reports late, so there no post is taken for met by its time.
        is_open = (window.times / 1e6 > self.met_until) | context.is_desk
        return settled_among(
            judged.candidates.posts, owners_in(window, self.tracks), is_open, self.waiting.holds(window)
        )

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


def _pass_by(tracks: list[Track], profiles: Profiles, is_passed: Bools, wording: Wording) -> None:
    """A story that takes no part in a step still learns how much the stream uses its words."""
    is_changed = is_passed & count_uses(profiles, wording)
    for place in np.flatnonzero(is_changed).tolist():
        tracks[place].profile = profiles[place].tobytes()


def _lone_rows(judged: Judged | None) -> Ints:
    rows = [judged.candidates.posts.row(candidate) for candidate in judged.lone] if judged else []
    return np.sort(np.concatenate([np.empty(0, np.int32), *rows]))
