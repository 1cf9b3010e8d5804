"""The routes."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from msgspec.structs import replace

import newsburst
from newsburst.model.event import Event
from newsburst.report.grounds import grounds_of
from newsburst.report.views import Overview, StoryCard, StoryDetail, slim, story_detail
from newsburst.sources.article import NewsArticle
from newsburst.store.browsing import facet_counts, get_story, list_events, list_stories, stored_period
from newsburst.store.database import Store
from newsburst.store.events import get_event, linked_story, story_events
from newsburst.store.health import as_of, read_health
from newsburst.store.labels import count_labels, read_labels, remove_label, save_label, verdicts
from newsburst.store.runs import window_zone
from newsburst.store.story_posts import ids_and_times, posts_by_id, story_credits, story_frame
from newsburst.web.connections import Connections
from newsburst.web.downloads import MEDIA_TYPES, Format, listed_file
from newsburst.web.feed import ATOM, atom_feed
from newsburst.web.schema import (
    Article,
    Download,
    Edited,
    EventListing,
    EventPage,
    Extraction,
    Filters,
    Labels,
    Merge,
    Problem,
    StoryListing,
    StoryPage,
    Verdict,
    answer,
    answers,
)

router = APIRouter(generate_unique_id_function=lambda route: route.name)
_MISSING = answers(Problem, 404, "Nothing has this id")
_FILES: dict[str, object] = {media_type: {} for media_type in MEDIA_TYPES.values()}


@router.get("/api/status", responses=answers(Overview))
def status(request: Request) -> Response:
    """Poll this: `revision` grows whenever events or labels change."""
    with _store(request) as store:
        start, end = stored_period(store) or (None, None)
        overview = Overview(
            title=store.path.name,
            path=str(store.path),
            note=request.app.state.note,
            revision=store.revision(),
            start=start,
            end=end,
            zone=window_zone(store),
            facets=facet_counts(store),
            sources=[as_of(report, datetime.now(UTC)) for report in read_health(store)],
            labels=count_labels(store),
            feed_token=request.app.state.feed_token,
        )
    return answer(overview)


@router.get("/api/events", responses=answers(EventPage))
def events(request: Request, asked: Annotated[EventListing, Query()]) -> Response:
    """Events as `detect` writes them."""
    with _store(request) as store:
        page, after = list_events(
            store, asked.search(), asked.limit, int(asked.cursor) if asked.cursor else None
        )
    return answer(EventPage(page, None if after is None else str(after)))


@router.get("/api/events/{event_id}", responses=answers(Event) | _MISSING)
def event(request: Request, event_id: str) -> Response:
    with _store(request) as store:
        return answer(_event(store, event_id))


@router.put("/api/events/{event_id}/label", status_code=204, responses=_MISSING)
def label(request: Request, event_id: str, verdict: Verdict) -> None:
    """Mark a candidate as news or not, for `newsburst train filter`."""
    with _store(request, write=True) as store:
        save_label(store, _event(store, event_id), verdict.news)


@router.delete("/api/events/{event_id}/label", status_code=204)
def unlabel(request: Request, event_id: str) -> None:
    with _store(request, write=True) as store:
        remove_label(store, event_id)


@router.get("/api/labels", responses=answers(Labels))
def labels(request: Request) -> Response:
    with _store(request) as store:
        return answer(Labels(read_labels(store)))


@router.get("/api/stories", responses=answers(StoryPage))
def stories(request: Request, asked: Annotated[StoryListing, Query()]) -> Response:
    """Stories that have an event that matches."""
    skip = int(asked.cursor or 0)
    with _store(request) as store:
        found = list_stories(store, asked.search(), asked.limit + 1, skip)
        marks = verdicts(store, [told.id for told, _ in found])
    cards = [
        StoryCard(told, slim(lead), marks[told.id].get(lead.id), marks[told.id])
        for told, lead in found[: asked.limit]
    ]
    return answer(StoryPage(cards, str(skip + asked.limit) if len(found) > asked.limit else None))


@router.get("/api/stories/{story_id}", responses=answers(StoryDetail) | _MISSING)
def story(request: Request, story_id: str) -> Response:
    """By its id, or by that of a story which became part of it."""
    with _store(request) as store:
        id = _story_id(store, story_id)
        events, (post_ids, times) = story_events(store, id), ids_and_times(store, id)
        frame = story_frame(store, id)
        grounds = grounds_of(frame, partial(posts_by_id, store, id))
        detail = story_detail(get_story(store, id), events, frame, times, grounds)
        developments = [each for each in detail.events if each.kept]
        told = replace(detail.story, developments=developments, post_ids=post_ids, **story_credits(store, id))
        return answer(replace(detail, story=told, labels=verdicts(store, [id])[id]))


@router.post("/api/stories/{story_id}/merge", responses=answers(Edited) | _MISSING)
def merge(request: Request, story_id: str, wish: Merge) -> Response:
    """Make it part of another story, also in later runs."""
    from newsburst.store.editing import merge_stories

    with _store(request, write=True) as store:
        into = _story_id(store, wish.into)
        merge_stories(store, _story_id(store, story_id), into)
    return answer(Edited(into))


@router.post("/api/events/{event_id}/take-out", responses=answers(Edited) | _MISSING)
def separate(request: Request, event_id: str) -> Response:
    """Make a development a story of its own, also in later runs."""
    from newsburst.store.editing import take_out

    with _store(request, write=True) as store:
        return answer(Edited(take_out(store, _event(store, event_id))))


@router.get("/stories.{format}", response_class=Response, responses={200: {"content": _FILES}})
def download(request: Request, format: Format, asked: Annotated[Download, Query()]) -> Response:
    """The stories that match: as `detect --by story` writes them to CSV, or as the briefing."""
    with _store(request) as store:
        content = listed_file(store, asked.search(), asked.limit, format)
    saved = {"Content-Disposition": f'attachment; filename="stories.{format}"'}
    return Response(content, headers=saved, media_type=MEDIA_TYPES[format])


@router.post("/api/extract", responses=answers(Extraction))
def extract(article: Article) -> Response:
    """Disaster frames in an article. Offsets count Unicode code points."""
    from newsburst.frames.languages import languages_of

    lang = article.lang or languages_of([NewsArticle(id="", text=article.text)])[0]
    return answer(Extraction(newsburst.extract(article.text, lang=lang, time=article.time), lang))


@router.get("/feed.atom", response_class=Response, responses={200: {"content": {ATOM: {}}}})
def feed(request: Request, asked: Annotated[Filters, Query()]) -> Response:
    """The newest stories that match, one entry each."""
    with _store(request) as store:
        found = list_stories(store, asked.search(), asked.limit)
    return Response(
        atom_feed(found, request.url.remove_query_params("token"), request.base_url), media_type=ATOM
    )


def _store(request: Request, *, write: bool = False) -> AbstractContextManager[Store]:
    connections: Connections = request.app.state.connections
    return connections.lend(write=write)


def _story_id(store: Store, story_id: str) -> str:
    if found := linked_story(store, story_id):
        return found
    raise HTTPException(404, "No story has this id; a rerun may have replaced it.")


def _event(store: Store, event_id: str) -> Event:
    if found := get_event(store, event_id):
        return found
    raise HTTPException(404, "No event has this id; a rerun may have replaced it.")
