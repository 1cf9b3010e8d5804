"""The columns that make a post's text."""

import polars as pl

from newsburst.sources.columns.contents import (
    ColumnChoice,
    ValueCounts,
    cell,
    eligible,
    fitting,
    scalar_columns,
    survey,
    with_blanks,
)
from newsburst.sources.columns.names import TEXT_ROLES, candidates
from newsburst.sources.options import ReadOptions

_CUT = r"\[\+\d+ chars\]$"
# A number, a bare link, what Reddit leaves of a removed text, and an article that a news service cut short.
_NO_TEXT = r"(?i)^(?:[-\d.,:\s]+|https?://\S+|\[(?:deleted|removed)\])$|" + _CUT


def choose_text(table: pl.LazyFrame, schema: pl.Schema, options: ReadOptions) -> ColumnChoice:
    scalars = scalar_columns(schema)
    if options.text_column:
        names = candidates("text", scalars, options)
        return ColumnChoice(
            names, cell(names[0]) if len(names) == 1 else _lines([_filled(name) for name in names])
        )
    worded = [name for name in scalars if not schema[name].is_numeric()]
    titles, full, texts, summaries, cards = (
        candidates(role, worded, options) for role in (*TEXT_ROLES, "card")
    )
    bodies = full + texts
    if len(named := titles + bodies + summaries + cards) <= 1:
        return ColumnChoice(named, cell(named[0]) if named else pl.lit(None))
    # Most tables are of this kind, and their summary matters only if the text is none.
    if len(bodies) == 1 and not titles + cards and _survey(table, bodies)[bodies[0]].distinct > 1:
        return ColumnChoice(bodies, cell(bodies[0]))
    return _by_contents(_survey(table, named), titles, bodies, summaries, cards) or ColumnChoice(
        named[:1], cell(named[0])
    )


def _by_contents(
    held: dict[str, ValueCounts], titles: list[str], texts: list[str], summaries: list[str], cards: list[str]
) -> ColumnChoice | None:
    bodies = [name for name in texts if name in eligible(held, texts)]
    described = [name for name in summaries if held[name].filled][:1]
    summaries = [name for name in summaries if name in eligible(held)]
    title = [name for name in titles if name in eligible(held, bodies or summaries)][:1]
    card = [name for name in cards if held[name].filled][:1]  # Many posts may share one, so it may repeat.
    if card:
        card, summaries = card + described, []
    elif texts and not title:
        # Beside a post that has no title, a description is its author's.
        summaries = [] if bodies else [name for name in summaries if held[name].distinct > 2]
    if not title + bodies + summaries + card:
        return None
    title, bodies = title or with_blanks([], titles, held)[:1], with_blanks(bodies, texts, held)
    names = title + bodies + summaries + card
    if names == bodies[:1]:
        return ColumnChoice(names, cell(names[0]))
    # Where nothing better is there, a cut text will do, and "[deleted]" says what became of the post.
    cut = (pl.when(cell(name).str.contains(_CUT)).then(cell(name)) for name in texts)
    text = _first([*map(_words, bodies + summaries), *cut])
    if title:
        # A monitoring service makes a post's title from its first words.
        is_repeated = text.str.starts_with(cell(title[0]).str.strip_chars_end(".… "))
        text = pl.when(is_repeated).then(text).otherwise(_lines([_filled(title[0]), text]))
    if card:
        said = text.fill_null("").str.contains
        text = _lines(
            [
                text,
                *(
                    pl.when(~said(cell(name), literal=True)).then(_filled(name).str.strip_chars())
                    for name in card
                ),
            ]
        )
    return ColumnChoice(names, _first([text, *map(_filled, bodies + summaries)]))


def _survey(table: pl.LazyFrame, names: list[str]) -> dict[str, ValueCounts]:
    return survey(table, {name: cell(name) for name in names}, _NO_TEXT)


def _first(parts: list[pl.Expr]) -> pl.Expr:
    return pl.coalesce(*parts, pl.lit(None, pl.String))


def _words(name: str) -> pl.Expr:
    return fitting(cell(name), _NO_TEXT)


def _filled(name: str) -> pl.Expr:
    return pl.when(cell(name).str.contains(r"\S")).then(cell(name))


def _lines(parts: list[pl.Expr]) -> pl.Expr:
    return pl.concat_str(*parts, pl.lit(None, pl.String), separator="\n", ignore_nulls=True).replace("", None)
