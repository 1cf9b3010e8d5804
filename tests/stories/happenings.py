"""Written posts on a few happenings, to lay in generated chatter."""

from datetime import UTC, datetime, timedelta
from functools import cache

import polars as pl

import newsburst
from newsburst.evaluation.generator import Stream

START = datetime(2025, 3, 10, tzinfo=UTC)
QUAKE = """Strong earthquake shakes {town}, walls down in the old quarter
{town} earthquake: {dead} dead, says civil defence
Rescuers pull survivors from the rubble in {town} after the earthquake
{dead} killed as magnitude 6.4 earthquake hits {town}
Hospitals in {town} confirm {dead} dead from this morning's earthquake
Aftershocks keep families outdoors in {town} after a deadly earthquake
Police say the earthquake in {town} killed {dead} people
Earthquake cuts water and power across {town}, officials report"""
QUAKE_LATER = """{town} earthquake death toll rises to {dead}
Officials now count {dead} dead in the {town} earthquake
Search teams find more bodies in {town}: {dead} killed by the earthquake
Tents go up in {town} for thousands left homeless by the earthquake
Governor confirms {dead} people died when the earthquake struck {town}
Sniffer dogs comb collapsed flats in earthquake-hit {town}
Engineers inspect cracked schools in {town} after the earthquake
Aid convoys reach earthquake survivors in {town}, police say"""
QUAKE_IN_SPANISH = """Un fuerte terremoto sacude {town} y derriba casas del centro
Terremoto en {town}: {dead} muertos, según protección civil
Los bomberos rescatan a supervivientes del terremoto de {town}
Confirman {dead} muertos por el terremoto que golpeó {town}
{town} sigue sin agua ni luz tras el terremoto
Las réplicas del terremoto mantienen en la calle a las familias de {town}
El gobierno declara la emergencia en {town} por el terremoto
Hospitales de {town} atienden a cientos de heridos del terremoto"""
FLOOD = """Floods swamp {town} after a night of record rain
{town} floods: {dead} dead as drains overflow
Boats rescue families from flooded streets in {town}
{dead} killed in flooding across {town}, officials say
Trains halted as flood water covers tracks in {town}
Police confirm {dead} dead in the {town} floods
Schools shut in {town} while floods recede
Flooding cuts the airport road in {town}, authorities report"""
SHOOTING = """Gunman opens fire at a market in {town}
{town} shooting: {dead} dead, police say
Shots fired in central {town}, shooter on the run
{dead} killed in shooting at {town} market
Witnesses describe panic as gunman strikes in {town}
Police confirm {dead} people died in the {town} shooting
Armed officers seal off {town} bazaar after deadly shooting
Suspect arrested over mass shooting in {town}, officials report"""
RESIGNATION = """Finance minister {name} resigns over the pension scandal
{name} quits as finance minister, officials confirm
Breaking: {name} steps down from the finance ministry amid pension inquiry
Prime minister accepts the resignation of {name}, spokesman says
Pension scandal forces out finance minister {name}
{name} announces resignation after auditors report missing pension funds
Markets fall as {name} resigns from the finance ministry
Opposition welcomes the resignation of finance minister {name}"""


def posts(key, texts, day, hour=10, every=7, **values):
    """Their ids start with the key and a hyphen."""
    lines = texts.format(**values).splitlines()
    return pl.DataFrame(
        {
            "id": f"{key}-{day}-{hour}-{n}",
            "time": START + timedelta(days=day, hours=hour, minutes=every * n),
            "text": text,
            "author": f"{key}{day}{hour}{n}",
        }
        for n, text in enumerate(lines)
    )


@cache
def chatter(days, posts_per_day):
    return (
        Stream(days=days, posts_per_day=posts_per_day, planted=False)
        .posts()
        .select("id", "time", "text", "author")
    )


def stream(*parts, posts_per_day=400):
    days = (max(part["time"].max() for part in parts) - START).days + 1
    return pl.concat([chatter(days, posts_per_day), *parts]).sort("time", "id")


def ids(*parts):
    return {id for part in parts for id in part["id"]}


def stories_of(*parts, **options):
    """Those that hold any of these posts, the earliest first."""
    found = newsburst.detect(stream(*parts), **options).stories
    return sorted(
        (story for story in found if ids(*parts) & set(story.post_ids)), key=lambda story: story.first_seen
    )


def facts(story):
    frame = story.frame
    return frame and (frame.type, frame.place and frame.place.name, frame.casualties.dead)
