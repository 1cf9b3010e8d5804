"""The columns that say where a post is, and who is its source."""

import polars as pl

from newsburst.sources.columns.contents import (
    ColumnChoice,
    cell,
    eligible,
    fitting,
    identifier,
    present,
    scalar_columns,
    survey,
    with_blanks,
)
from newsburst.sources.columns.names import candidates, may_be_link, plain
from newsburst.sources.job import ReadJob
from newsburst.sources.options import ReadOptions
from newsburst.sources.outlets import HOST, PLATFORM


def choose_link(table: pl.LazyFrame, scalars: list[str], options: ReadOptions) -> ColumnChoice:
    names = candidates("link", scalars, options)
    if not options.link_column:
        if len(names) > 1 and candidates("card", scalars, options):  # Then "Link" is the card's.
            names = [name for name in names if plain(name) != "link"] or names
        guessed = (
            [] if names else sorted(filter(may_be_link, scalars), key=lambda name: "video" in plain(name))
        )
        if len(names) > 1 or guessed:
            held = survey(table, {name: cell(name) for name in names + guessed}, "^[^/]*$")
            own = [name for name in eligible(held, list(held)) if name in names or not held[name].repeats]
            names = own or names
    if not names:
        return ColumnChoice([], pl.lit(None, pl.String))
    # Reddit's API gives its links without the host.
    return ColumnChoice(
        names[:1],
        cell(names[0]).str.replace(r"^/(r|u|user)(/[^/]+/comments/)", "https://www.reddit.com/$1$2"),
    )


def choose_author(
    table: pl.LazyFrame, schema: pl.Schema, text: ColumnChoice, link: ColumnChoice, job: ReadJob
) -> ColumnChoice:
    """A news item's source is its outlet, and any other post's is its author."""
    options = job.options
    scalars = scalar_columns(schema)
    authors, names, publishers, sites = (
        candidates(role, scalars, options) for role in ("author", "name", "publisher", "site")
    )
    people = {name: identifier(name, schema[name]) for name in authors + names}
    # Nothing could stand in for a lone column that is called an author's, so it is not looked into.
    is_plain = [*people, *publishers, *sites, *link.names] == ["author"]
    if options.author_column or is_plain:
        return ColumnChoice(authors[:1], people[authors[0]] if authors else pl.lit(None))
    host = link.value.str.extract(HOST).str.to_lowercase()
    outlets = {name: pl.coalesce(cell(name).str.extract(HOST), cell(name)) for name in publishers + sites}
    outlets |= {f"the host of {name}": host for name in link.names}
    held = survey(table, people | outlets, PLATFORM, may_repeat=True)
    is_forum = any(plain(name) in ("subreddit", "selftext") for name in scalars)
    has_title = bool(candidates("title", text.names, options))
    is_news = not is_forum and (has_title or any(held[name].filled for name in publishers))

    fit = eligible(held if is_news else {name: held[name] for name in people})
    # A bare "name" may be anything's, so it must vary, and yields to every other.
    named = [name for name in authors if name in fit] or [name for name in names if held[name].distinct > 1][
        :1
    ]
    writers = with_blanks(named, authors, held) + [name for name in named if name in names]
    # Outside the news, a column that mostly names apps says how posts were sent.
    press = [name for name in outlets if held[name].filled > (0 if is_news else held[name].given / 2)]
    if named and not is_news:
        press = []
    elif any(held[name].distinct > 2 for name in press) or not job.among_others:
        # Among several files, a constant tells one file's outlet from the others'.
        press = [name for name in press if not held[name].is_constant] or (
            [] if named else [name for name in press if name in scalars]
        )

    if len(writers) == 1 and not press:
        return ColumnChoice(writers, people[writers[0]])
    # A post on a platform is its author's, whatever a monitoring service calls its source.
    is_post = host.str.contains(PLATFORM).fill_null(False) & pl.lit(bool(named))
    values = {name: present(people[name]) for name in writers}
    values |= {name: pl.when(~is_post).then(fitting(outlets[name], PLATFORM)) for name in press}
    chosen = press + writers if is_news else writers + press
    return ColumnChoice(chosen, pl.coalesce(*(values[name] for name in chosen), pl.lit(None, pl.String)))
