"""The page as one HTML file: with the stories inside it, or as the server hands it out."""

import base64
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

import msgspec
from msgspec.structs import replace

from newsburst.frames.labels import SUBTYPES
from newsburst.model.event import Event
from newsburst.model.files import whole_file
from newsburst.report.summary import type_name
from newsburst.report.views import Overview, story_detail
from newsburst.store.stories import story_key
from newsburst.store.terms import FACETS, facets

_ASSETS = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^import [^;]* from "(.+)";\n', re.MULTILINE)
_HEADLINES_WITHOUT_SCRIPT = 50


def write_html(
    path: Path, events: Iterable[Event], title: str = "Report", *, tz: str = "UTC", note: str | None = None
) -> None:
    """Write a report that opens offline. Its times are shown in the zone `tz`."""
    light = [replace(event, post_ids=[]) for event in events]
    stories = defaultdict(list)
    for event in light:
        stories[story_key(event)].append(event)
    counts = Counter(facet for event in light if event.kept for facet in facets(event))
    overview = Overview(
        title=title,
        note=note,
        start=min((event.window_start for event in light), default=None),
        end=max((event.window_end for event in light), default=None),
        zone=tz,
        facets={name: {value: n for (of, value), n in counts.items() if of == name} for name in FACETS},
    )
    data: dict[str, object] = {
        "overview": overview,
        "stories": [story_detail(told, {}) for told in stories.values()],
    }
    page = _page("saved.js", title, data, _headlines(stories.values()), connect="'none'")
    with whole_file(path) as draft:
        draft.write_bytes(page.encode())


def served_page() -> str:
    return _page("served.js", "Top stories", {}, "", connect="'self'")


def _page(entry: str, title: str, data: dict[str, object], headlines: str, connect: str) -> str:
    script = "".join(_modules(_ASSETS / entry, set()))
    style = "".join(sheet.read_text("utf-8") for sheet in sorted(_ASSETS.glob("styles/*.css")))
    data = data | {"types": {subtype: type_name(subtype) for subtype in SUBTYPES}}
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


def _headlines(stories: Iterable[list[Event]]) -> str:
    """For mail previews and other viewers that run no script."""
    leads = [max(told, key=lambda event: (event.kept, event.score)) for told in stories]
    kept = sorted((event for event in leads if event.kept), key=lambda event: -event.score)
    return "".join(
        f"<li><bdi>{escape(event.headline)}</bdi> ({event.window_start:%Y-%m-%d})</li>"
        for event in kept[:_HEADLINES_WITHOUT_SCRIPT]
    )
