"""What the full-text indexes hold about an event.

Filters and periods are indexed as tags beside the words, and an index's row number is its sort key. Any
list or search is therefore one walk that stops when the page is full, however many events are stored.
"""

import re
import unicodedata

from newsburst.model.event import Event
from newsburst.model.frame import is_current

FACETS = ("type", "country", "lang")
SERIAL_BITS = 32
_DAY = 86_400
_TIME_BLOCKS = [_DAY * 8**level for level in range(8)]
_MOST_BLOCKS = 7
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words: each letter is a term.
_UNSPACED = re.compile("([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff])")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d\ufe0f")) | {0: " "}


def searchable(text: str) -> str:
    return _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFKC", text).casefold().translate(_INVISIBLE))


def tag(name: str, value: str) -> str:
    return name + value.casefold().encode(errors="replace").hex()


def facets(event: Event) -> list[tuple[str, str]]:
    frame = event.frame
    values = {
        "lang": event.lang,
        "type": frame.type if frame and is_current(frame) else None,
        "country": frame.place.country if frame and frame.place else None,
    }
    return [(name, value) for name, value in values.items() if value]


def index_entry(event: Event, serial: int) -> tuple[int, int, str, str, str]:
    """The columns top, latest, tags, place and words."""
    start, end = event.window_start.timestamp(), event.window_end.timestamp()
    place = event.frame.place if event.frame else None
    tags = [
        "kept" if event.kept else "rejected",
        *(["disaster"] if is_current(event.frame) else []),
        *(tag(name, value) for name, value in facets(event)),
        *(block for size in _TIME_BLOCKS for block in _blocks(start, end, size)),
    ]
    places = f"{place.text} {place.name or ''} {place.country or ''}" if place else ""
    # Rejected candidates are the bulk of a store; indexing their evidence would double its size.
    words = [event.headline, *event.segments, *(post.text for post in event.evidence if event.kept)]
    words += [event.frame.type] if event.frame else []
    strength = round(event.score * 10_000) << 16 | min(event.n_sources, 0xFFFF)
    return (
        (-strength << SERIAL_BITS) + serial,
        (-int(end // 60) << SERIAL_BITS) + serial,
        " ".join(tags),
        searchable(places),
        searchable("\n".join(words)),
    )


def period_tags(start: float, end: float) -> list[str]:
    """A few tags, one of which every event that overlaps the period has."""
    return _blocks(start, end, next(size for size in _TIME_BLOCKS if end - start <= size * _MOST_BLOCKS))


def _blocks(start: float, end: float, size: int) -> list[str]:
    blocks = range(int(start // size), -int(-end // size))
    return [f"t{size // _DAY}x{block}".replace("-", "m") for block in blocks]
