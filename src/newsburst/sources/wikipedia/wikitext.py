"""What a reader sees of an article, and which of those words are links."""

import polars as pl

LITERAL_TAGS = (
    "nowiki",
    "pre",
    "math",
    "chem",
    "ce",
    "source",
    "syntaxhighlight",
    "score",
    "graph",
    "timeline",
)
UNREAD = "|".join(
    [
        r"(?s)<!--.*?(?:-->|$)",
        *(rf"<(?i-u:{tag})(?: [^<>]*[^/<>])? ?>.*?</(?i-u:{tag}) ?>" for tag in LITERAL_TAGS),
    ]
)
# The innermost brackets, so that a link in an image's caption counts. Letters that follow belong to
# the link, as in [[gato]]s, except in scripts that have no spaces.
TRAIL = r"[\p{Ll}\p{M}\p{Lo}--\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}]*"
LINK = r"\[\[[^\[\]{}<>|\n]+(?:\|[^\[\]]*)?\]\]" + TRAIL
STYLE = r"''+|</?(?:i|b|u|em|strong|span|small|big|su[bp])(?: [^<>]*)?>"
# Markup that may stand inside a phrase: a link's target and brackets, a category, bold and italics.
WITHIN_PHRASES = rf"\[\[(?:[^\[\]]*\||[^\[\]|:]*:[^\[\]|]*\]\])?|\]\]|{STYLE}"
# Markup that ends one: the names of templates and their parameters, attributes of tables, tags.
BETWEEN_PHRASES = r"\{\{[^{}|]*|\|[^\[\]{}<>|=\n.]*=(?: *\"[^|\n]*)?|</?[a-zA-Z][^<>]*>"


def readable(wikitext: pl.Expr) -> pl.Expr:
    """Without comments, formulas and code, where brackets are no links."""
    return wikitext.str.replace_all(UNREAD, "").str.replace_all("&nbsp;", " ", literal=True)


def plain_text(wikitext: pl.Expr) -> pl.Expr:
    return wikitext.str.replace_all(WITHIN_PHRASES, "").str.replace_all(BETWEEN_PHRASES, "\n")


def anchors(wikitexts: pl.Series) -> pl.DataFrame:
    """The columns `article` (a place in `wikitexts`) and `anchor`, for each link to another article.

    Of a piped link's two forms the longer counts, as in Duarte et al. (2019). A title's section and
    its qualifier in brackets are no part of the name.
    """
    link = pl.col("link").str.slice(2).str.split_exact("]]", 1)
    inside, trail = pl.col("parts").struct[0].str.splitn("|", 2), pl.col("parts").struct[1]
    written, label = pl.col("inside").struct[0], pl.col("inside").struct[1]
    title, shown = pl.col("title"), pl.col("shown")
    return (
        pl.LazyFrame({"link": wikitexts.str.extract_all(LINK)})
        .with_row_index("article")
        .explode("link")
        .select("article", parts=link)
        .select("article", inside=inside, trail=trail)
        .select(
            "article",
            title=written.str.replace(r"(?: *\([^()]*\) *)?(?:#.*)?$", ""),
            shown=pl.coalesce(label, written).str.replace_all(STYLE, "") + pl.col("trail"),
        )
        # A colon marks an image, a category or another wiki, whatever the language calls them.
        .filter(~title.str.contains(":", literal=True))
        .with_columns(
            title.str.replace_all("_", " ", literal=True).str.strip_chars(), shown.str.strip_chars()
        )
        .select(
            "article",
            anchor=pl.when(title.str.len_chars() > shown.str.len_chars()).then(title).otherwise(shown),
        )
        .collect(engine="in-memory")
    )
