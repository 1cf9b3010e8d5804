"""Hand-made steps, for the tests of what follows the tracker."""

import math
from datetime import UTC, timedelta
from zlib import crc32
from zoneinfo import ZoneInfo

import polars as pl

from newsburst.model.event import Evidence
from newsburst.model.posts import conform
from newsburst.model.settings import Settings
from newsburst.pipeline.collector import Collector
from newsburst.report.formats import Output
from newsburst.store.runs import Run
from newsburst.store.succession import DETECT, Succession
from newsburst.store.telling import retell
from newsburst.stories.step import Step
from newsburst.stories.telling.posts import story_posts
from newsburst.stories.telling.reach import Reach
from newsburst.stories.telling.tell import tell
from tests.store.made import DAY, START, event

COLUMNS = {"id": pl.String, "time": pl.Datetime("us", UTC), "text": pl.String, "author": pl.String}
COLUMNS |= {
    "link": pl.String,
    "lang": pl.String,
    "story_id": pl.String,
    "source": pl.UInt64,
    "fit": pl.Float64,
}


def post(id, text, story_id=None, day=0, hour=5, **more):
    time = START + timedelta(days=day, hours=hour)
    made = {"id": id, "time": time, "text": text, "author": f"author-{id}", "story_id": story_id}
    return made | {"source": crc32(text.encode()) << 32, "fit": 1.0} | more


def table(posts):
    """A window's posts, with the columns of a step."""
    given = pl.DataFrame(list(posts), COLUMNS).sort("time", "id")
    return conform(given).hstack(given.select("story_id", "source", "fit"))


def step(events=(), posts=(), frames=None, merged=None, young=()):
    joined = table(posts).filter(pl.col("story_id").is_not_null())
    frames = dict.fromkeys(joined["story_id"]) | (frames or {})
    return Step(list(events), joined, frames, merged or {}, frozenset(young))


def event_of(id, posts, **fields):
    """An event that holds these posts, and is headed by the first."""
    first, day = posts[0], (posts[0]["time"] - START).days
    own = {"story_id": first["story_id"], "headline_post_id": first["id"], "n_sources": len(posts)}
    own["evidence"] = [Evidence(first["id"], first["text"], first["author"], first["time"], None)]
    return event(id, first["text"], day=day, **own | {"post_ids": [each["id"] for each in posts]} | fields)


def told(posts, events=(), frame=None, window=DAY, zone="UTC", lang=None):
    own = story_posts(table(posts), lang)
    return tell("s", own, events, frame, Reach.of(own, window, ZoneInfo(zone))).story


def step_around(events):
    """Each kept event with its quoted posts. A story's frame is that of its last event that has one."""
    kept = [each for each in events if each.kept]
    posts = [
        post(
            quoted.id,
            quoted.text,
            each.story_id,
            time=quoted.time,
            author=quoted.author,
            link=quoted.link,
            lang=each.lang,
        )
        for each in kept
        for quoted in each.evidence
    ]
    return step(events, posts, {each.story_id: each.frame for each in kept if each.frame})


def write_report(path, found, title="Report"):
    collector = Collector(Settings())
    collector.add(found)
    collector.add_events(found.events)
    rejected = [each for each in found.events if not each.kept]
    story_set = collector.story_set(list(map(collector.story, collector.ranks)), rejected)
    Output.choose(path).write(story_set, title=title)


def saver(store, stream=DETECT, **settings):
    """Starts a run; gives a function that saves a step of it, with the posts that it `read`."""
    run = Run(store, "detect" if stream == DETECT else "watch", [str(store.revision())], settings)
    succession = Succession(store, stream, run.id)
    succession.begin()

    def save(found, read=None):
        saved = succession.save(found, found.posts if read is None else table(read), math.inf)
        retell(store)
        return saved

    return save
