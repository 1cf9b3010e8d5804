"""The API's questions and answers, and their OpenAPI description."""

from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from fastapi import Response
from msgspec import Struct
from pydantic import AfterValidator, BaseModel, Field, StrictBool

from newsburst.model.event import Event
from newsburst.model.frame import Frame
from newsburst.report.views import Overview, StoryCard, StoryDetail
from newsburst.store.browsing import Order, Search, Shown
from newsburst.store.labels import Label

MOST_CHARACTERS = 100_000
MOST_IN_A_FILE = 50_000
Moment = Annotated[datetime, AfterValidator(lambda time: time if time.tzinfo else time.replace(tzinfo=UTC))]


class Filters(BaseModel, extra="forbid"):
    """A misspelt filter is refused: ignored, it would give a wrong list that looks right."""

    q: str = Field("", max_length=300, description="A query, as `detect --query` takes it.")
    since: Moment | None = Field(None, description="Windows that end after this time; UTC unless it says.")
    until: Moment | None = Field(None, description="Windows that start before this time.")
    type: str = Field("", max_length=50, description="A subtype such as FLOODS, or `disaster` for any.")
    country: str = Field("", max_length=2, description="ISO 3166 alpha-2.")
    place: str = Field("", max_length=300, description="Words in the name of the disaster's place.")
    lang: str = Field("", max_length=20, description="ISO 639-1.")
    show: Shown = Field("kept", description="`rejected` lists the candidates that the filter dropped.")
    order: Order = Field("latest", description="By window and rank, or `top` for the highest score first.")
    limit: int = Field(50, ge=1, le=500)
    token: str | None = Field(None, description="The server's token, for clients that cannot send a header.")

    def search(self) -> Search:
        shared = self.model_dump(exclude={"q", "limit", "cursor", "token"})
        return Search(query=self.q, **shared)


class EventListing(Filters):
    cursor: str | None = Field(None, pattern=r"^-?[0-9]{1,18}$", description="A page's `next_cursor`.")


class StoryListing(Filters):
    order: Order = Field("top", description="By score in the period, or `latest` for the newest event.")
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,9}$", description="A page's `next_cursor`.")


class Download(Filters):
    order: Order = Field("top", description="By score in the period, or `latest` for the newest event.")
    limit: int = Field(MOST_IN_A_FILE, ge=1, le=MOST_IN_A_FILE)


class Verdict(BaseModel):
    news: StrictBool


class Merge(BaseModel):
    into: str = Field(max_length=200, description="The story that stays.")


class Article(BaseModel):
    text: str = Field(max_length=MOST_CHARACTERS)
    lang: str | None = Field(None, pattern="^[a-z]{2,3}$", description="Detected if left out.")
    time: Moment | None = Field(None, description='When it was written, which turns "Monday" into a date.')


class EventPage(Struct):
    events: list[Event]
    next_cursor: str | None


class StoryPage(Struct):
    stories: list[StoryCard]
    next_cursor: str | None


class Edited(Struct):
    story_id: str


class Labels(Struct):
    labels: list[Label]


class Extraction(Struct):
    frames: list[Frame]
    lang: str | None
    """As given, or else as detected."""


class Problem(Struct):
    detail: str


_PLACE = "#/components/schemas/{name}"
_ANSWERS = (Edited, Event, EventPage, Extraction, Labels, Overview, Problem, StoryDetail, StoryPage)


def answer(value: Struct, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def answers(
    shape: type[Struct], status: int = 200, description: str = "OK"
) -> dict[int | str, dict[str, Any]]:
    """FastAPI describes only Pydantic's models, and ours are msgspec's."""
    schema = {"$ref": _PLACE.format(name=shape.__name__)}
    return {status: {"description": description, "content": {"application/json": {"schema": schema}}}}


def answer_schemas() -> dict[str, Any]:
    return msgspec.json.schema_components(_ANSWERS, ref_template=_PLACE)[1]
