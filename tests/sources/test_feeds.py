"""Feeds and lists of feeds, as files."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from html import escape

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.errors import NewsburstError
from newsburst.sources.formats.feed import feed_items
from newsburst.sources.formats.json_feed import json_feed_items
from newsburst.sources.live.choice import with_listed_feeds
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from tests.live.services import rss

ISO, MOMENT = "2024-03-01T10:00:00Z", datetime(2024, 3, 1, 10, tzinfo=UTC)
JSON_FEED = {
    "version": "https://jsonfeed.org/version/1.1",
    "title": "Gazette",
    "home_page_url": "https://a.example/news/",
    "language": "pt-BR",
    "items": [
        {"id": 1, "url": "1", "title": "Flood", "content_html": "<p>3 &lt; 4</p>", "date_published": ISO},
        {"id": "b", "content_text": "a <b> c", "authors": [{"name": "Ann"}], "date_modified": ISO},
        {"id": "c", "summary": "Undated"},
        {"id": "d", "title": ["no text"]},
    ],
}


@pytest.fixture
def read(tmp_path):
    def read(feed, encoding="utf-8"):
        (tmp_path / "feed").write_text(feed, encoding)
        posts = pl.concat(read_posts(tmp_path / "feed", ReadOptions(encoding=encoding), tally := Tally()))
        return [row[:6] for row in posts.rows()], tally.skipped

    return read


def test_a_sloppy_feed(read):
    feed = f"""
        <?xml version="1.0" encoding="ISO-8859-1"?>
        <rss xmlns:media="http://search.yahoo.com/mrss/"><channel><title>Gazette</title><language>pt-br</language>
        <link>https://a.example/</link><item><title>Undated</title></item>
        <item><media:title>Photo</media:title><title>Inundação & caf&eacute;</title><pubDate>{ISO}</pubDate>
        <link>/?a=1&b=2</link><description>Rivers&nbsp;&lt;b&gt;rose&lt;/b&gt;</description></item>
    """
    link = "https://a.example/?a=1&b=2"
    post = (link, MOMENT, "Inundação & café\nRivers rose", "Gazette", link, "pt")
    assert read(feed, "latin-1") == ([post], {"without a time": 1})


def test_a_feeds_source_is_the_outlet():
    items = [
        {"author": "Ann"},
        {"source": "Daily"},
        {"author": "/u/bo", "link": "https://www.reddit.com/r/a/"},
    ]
    assert [item.author for item in feed_items(rss(*items))] == ["Wire", "Daily", "/u/bo"]


@pytest.mark.parametrize("others", ["", '<li><a href="x">Other words</a>&nbsp;<font>Courier</font></li>'])
def test_an_aggregators_item_is_its_headline_alone(others):
    listed = f'<ol><li><a href="x">Dam bursts</a>&nbsp;&nbsp;<font>The Daily</font></li>{others}</ol>'
    feed = rss({"title": "Dam bursts - The Daily", "description": escape(listed), "source": "The Daily"})
    assert [(item.text, item.author) for item in feed_items(feed)] == [("Dam bursts", "The Daily")]


def test_a_videos_description_is_text():
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/">
        <entry><title>Live</title><link href="https://www.youtube.com/watch?v=1"/>
        <author><name>TV</name></author>
        <media:group><media:description>Dam bursts &lt;now&gt;</media:description></media:group>
        </entry></feed>"""
    assert [(item.text, item.author) for item in feed_items(feed)] == [("Live\nDam bursts <now>", "TV")]


def test_a_json_feed(read):
    posts, skipped = read(json.dumps(JSON_FEED).replace("/", "\\/"))
    assert posts == [
        ("1", MOMENT, "Flood\n3 < 4", "Gazette", "https://a.example/news/1", "pt"),
        ("b", MOMENT, "a <b> c", "Gazette", None, "pt"),
    ]
    assert skipped == {"without a time": 1, "not a post": 1}


@given(
    st.sampled_from(["id", "url", "title", "content_html", "authors", "author", "date_published"]),
    st.recursive(st.none() | st.floats() | st.text("<&[/:a \0"), lambda inner: st.lists(inner, max_size=2)),
)
def test_a_damaged_json_item_costs_only_itself(field, value):
    feed = JSON_FEED | {"items": [JSON_FEED["items"][0] | {field: value}, JSON_FEED["items"][1]]}
    items = list(json_feed_items(json.dumps(feed), tally := Tally()))
    assert items[-1].text == "a <b> c" and len(items) + tally.skipped.total() == 2


@given(st.integers(0, 200), st.text("<>&/[]!\"' a\0", max_size=8))
def test_damage_further_on_leaves_the_first_xml_item_alone(place, junk):
    feed = rss(("first", ISO), {"title": "second", "link": "//[a", "source": "b"})
    place += feed.index("</item>") + len("</item>")
    assert next(feed_items(feed[:place] + junk + feed[place:])).text == "first"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_opml_list_gives_its_web_addresses_only(tmp_path, caplog, encoding):
    (tmp_path / "list").write_text(
        """<?xml version="1.0"?><!-- saved --><opml version="2.0"><body><outline text="Köln & more">
        <outline xmlUrl="https://a.example/?a=1&b=2"/><outline xmlurl=" feed://b.example/rss"/></outline>
        <outline isComment="true"><outline xmlUrl="https://c.example/"/></outline>
        <outline xmlUrl="posts.csv"/><outline xmlUrl="bluesky"/><outline xmlUrl="http://["/></body></opml>""",
        encoding,
    )
    sources = with_listed_feeds(["-", str(tmp_path / "list")], None)
    assert sources == ["-", "https://a.example/?a=1&b=2", "http://b.example/rss"]
    assert "passed over 3 entries" in caplog.text


@given(st.text('<>&/"= a', max_size=12))
def test_a_damaged_list_gives_web_addresses_or_says_that_it_has_none(tmp_path, junk):
    (tmp_path / "list").write_text(f'<opml><body>{junk}<outline xmlUrl="https://a.example/"/></body></opml>')
    with suppress(NewsburstError):
        assert with_listed_feeds([str(tmp_path / "list")], None) == ["https://a.example/"]
