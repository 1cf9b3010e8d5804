"""Hand-made events for the tests of the store, the API and the page, and looks into a database."""

from datetime import UTC, datetime, timedelta

from newsburst.model.event import Event, Evidence, Why
from newsburst.model.frame import Casualties, Frame, Place, Report
from newsburst.store.database import Store
from newsburst.store.events import from_row, linked_story
from newsburst.store.labels import save_label

DAY = timedelta(days=1)
START = datetime(2024, 3, 1, tzinfo=UTC)


def event(id, headline="Council approves the new tram line", *, day=0, link=None, **fields):
    start = START + day * DAY
    seen = start + timedelta(hours=5)
    defaults = {
        "story_id": f"story-{id}",
        "window_start": start,
        "window_end": start + DAY,
        "first_seen": seen,
        "rank": 1,
        "score": 0.5,
        "kept": True,
        "headline_post_id": f"post-{id}",
        "segments": headline.split()[:3],
        "n_posts": 20,
        "n_authors": 15,
        "n_sources": 12,
        "timeline": [0, 0, 9, 5, 3, 2, 1, 0, 0, 0, 0, 0],
        "lang": "en",
        "post_ids": [f"post-{id}", f"other-{id}"],
        "evidence": [Evidence(f"post-{id}", headline, f"author-{id}", seen, link)],
        "why": Why(12, 0.6, {"burst": 3.5}),
    }
    return Event(id=id, headline=headline, **defaults | fields)


def quake(dead, day=0, earlier=None):
    time = START + (day + 0.3) * DAY
    reports = [
        Report("dead", dead, f"{dead} dead", source, time, f"{source}-{dead}") for source in ("toll", "wire")
    ]
    reports[:0] = earlier.casualties.reports if earlier else []
    place = Place("Arequipa", "Arequipa", "PE", -16.4, -71.5)
    return Frame("NATURAL_DISASTER", "EARTHQUAKE", place, casualties=Casualties(dead, reports=reports))


def stored(db):
    with Store(db) as store:
        return {
            row[0]: from_row(*row[1:]) for row in store.sql.execute("SELECT id, body, post_ids FROM events")
        }


def story_of(db, story_id):
    with Store(db) as store:
        return linked_story(store, story_id)


def label(db, events):
    with Store(db) as store:
        for one in events:
            save_label(store, one, one.kept)


MARKUP = "</script><!--<img src=x onerror=\"document.title='ran'\"> $style &amp; <b>bold</b>"
