"""The articles among a run of <page> elements."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl
from lxml import etree

from newsburst.sources.wikipedia.disambiguation import is_disambiguation
from newsburst.sources.wikipedia.wikitext import readable

# Some dumps lack the <redirect> element. Each language has its own word for #REDIRECT.
REDIRECT = r"^\s*#\w+\s*:?\s*\[\["


@dataclass(frozen=True)
class Articles:
    ids: pl.Series
    wikitexts: pl.Series
    skipped: Counter[str]


def read_articles(pages: bytes, lang: str, more_templates: Sequence[str] = ()) -> Articles:
    """Raises lxml's XMLSyntaxError. No DOCTYPE reaches the parser, so no entity can be declared."""
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    root = etree.fromstring(b"<pages>" + pages + b"</pages>", parser)
    main = "page[ns=0]"
    wanted = f"{main}[not(redirect)][id/text()][revision[last()]/text/text()]"
    texts = root.xpath(f"{wanted}/revision[last()]/text[1]/text()[1]", smart_strings=False)
    ids = root.xpath(f"{wanted}/id[1]/text()[1]", smart_strings=False)
    every, in_main, redirects = (
        int(root.xpath(f"count({path})"))  # type: ignore[arg-type]
        for path in ("page", main, f"{main}[redirect]")
    )

    text = pl.col("text")
    table = (
        pl.DataFrame({"id": ids, "text": texts}, {"id": pl.String, "text": pl.String})
        .with_columns(readable(text))
        .with_columns(
            reason=pl.when(text.str.contains(REDIRECT))
            .then(pl.lit("redirects"))
            .when(is_disambiguation(text, lang, more_templates))
            .then(pl.lit("disambiguation pages"))
        )
    )
    skipped = Counter(table["reason"].drop_nulls())
    skipped += Counter(
        {
            "redirects": redirects,
            "pages of other namespaces": every - in_main,
            "empty pages": in_main - redirects - len(table),
        }
    )
    table = table.filter(pl.col("reason").is_null())
    return Articles(table["id"].cast(pl.Int64, strict=False), table["text"], skipped)
