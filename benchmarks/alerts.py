"""Alerts on happenings that the decision was not trained on: python -m benchmarks.alerts"""

from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np
import polars as pl

from benchmarks.quality import print_table
from newsburst.detection.learned.network import Network
from newsburst.live.breaking import LEAST_CHANCE
from training.alerts.fitting import GREAT, fit
from training.alerts.replays import STREAMS, Replayed, replayed
from training.tracker.streams import CHATTER

# Its disasters are held out a third at a time, and every other stream whole.
BY_THIRDS = "overlaid"


def announced(replay: Replayed, network: Network, least: float) -> list[tuple[int, str]]:
    """When each `new` alert comes, and its happening."""
    chances = network(np.array(replay.moments["features"].to_list(), np.float32))
    told, alerts, merges = set(), [], sorted(replay.merges, reverse=True)
    for at, story, happening in (
        replay.moments.filter(chances >= least).select("at", "story", "happening").rows()
    ):
        while merges and merges[-1][0] <= at:
            _, gone, kept = merges.pop()
            told |= {kept} if gone in told else set()
        if story not in told:
            told.add(story)
            alerts.append((at, happening))
    return alerts


def held_out(replay: Replayed, replays: Collection[Replayed], least: float) -> list[tuple[int, str]]:
    if replay.name != BY_THIRDS:
        return announced(replay, fit(replays, [replay.name]), least)
    happenings = sorted(set(replay.posts["event"]) - {CHATTER})
    thirds = [happenings[0::3], happenings[1::3], happenings[2::3]]
    alerts = [one for own in thirds for one in announced(replay, fit(replays, own), least) if one[1] in own]
    return alerts + [
        one for one in announced(replay, fit(replays, [replay.name]), least) if one[1] == CHATTER
    ]


def figures(replay: Replayed, alerts: list[tuple[int, str]]) -> dict[str, object]:
    posts = replay.posts.filter(pl.col("event") != CHATTER, pl.len().over("event") >= GREAT)
    times = {event: own["time"].dt.epoch("us") for (event,), own in posts.group_by("event")}
    firsts, counts = defaultdict(lambda: 2**62), Counter(happening for _, happening in alerts)
    for at, happening in alerts:
        firsts[happening] = min(firsts[happening], at)
    waits = [(own <= firsts[event]).sum() for event, own in times.items()]
    told = [counts[event] for event in times if counts[event]]
    days = (replay.posts["time"].max() - replay.posts["time"].min()).total_seconds() / 86_400
    return {
        "Stream": replay.name,
        "Happenings": len(times),
        "Alerted": len(told) / len(times),
        "By post": float(np.median(waits)),
        "Repeats": sum(told) / max(len(told), 1),
        "Others a day": counts[CHATTER] / days,
        "All a day": len(alerts) / days,
    }


if __name__ == "__main__":
    replays = list(map(replayed, STREAMS))
    print_table("Held out", [figures(one, held_out(one, replays, LEAST_CHANCE)) for one in replays])
