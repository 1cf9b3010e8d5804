"""What finds every event of a story: the frame that its card shows, and its headlines in other languages."""

from collections.abc import Mapping

from msgspec import Struct

from newsburst.model.frame import Frame, is_current
from newsburst.model.names import country_names, type_name
from newsburst.text.searchable import searchable_lines


class About(Struct, frozen=True):
    type: str | None = None
    """Only while the disaster is reported or expected."""
    country: str | None = None
    place: str = ""
    words: str = ""
    """This and `place` are searchable."""


def about_frame(frame: Frame | None, headlines: Mapping[str, str] | None = None) -> About:
    """One language's headline would add little to the events' own, and it changes often."""
    words = list(headlines.values()) if headlines and len(headlines) > 1 else []
    if frame is None:
        return About(words=searchable_lines(words))
    place, names = frame.place, []
    if place:
        names = [place.text, place.name or ""]
        names += [place.country, *country_names().get(place.country, ())] if place.country else []
    return About(
        type=frame.type if is_current(frame) else None,
        country=place.country if place else None,
        place=searchable_lines(names),
        words=searchable_lines([*words, frame.type, type_name(frame.type)]),
    )
