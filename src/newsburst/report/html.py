"""The page as one HTML file: with the stories inside it, or as the server hands it out."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from string import Template

import msgspec
import numpy as np
import polars as pl
from msgspec.structs import replace

from newsburst.frames.labels import SUBTYPES
from newsburst.frames.places.gazetteer import countries
from newsburst.model.names import type_name
from newsburst.model.story import Story
from newsburst.report.grounds import Grounds, grounds_of
from newsburst.report.story_set import StorySet
from newsburst.report.summary import SINGLE_SOURCE
from newsburst.report.views import Overview, StoryDetail, story_detail
from newsburst.store.about import about_frame
from newsburst.store.stories import candidate_view, story_key, view_of
from newsburst.store.terms import FACETS, facets
from newsburst.stories.telling.reach import spread
from newsburst.text import inflections, searchable

_ASSETS = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^import [^;]* from "(.+)";\n', re.MULTILINE)
_HEADLINES_WITHOUT_SCRIPT = 50


def report_page(story_set: StorySet, title: str, tz: str, note: str | None) -> str:
    """A report that opens offline. Its times are shown in the zone `tz`."""
    events = [*(event for story in story_set.stories for event in story.developments), *story_set.rejected]
    about = {story_key(event): about_frame(event.frame) for event in story_set.rejected}
    about |= {story.id: about_frame(story.frame, story.headlines) for story in story_set.stories}
    kept = ((event, about[story.id]) for story in story_set.stories for event in story.developments)
    counts = Counter(facet for pair in kept for facet in facets(*pair))
    overview = Overview(
        title=title,
        note=note,
        start=min((event.window_start for event in events), default=None),
        end=max((event.window_end for event in events), default=None),
        zone=tz,
        facets={name: {value: n for (of, value), n in counts.items() if of == name} for name in FACETS},
    )
    data: dict[str, object] = {
        "overview": overview,
        "stories": list(_details(story_set)),
        "about": about,
        "n_unselected": story_set.n_unselected,
    }
    return _page("saved.js", title, data, _headlines(story_set.stories), connect="'none'")


def served_page() -> str:
    return _page("served.js", "Top stories", {}, "", connect="'self'")


def token_page(was_wrong: bool) -> str:
    style = (_ASSETS / "styles/1-base.css").read_text("utf-8")
    return Template((_ASSETS / "token.html").read_text("utf-8")).substitute(
        policy=f"default-src 'none'; style-src {_digest(style)}; img-src data:; form-action 'self'",
        title="That is not the token" if was_wrong else "This page needs a token",
        style=style,
    )


def _page(entry: str, title: str, data: dict[str, object], headlines: str, connect: str) -> str:
    script = "".join(_modules(_ASSETS / entry, set()))
    style = "".join(sheet.read_text("utf-8") for sheet in sorted(_ASSETS.glob("styles/*.css")))
    data = data | {
        "types": {subtype: type_name(subtype) for subtype in SUBTYPES},
        "search": _search_rules(),
        "countries": countries(),
    }
    return Template((_ASSETS / "page.html").read_text("utf-8")).substitute(
        # Only these two blocks may run, so markup that slipped into the page would still be inert.
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        f"img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'",
        title=escape(title),
        style=style,
        script=script,
        headlines=headlines,
        data=msgspec.json.encode(data, order="sorted").decode().replace("<", "\\u003c"),
    )


def _search_rules() -> dict[str, object]:
    return {
        "silent": searchable.SILENT,
        "unspaced": searchable.UNSPACED,
        "letters": searchable.LETTERS,
        "break": searchable.BREAK,
        "endings": inflections.endings(),
        "prefixes": inflections.prefixes(),
        "shortest": inflections.SHORTEST_TO_DECLINE,
    }


def _modules(path: Path, seen: set[Path]) -> list[str]:
    """A module after those it imports. Joined, they share one scope, so top-level names must differ."""
    if path in seen:
        return []
    seen.add(path)
    source = path.read_text("utf-8")
    needed = [(path.parent / name).resolve() for name in _IMPORT.findall(source)]
    return [*(part for other in needed for part in _modules(other, seen)), _IMPORT.sub("", source)]


def _digest(block: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(block.encode()).digest()).decode()}'"


def _details(story_set: StorySet) -> Iterator[StoryDetail]:
    for story in story_set.stories:
        events, times = story.developments, story_set.times(story.id)
        latest = max(events, key=lambda event: (event.window_start, -event.rank), default=None)
        view = view_of(story, latest, len(events), partial(spread, times))
        grounds = grounds_of(story.frame, partial(_among, story_set.posts(story.id)))
        yield story_detail(replace(view, outlets=story.outlets), events, story.frame, times, grounds)
    for event in story_set.rejected:
        yield story_detail(candidate_view(event), [event], None, np.empty(0, np.int64), Grounds({}, {}))


def _among(posts: pl.DataFrame, ids: list[str]) -> pl.DataFrame:
    return posts.filter(pl.col("id").is_in(ids))


def _headlines(stories: Sequence[Story]) -> str:
    """For mail previews and other viewers that run no script."""
    return "".join(
        f"<li><bdi>{escape(story.headline)}</bdi> ({story.first_seen:%Y-%m-%d})"
        + (f" {SINGLE_SOURCE}</li>" if story.single_source else "</li>")
        for story in stories[:_HEADLINES_WITHOUT_SCRIPT]
    )
