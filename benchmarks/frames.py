"""Frames: values on labelled articles, and what detected disasters say.

python -m benchmarks.frames [articles] [streams]; add -v to see each miss.
"""

import json
import math
import sys
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

import polars as pl

import newsburst
from newsburst.frames.labels import MANMADE, NATURAL
from newsburst.frames.places.gazetteer import is_country
from newsburst.frames.posts import history
from newsburst.text.passage import fold
from training.data import data_file

ROOT = Path(__file__).parents[1]
CONGRESS = [str(data_file(f"streams/congress-{year}.parquet")) for year in (2020, 2021)]
NEWS = {"en": "en-unlabelled", "hi": "hi", "bn": "bn", "mr": "mr-unlabelled", "ta": "ta-unlabelled"}
KINDS, NEAR_KM = ("dead", "injured", "missing"), 50
VERBOSE = "-v" in sys.argv

CLASSES = {"Natural": {NATURAL}, "Human-induced": {MANMADE}, "Mixed": {NATURAL, MANMADE}}
COUNTRIES = {
    "Australia": "AU", "Brazil": "BR", "Canada": "CA", "Costa Rica": "CR", "Guatemala": "GT", "Italy": "IT",
    "Philipinnes": "PH", "Phillipines": "PH", "Russia": "RU", "Singapore": "SG", "Spain": "ES", "UK": "GB",
    "US": "US",
}  # fmt: skip
SUBTYPES = {
    "Bombings": "NORMAL_BOMBING TERRORIST_ATTACK",
    "Crash": "AVIATION_HAZARD",
    "Derailment": "TRAIN_COLLISION",
    "Earthquake": "EARTHQUAKE",
    "Explosion": "INDUSTRIAL_ACCIDENT",
    "Fire": "FIRE",
    "Floods": "FLOODS HEAVY_RAINFALL",
    "Shootings": "SHOOT_OUT",
    "Typhoon": "CYCLONE HURRICANE STORM",
    "Wildfire": "FOREST_FIRE",
}


def articles():
    """Of the values given for each article's main frame, the share that is right; and the share found."""
    texts = {
        (lang, row["id"]): row["text"]
        for lang, name in NEWS.items()
        for row in _rows(data_file(f"news/{name}.jsonl"))
    }
    tally = defaultdict(Counter)
    for label in _rows(ROOT / "training/labels/values.jsonl"):
        lang, text = label["lang"], texts[label["lang"], label["id"]]
        written = label["written"] and datetime.fromisoformat(label["written"] + "T12:00+05:30")
        frame = next(iter(newsburst.extract(text, lang, time=written)), None)
        for value, stated, given, right in _judged(frame, label):
            for row in (lang, "all"):
                tally[value, row].update(stated=stated, given=given is not None, right=right)
            if VERBOSE and (stated or given is not None) and not right:
                print(lang, label["id"], value, given, {k: label[k] for k in (*KINDS, "areas", "date")})
    print("right/given (share right; share of the stated values found)")
    for value in ("toll", "place", "place below country", "date"):
        print(f"{value:>20}", *(f"{row} {_shares(**tally[value, row])}" for row in (*NEWS, "all")), sep="  ")


def _shares(right, given, stated):
    return f"{right}/{given} ({right / max(given, 1):.0%}; {right / stated:.0%})"


def _judged(frame, label):
    for kind in KINDS:
        count = frame and getattr(frame.casualties, kind)
        yield "toll", bool(label[kind]), count, count in label[kind]
    day = frame and frame.time and frame.time.iso
    yield "date", bool(label["date"]), day, day in label["date"]
    place = frame.place if frame and frame.place and frame.place.name else None
    whole = place and is_country(place)
    right = bool(place) and place.country == label["country"] and (whole or _holds(place, label))
    yield "place", True, place, right
    yield "place below country", True, None if whole else place, right and not whole


def _holds(place, label):
    """It is one of the areas around the event, or lies near the event."""
    north, east = place.lat - label["lat"], (place.lon - label["lon"]) * math.cos(math.radians(place.lat))
    return 111 * math.hypot(north, east) <= NEAR_KM or any(
        fold(place.name).startswith(fold(area)) for area in label["areas"]
    )


def streams():
    gold = dict(pl.read_csv(data_file("streams/crises.gold.csv"), infer_schema=False).iter_rows())
    largest = {}
    for event in sorted(
        newsburst.detect(data_file("streams/crises.parquet")), key=lambda event: event.n_posts
    ):
        largest[Counter(map(gold.get, event.post_ids)).most_common(1)[0][0]] = event.frame
    right, facts = 0, pl.read_csv(data_file("streams/crises-facts.csv"))
    for name, kind, category, country, _ in facts.iter_rows():
        frame = largest.get(name)
        fits = bool(
            frame
            and frame.class_ in CLASSES[category]
            and frame.type in SUBTYPES.get(kind, frame.type).split()
            and frame.place
            and frame.place.country == COUNTRIES[country]
        )
        right += fits
        if VERBOSE or not fits:
            print(" ", "right" if fits else "WRONG", name, frame and (frame.type, frame.place))
    print(f"crises whose largest event has the right class, subtype and country: {right} of {len(facts)}")

    for window in ("1d", "1h"):
        events = newsburst.detect(data_file("streams/breaking-charliehebdo.parquet"), window=window)
        story = max((event for event in events if event.frame), key=lambda event: event.n_posts).story_id
        frame = [event.frame for event in events if event.story_id == story and event.frame][-1]
        tolls = [report.count for report in history(frame.casualties.reports, "dead")]
        print(f"Charlie Hebdo, {window} windows: {frame.type}, {frame.place.name}, dead {tolls}")

    events = newsburst.detect(CONGRESS)
    framed = [event for event in events if event.frame]
    print(f"Congress: {len(framed)} of {len(events):,} events have a frame")
    for event in framed if VERBOSE else ():
        print(" ", event.window_start.date(), event.frame.type, event.headline[:100])


def _rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    parts = {"articles": articles, "streams": streams}
    for name in [name for name in sys.argv[1:] if name in parts] or parts:
        parts[name]()
