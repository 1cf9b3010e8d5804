"""The posts of the events and non-events in `plants.toml`."""

import re
from functools import cache
from pathlib import Path
from random import Random
from string import Template
from typing import Literal

import msgspec
import numpy as np
import polars as pl

from newsburst.evaluation.generator.chatter import handles

CYCLE_DAYS = 10
HOUR = 3600
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SCHEMA = pl.Schema(
    {"moment": pl.Int64(), "text": pl.String(), "repost": pl.Boolean(), "author": pl.String()}
    | {"event": pl.String(), "news": pl.Boolean()}
)


class Plant(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    event: str
    days: list[int]
    hour: float
    posts: int
    says: list[str]
    hours: float = 6
    news: bool = True
    once: bool = False
    told_by: Literal["crowd", "copies", "account"] = "crowd"
    lang: str = "en"
    tolls: list[int] = []


class Script(msgspec.Struct, frozen=True):
    plants: list[Plant]
    settings: dict[str, list[dict[str, str]]]
    remarks: dict[str, list[str]]


def plants(day: int, seed: int, scale: float, authors: int) -> pl.DataFrame:
    cycle, today = divmod(day, CYCLE_DAYS)
    random = Random(f"{seed} {day}")
    rows = [
        (*post, f"{plant.event}-{cycle}" if cycle else plant.event, plant.news)
        for plant in _script().plants
        if today in plant.days and not (plant.once and cycle)
        for post in _tell(plant, cycle, round(plant.posts * scale), authors, random)
    ]
    posts = pl.DataFrame(rows, _SCHEMA, orient="row")
    return posts.with_columns(id=pl.format(f"{day}-p{{}}", pl.int_range(pl.len())))


def _tell(
    plant: Plant, cycle: int, count: int, authors: int, random: Random
) -> list[tuple[int, str, bool, str]]:
    settings = _script().settings.get(plant.event, [{}])
    crowd = handles(np.array([random.randrange(authors) for _ in range(count)])).to_list()
    # News starts with a rush and fades; the rest drips.
    delays = sorted(random.random() ** (2 if plant.news else 1) for _ in range(count))
    posts: list[tuple[int, str, bool, str]] = []
    originals: list[str] = []
    for number, (delay, author) in enumerate(zip(delays, crowd, strict=True)):
        moment = int((plant.hour + delay * plant.hours) * HOUR)
        if plant.told_by == "crowd" and originals and random.random() < 0.15:
            posts.append((moment, random.choice(originals[-10:]), True, author))
            continue
        dead = plant.tolls[number * len(plant.tolls) // count] if plant.tolls else 0
        text = Template(random.choice(plant.says)).substitute(
            settings[cycle % len(settings)], dead=dead, injured=3 * dead + 4, number=random.randrange(3, 30)
        )
        if plant.told_by == "crowd" and random.random() < 0.85:
            text += " " + random.choice(_script().remarks[plant.lang])
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), text)
        text = " ".join(text.split())
        posts.append((moment, text, False, plant.event if plant.told_by == "account" else author))
        originals.append(f"RT @{author}: {text}")
    return posts


@cache
def _script() -> Script:
    return msgspec.toml.decode(Path(__file__).with_name("plants.toml").read_bytes(), type=Script)
