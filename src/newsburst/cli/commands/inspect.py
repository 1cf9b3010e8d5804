from collections import Counter

from newsburst.cli import reading
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Origin, Tally, counted
from newsburst.text.controls import printable


def inspect(
    inputs: reading.Inputs,
    time_column: reading.TimeColumn = None,
    text_column: reading.TextColumn = None,
    id_column: reading.IdColumn = None,
    author_column: reading.AuthorColumn = None,
    link_column: reading.LinkColumn = None,
    lang_column: reading.LangColumn = None,
    tz: reading.Tz = "UTC",
    date_order: reading.DateOrder = None,
    encoding: reading.Encoding = None,
    include_private: reading.IncludePrivate = False,
) -> None:
    """Say how the input is read, what it holds, and which window suits it."""
    from newsburst.pipeline.survey import survey
    from newsburst.sources.read import read_posts

    columns = time_column, text_column, id_column, author_column, link_column, lang_column
    options, tally = ReadOptions(*columns, tz, date_order, encoding, include_private), Tally()
    found = survey(read_posts(inputs, options, tally), tally, tz)
    span = f"{found.first.isoformat(timespec='seconds')} to {found.last.isoformat(timespec='seconds')}"
    unreadable = f"; the first unreadable time is {tally.unreadable_time!r}" if tally.unreadable_time else ""
    lines = [
        *_origin_lines(tally.origins, found.filled),
        ("Rows", f"{tally.rows:,}"),
        ("Posts", f"{tally.posts:,}"),
        ("Skipped", (tally.reasons() or "none") + unreadable),
        ("Time span", span + (f", and {found.strays:,} dated far outside it" if found.strays else "")),
        ("Languages", _shares(found.languages)),
        ("Window", f"--window {found.window} (about {counted(found.posts_a_window, 'post')} in each)"),
    ]
    for label, value in lines:
        print(f"{label:<11}{printable(value)}")


def _origin_lines(origins: list[Origin], filled: list[str]) -> list[tuple[str, str]]:
    """Files that were read alike are told once."""
    alike: dict[tuple[str, str], list[str]] = {}
    for origin in origins:
        kind = f"{origin.format}, {origin.encoding}" if origin.encoding else origin.format
        mapped = ", ".join(f"{field} = {column}" for field, column in origin.columns.items())
        alike.setdefault((kind, mapped or f"the format's own {', '.join(filled)}"), []).append(origin.name)
    lines = []
    for (kind, mapping), names in alike.items():
        files = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
        lines += [("Input", files), ("Format", kind), ("Columns", mapping)]
    return lines


def _shares(languages: Counter[str]) -> str:
    shares = sorted((-count / languages.total(), code) for code, count in languages.items())
    return ", ".join(f"{code} {-share:.0%}" for share, code in shares[:8] if -share >= 0.01) or "unknown"
