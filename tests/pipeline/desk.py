"""Four days of made-up headlines from a few outlets."""

from datetime import UTC, datetime, timedelta

import polars as pl

# By id: the hour from the start, the outlet and the text.
HEADLINES = {
    "quake1": (6, "herald", "Strong earthquake shakes Arequipa in Peru, killing 12"),
    "quake2": (7, "courier", "Twelve dead after earthquake shakes Peru's Arequipa"),
    "bank1": (8, "herald", "Norway's central bank raises interest rate to 5 percent"),
    "quake3": (9, "wire", "Peru earthquake: 12 killed as tremor shakes homes in Arequipa"),
    "tram1": (30, "wire", "Leeds council approves new tram line to the airport"),
    "tram2": (31, "courier", "New Leeds airport tram line wins council approval"),
    "quake4": (43, "herald", "Death toll from Peru earthquake rises to 40 in Arequipa"),
    "quake5": (44, "wire", "Arequipa earthquake has killed 40, Peru officials say"),
    "chess": (45, "courier", "Schoolgirl from Lisbon wins national chess title"),
    "quake6": (50, "courier", "Rescuers search Arequipa rubble after Peru earthquake leaves 40 dead"),
    "bank2": (55, "wire", "Interest rate raised to 5 percent by central bank of Norway"),
    "slide": (80, "herald", "Landslide kills three people in Nepal village"),
}
START = datetime(2024, 3, 1, tzinfo=UTC)
DESK = pl.DataFrame(
    [
        (id, START + timedelta(hours=hour), outlet, text, f"https://{outlet}.example/{id}")
        for id, (hour, outlet, text) in HEADLINES.items()
    ],
    ["id", "time", "author", "text", "link"],
    orient="row",
)
