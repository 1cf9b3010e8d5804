"""Whether a story has broken: a happening that matters, and none that a larger story already tells."""

from pathlib import Path

import numpy as np

from newsburst.background.counts import ALL_SOURCES
from newsburst.detection.context import WindowContext
from newsburst.detection.learned.network import shipped_network
from newsburst.frames.reading.reader import glance
from newsburst.kernels import Floats
from newsburst.model.event import Event
from newsburst.model.score import severity_of
from newsburst.stories.measuring.wording import Wording
from newsburst.stories.tracking.kinship import KINSHIP, kinship_of
from newsburst.stories.tracking.tracks import Track
from newsburst.text.tokens import tokenise

NETWORK = Path(__file__).with_name("models") / "breaking.npz"
# Under a half, as a story that is missed costs more than one too many.
LEAST_CHANCE = 0.4
# Of the event's candidate, as the default filter knows them; the first as logarithms.
SCALES, SHARES = ("shared", "depth", "rise", "surprise"), ("news", "names", "risen", "reply", "peak", "burst")
FEATURES = (
    *("sources", "story_sources", "share", "pace", "age"),
    *SCALES,
    *SHARES,
    *("alarm", "is_disaster", "is_placed", "severity"),
    *KINSHIP,
    *("strictness", "volume"),
)


def chances_of(features: Floats) -> Floats:
    return shipped_network(NETWORK)(features)


def features_of(events: list[Event], tracks: list[Track], context: WindowContext, wording: Wording) -> Floats:
    """For kept events, with their stories as the tracker has just left them."""
    places = {track.id: place for place, track in enumerate(tracks)}
    own, n_sources = [places[event.story_id] for event in events], context.window.phrases.totals[ALL_SOURCES]
    rows = []
    for event, place, kinship in zip(events, own, kinship_of(own, tracks, wording), strict=True):
        track, measured = tracks[place], event.why.features
        frame, sources = track.dossier.frame, np.log(event.n_sources)
        rows.append(
            [
                sources,
                np.log(max(track.dossier.n_sources, event.n_sources)),
                sources - np.log(n_sources),
                sources - np.log(0.25 + _hours((event.window_end - event.first_seen).total_seconds())),
                np.log1p(_hours(max(event.window_end.timestamp() - track.born, 0))),
                *(np.log1p(measured[name]) for name in SCALES),
                *(measured[name] for name in SHARES),
                glance(tokenise([post.text for post in event.evidence])).disaster.mean(),
                track.is_disaster,
                bool(frame and frame.place),
                severity_of(frame),
                *kinship,
                context.strictness,
                np.log(n_sources / _hours((event.window_end - event.window_start).total_seconds())),
            ]
        )
    return np.array(rows, np.float32)


def _hours(seconds: float) -> float:
    return seconds / 3600
