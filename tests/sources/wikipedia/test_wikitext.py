import bz2
from collections import Counter

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.wikilinks import anchors_of
from newsburst.sources.wikipedia import wikitext
from newsburst.sources.wikipedia.dump import split_pages
from newsburst.sources.wikipedia.pages import read_articles


def readable(text):
    return pl.select(wikitext.readable(pl.lit(text))).to_series()


def anchors(text):
    return wikitext.anchors(readable(text))["anchor"].to_list()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no link", []),
        ("[[mm|millimeter]] and [[Cristiano Ronaldo|Ronaldo]]", ["millimeter", "Cristiano Ronaldo"]),
        (
            "[[gato]]s, [[avi]]ões. [[Rio]]Tejo [[भारत]]ीय [[東京]]は",
            ["gatos", "aviões", "Rio", "भारतीय", "東京"],
        ),
        ("[[Mercury (planet)|Mercury]] [[Porto#History: early|city]]", ["Mercury", "Porto"]),
        ("[[New_York|NY]] [[Titanic|''Titanic'']] [[5&nbsp;km]]", ["New York", "Titanic", "5 km"]),
        ("[[File:Tram.jpg|thumb|A tram in [[Lisbon]]]] [[Imagem:a.png|a very long caption]]", ["Lisbon"]),
        ("[[Categoria:Rios]] [[:fr:Paris|Paris]] [[de:Berlin]]", []),
        (
            "<!-- [[a]] --> <nowiki>[[b]]</nowiki> <MATH x=y>[[c]]</math> <nowiki/>[[d]]<nowiki>e</nowiki>",
            ["d"],
        ),
        (
            "{{Infobox|city=[[Faro]]}}<ref>[[Lusa]]</ref> [[open [[shut]] ]]]] <!-- [[x]]",
            ["Faro", "Lusa", "shut"],
        ),
    ],
)
def test_anchors(text, expected):
    assert anchors(text) == expected


def test_plain_text_keeps_phrases_whole_and_drops_markup():
    text = (
        "{{Infobox river|name=Tejo}}The '''long''' [[Tagus River|river]]s of <span class=x>old</span> Spain"
        '<ref name="n">Atlas</ref>[[File:Map.png|thumb|left|A map]][[Category:Waters]]'
    )
    plain = pl.select(wikitext.plain_text(pl.lit(text))).item()
    assert "The long rivers of old Spain\nAtlas\n" in plain and "Tejo" in plain and "A map" in plain
    assert not any(word in plain for word in ("Infobox", "name", "Tagus", "span", "png", "thumb", "Waters"))


NAME = st.sampled_from(["mm", "São Paulo", "नई दिल्ली", "Sun (star)", "a_b", "Kyiv#Name", "Category:Seas"])
LABEL = st.sampled_from(["x", "the longest label", "''ship''", "città"])
LINK = st.builds("[[{}]]".format, NAME) | st.builds("[[{}|{}]]".format, NAME, LABEL)
WRAPPERS = [
    "{{box|key=%s}}",
    "<ref>%s</ref>",
    "[[File:a.jpg|thumb|%s.]]",
    " <!--%s--> ",
    " <nowiki>%s</nowiki> ",
]


@given(
    st.lists(
        st.one_of(
            LINK,
            st.sampled_from(["s", " word ", ". ", "\n", "Big"]),
            st.builds(str.__mod__, st.sampled_from(WRAPPERS), LINK),
        )
    ).map("".join)
)
def test_anchors_agree_with_mwparserfromhell(text):
    assert anchors(text) == anchors_of(text)


@pytest.mark.parametrize("name", ["enwiki-206-pages", "ptwiki-1-page", "hiwiki-1-page"])
def test_real_articles_agree_with_mwparserfromhell(data, name):
    pages = split_pages(bz2.decompress((data / "wikipedia" / f"{name}.xml.bz2").read_bytes()))[1]
    texts = read_articles(pages, name[:2]).wikitexts[:12]
    ours = Counter(wikitext.anchors(texts)["anchor"])
    theirs = Counter(anchor for text in texts for anchor in anchors_of(text))
    assert (ours & theirs).total() >= 0.99 * (ours | theirs).total() > 0
