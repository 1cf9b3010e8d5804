"""What the full-text indexes hold about an event.

Filters and periods are indexed as tags beside the words, and an index's row number is its sort key. Any
list or search is therefore one walk that stops when the page is full, however many events are stored.
"""

from newsburst.model.event import Event
from newsburst.store.about import About
from newsburst.text.query import Clause, Term
from newsburst.text.searchable import BREAK, searchable_lines

FACETS = ("type", "country", "lang")
SERIAL_BITS = 32
_DAY = 86_400
_TIME_BLOCKS = [_DAY * 8**level for level in range(8)]
_MOST_BLOCKS = 7


def tag(name: str, value: str) -> str:
    return name + value.casefold().encode(errors="replace").hex()


def facets(event: Event, about: About) -> list[tuple[str, str]]:
    values = {"lang": event.lang, "type": about.type, "country": about.country}
    return [(name, value) for name, value in values.items() if value]


def index_entry(event: Event, about: About, serial: int) -> tuple[int, int, str, str, str]:
    """The columns top, latest, tags, place and words."""
    start, end = event.window_start.timestamp(), event.window_end.timestamp()
    tags = [
        "kept" if event.kept else "rejected",
        *(["disaster"] if about.type else []),
        *(tag(name, value) for name, value in facets(event, about)),
        *(block for size in _TIME_BLOCKS for block in _blocks(start, end, size)),
    ]
    # Rejected candidates are the bulk of a store; indexing their evidence would double its size.
    words = [event.headline, *event.segments, *(post.text for post in event.evidence if event.kept)]
    strength = round(event.score * 10_000) << 16 | min(event.n_sources, 0xFFFF)
    return (
        (-strength << SERIAL_BITS) + serial,
        (-int(end // 60) << SERIAL_BITS) + serial,
        " ".join(tags),
        about.place,
        f"{searchable_lines(words)} {BREAK} {about.words}",
    )


def match_of(clauses: list[Clause], columns: str) -> str:
    """A query in the index's syntax. Searchable words hold none of that, so nothing typed is read as it."""

    def any_form(term: Term) -> str:
        forms = (f'"{form.words}"{"*" * form.is_prefix}' for form in term)
        return f"{{{columns}}} : ({' OR '.join(forms)})"

    def fitting(clause: Clause) -> str:
        wanted = " AND ".join(map(any_form, clause.wanted)) or "tags : (kept OR rejected)"
        return f"(({wanted}){''.join(f' NOT {any_form(term)}' for term in clause.unwanted)})"

    return f"({' OR '.join(map(fitting, clauses))})"


def period_tags(start: float, end: float) -> list[str]:
    """A few tags, one of which every event that overlaps the period has."""
    return _blocks(start, end, next(size for size in _TIME_BLOCKS if end - start <= size * _MOST_BLOCKS))


def _blocks(start: float, end: float, size: int) -> list[str]:
    blocks = range(int(start // size), -int(-end // size))
    return [f"t{size // _DAY}x{block}".replace("-", "m") for block in blocks]
