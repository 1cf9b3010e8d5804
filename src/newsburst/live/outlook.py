"""The window and the running stories, as a look has left them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from newsburst.detection.context import Verdicts, WindowContext
from newsburst.detection.default.burst import measure_bursts, word_weights
from newsburst.detection.default.detector import reports_as_candidates
from newsburst.detection.default.judge import size_of
from newsburst.detection.describe import describe
from newsburst.detection.sparse import rows_of
from newsburst.live.breaking import LEAST_CHANCE, chances_of, features_of
from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.pipeline.incremental.following import are_held
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.telling.current_toll import with_current_toll
from newsburst.stories.tracking.tracks import Track


@dataclass
class Outlook:
    context: WindowContext
    wording: Wording
    tracks: list[Track]
    shows_frames: bool

    @property
    def now(self) -> datetime:
        return self.context.window.end

    @cached_property
    def places(self) -> dict[str, int]:
        return {track.id: place for place, track in enumerate(self.tracks)}

    def frame_of(self, story_id: str) -> Frame | None:
        return self.tracks[self.places[story_id]].dossier.frame if self.shows_frames else None

    def breaking(self, events: list[Event]) -> list[Event]:
        """One source never breaks a story."""
        if not (events := [event for event in events if event.n_sources > 1]):
            return []
        chances = chances_of(features_of(events, self.tracks, self.context, self.wording))
        return [event for event, chance in zip(events, chances, strict=True) if chance >= LEAST_CHANCE]

    def event_of(self, story_id: str) -> Event | None:
        """Of all the story's posts in the window."""
        context, track = self.context, self.tracks[self.places[story_id]]
        rows = np.flatnonzero(are_held(context.window, [track]))
        if not context.words.sizes[rows].any():
            return None
        bursts = measure_bursts(context)
        groups = rows_of([rows], len(context.window.posts))
        candidates = reports_as_candidates(context, bursts, word_weights(context, bursts), groups)
        verdicts = Verdicts(size_of(context, candidates.features["sources"]), [None])
        event = describe(context, candidates, verdicts, keep_rejected=False)[0]
        return with_current_toll(replace(event, story_id=story_id, frame=self.frame_of(story_id)), context)
