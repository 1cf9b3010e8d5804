"""What `extract` says of short texts that the reader never saw: python -m benchmarks.facts [-v]

A text is judged by its first frame of a reported disaster. With -v, each miss is shown.
"""

import sys
from collections.abc import Iterator

import msgspec
import numpy as np
import polars as pl
from sklearn.metrics.pairwise import haversine_distances

import newsburst
from newsburst.model.frame import Casualties, Frame, Place
from training.data import data_file

EARTH_RADIUS_KM = 6371
ERRORS = ("false", "wrong_toll", "wrong_place")
"""The shares that should be low."""


class Label(msgspec.Struct):
    """Any value of a list is accepted."""

    happened: bool | None
    """None where the text can be read both ways."""
    types: list[str]
    countries: list[str | None]
    dead: list[int | None]
    injured: list[int | None]
    near: tuple[float, float, float] | None
    """Latitude, longitude and radius in km, where the text names a town or region."""

    def surrounds(self, place: Place) -> bool:
        if place.lat is None:
            return False
        *centre, radius = self.near
        angle = haversine_distances(np.radians([centre, (place.lat, place.lon)]))[0, 1]
        return bool(angle * EARTH_RADIUS_KM <= radius)


class Text(msgspec.Struct):
    group: str
    time: str | None
    text: str
    want: Label


def outcomes(frame: Frame | None, label: Label) -> Iterator[tuple[str, bool]]:
    """Each share that the text counts towards, and whether it adds to it."""
    place, tolls = (frame and frame.place) or Place(""), frame.casualties if frame else Casualties()
    figures = (tolls.dead, label.dead), (tolls.injured, label.injured)
    is_misplaced = any(label.countries) and place.country not in label.countries
    if label.happened:
        is_typed = frame is not None and frame.type in label.types
        yield "found", frame is not None
        yield "right", is_typed and not is_misplaced and all(count in accepted for count, accepted in figures)
        if label.near:
            yield "located", label.surrounds(place)
    elif label.happened is not None:
        yield "false", frame is not None
    yield from (("wrong_toll", count not in accepted) for count, accepted in figures if count is not None)
    if place.country and any(label.countries):
        yield "wrong_place", is_misplaced


def main() -> None:
    texts = msgspec.json.Decoder(Text).decode_lines(data_file("news/facts.jsonl").read_bytes())
    answers = newsburst.extract(pl.DataFrame([{"time": text.time, "text": text.text} for text in texts]))
    rows = []
    for text, frames in zip(texts, answers, strict=True):
        reported = next((frame for frame in frames if frame.status == "reported"), None)
        for share, adds in outcomes(reported, text.want):
            rows += [{"group": group, "share": share, "adds": adds} for group in ("all", text.group)]
            if "-v" in sys.argv and adds == (share in ERRORS):
                print(f"{share}: {text.text!r} is {text.want}")
    table = pl.DataFrame(rows).pivot("share", index="group", aggregate_function="mean").sort("group")
    with pl.Config(
        tbl_formatting="MARKDOWN",
        tbl_rows=-1,
        float_precision=3,
        tbl_hide_dataframe_shape=True,
        tbl_hide_column_data_types=True,
    ):
        print(table.select("group", "right", "found", "located", *ERRORS))


if __name__ == "__main__":
    main()
