import json
from datetime import UTC, datetime

import pytest

from newsburst.model.posts import POST_SCHEMA
from newsburst.sources.job import Pending
from newsburst.sources.markup import html_to_text
from newsburst.sources.options import ReadOptions
from newsburst.sources.records import posts_from_json
from newsburst.sources.tally import Tally

CREATED, ISO = "Fri Mar 01 10:00:00 +0000 2024", "2024-03-01T10:00:00Z"
MOMENT = datetime(2024, 3, 1, 10, tzinfo=UTC)
URL = "https://a.example/x"
ENTITIES = {
    "user_mentions": [{"screen_name": "cy"}],
    "hashtags": [{"text": "flood"}],
    "urls": [{"expanded_url": URL}],
}
ENTITIES_V2 = {
    "mentions": [{"username": "cy"}],
    "hashtags": [{"tag": "flood"}],
    "urls": [{"expanded_url": URL}],
}
CUT = {"id_str": "2", "created_at": CREATED, "text": "RT @bo: The wh…", "lang": "en"}
CUT_V2 = {"id": "2", "created_at": ISO, "text": "RT @bo: The wh…", "lang": "en"}
NOTE_V2 = {
    "type": "retweeted",
    "id": "1",
    "text": "The wh…",
    "note_tweet": {"text": "The whole", "entities": ENTITIES_V2},
}


def posts(*records):
    tally = Tally()
    table = posts_from_json(
        [json.dumps(record).encode() for record in records], ReadOptions(), tally, Pending()
    )
    assert table.schema == POST_SCHEMA
    return table.to_dicts(), tally.skipped


def web_user(name):
    return {"user_results": {"result": {"legacy": {"screen_name": name}}}}


RETWEETS = {
    "v1": CUT
    | {
        "user": {"screen_name": "ann"},
        "retweeted_status": {
            "text": "The wh…",
            "user": {"screen_name": "bo"},
            "extended_tweet": {"full_text": "The whole", "entities": ENTITIES},
        },
    },
    "v2 page": {
        "data": CUT_V2 | {"author_id": "7", "referenced_tweets": [{"type": "retweeted", "id": "1"}]},
        "includes": {
            "users": [{"id": "7", "username": "ann"}, {"id": "8", "username": "bo"}],
            "tweets": [NOTE_V2 | {"author_id": "8"}],
        },
    },
    "v2 flat": CUT_V2
    | {"author": {"username": "ann"}, "referenced_tweets": [NOTE_V2 | {"author": {"username": "bo"}}]},
    "snscrape": {
        "id": 2,
        "date": ISO,
        "lang": "en",
        "rawContent": "RT @bo: The wh…",
        "user": {"username": "ann"},
        "retweetedTweet": {
            "rawContent": "The whole",
            "user": {"username": "bo"},
            "mentionedUsers": [{"username": "cy"}],
            "hashtags": ["flood"],
            "links": [{"url": URL}],
        },
    },
    "zeeschuimer": {
        "source_platform": "twitter.com",
        "data": {
            "core": web_user("ann"),
            "legacy": CUT
            | {
                "retweeted_status_result": {
                    "result": {
                        "tweet": {
                            "core": web_user("bo"),
                            "legacy": {"full_text": "The wh…"},
                            "note_tweet": {
                                "note_tweet_results": {
                                    "result": {"text": "The whole", "entity_set": ENTITIES}
                                }
                            },
                        }
                    }
                }
            },
        },
    },
}


@pytest.mark.parametrize("name", RETWEETS)
def test_a_retweet_has_the_originals_whole_text(name):
    [post], _ = posts(RETWEETS[name])
    link = "https://x.com/ann/status/2"
    expected = [
        "2",
        MOMENT,
        "RT @bo: The whole",
        "ann",
        link,
        "en",
        True,
        False,
        ["bo", "cy"],
        ["flood"],
        [URL],
    ]
    assert list(post.values()) == expected


def test_a_page_without_includes_keeps_what_it_has():
    [post], skipped = posts({"data": [RETWEETS["v2 page"]["data"]]}, {"errors": [{"title": "Not Found"}]})
    assert (post["text"], post["author"], post["repost"]) == ("RT @bo: The wh…", "7", True)
    assert skipped == {"not a post": 1}


def test_jetstream():
    def frame(operation="create", collection="app.bsky.feed.post", **record):
        commit = {"operation": operation, "collection": collection, "rkey": "3k", "record": record or None}
        return {"did": "did:plc:a", "time_us": int(MOMENT.timestamp()) * 10**6, "commit": commit}

    facets = [{"features": [{"uri": URL}, {"tag": "flood"}, {"did": "did:plc:b"}]}]
    [post], skipped = posts(
        frame(text="Rivers rose", createdAt="2024-03-01T09:30:00Z", langs=["pt-BR"], facets=facets, reply={}),
        frame(text="Imported", createdAt="2012-01-01T00:00:00Z"),
        frame(text="Pinned to the top", createdAt="2099-01-01T00:00:00Z"),
        frame(text=""),
        frame("delete"),
        frame(collection="app.bsky.feed.like", createdAt=ISO),
    )
    id, link = "at://did:plc:a/app.bsky.feed.post/3k", "https://bsky.app/profile/did:plc:a/post/3k"
    expected = [
        id,
        MOMENT,
        "Rivers rose",
        "did:plc:a",
        link,
        "pt",
        False,
        True,
        ["did:plc:b"],
        ["flood"],
        [URL],
    ]
    assert list(post.values()) == expected
    assert skipped == {"backdated": 1, "future-dated": 1, "without text": 1, "not a post": 2}


def test_mastodon():
    content = (
        '<p class="quote-inline">RE: <a href="#">elsewhere</a></p><p>Rivers&#39; rise '
        '<a><span class="invisible">https://</span><span>a.example</span><span>/x</span></a></p>'
    )
    original = {"content": content, "spoiler_text": "Flood", "tags": [{"name": "flood"}], "language": None}
    boost = {"uri": "https://m.example/1", "created_at": ISO, "content": "", "account": {"acct": "ann"}}
    [post], skipped = posts(boost | {"reblog": original}, boost | {"content": "Psst", "visibility": "direct"})
    assert (post["text"], post["author"], post["repost"]) == (
        f"Flood\nRivers' rise {URL}",
        "ann@m.example",
        True,
    )
    assert (post["hashtags"], post["urls"], skipped) == (["flood"], [URL], {"private": 1})


def test_reddit():
    item = {"id": "a1", "created_utc": "1709287200", "subreddit": "news", "author": "[deleted]"}
    found, skipped = posts(
        item | {"title": "Flood", "selftext": "[removed]", "url": URL, "permalink": "/r/news/a1"},
        item | {"body": "Rivers rose", "link_id": "t3_a1", "created_utc": 1709287200.0},
        item | {"body": "[removed]"},
        item | {"body": "Regretted", "_meta": {"was_deleted_later": True}},
    )
    assert [tuple(post.values())[:5] for post in found] == [
        ("t3_a1", MOMENT, "Flood", None, "https://www.reddit.com/r/news/a1"),
        ("t1_a1", MOMENT, "Rivers rose", None, "https://www.reddit.com/comments/a1/_/a1/"),
    ]
    assert skipped == {"deleted": 2}


def test_telegram():
    text = [
        {"type": "hashtag", "text": "#flood"},
        " see ",
        {"type": "text_link", "text": "here", "href": URL},
    ]
    message = {
        "id": 5,
        "type": "message",
        "date": ISO,
        "from_id": "channel9",
        "forwarded_from": "News",
        "text": text,
    }
    [post], skipped = posts(message, message | {"type": "service"})
    assert (post["id"], post["text"], post["link"]) == ("channel9/5", "#flood see here", "https://t.me/c/9/5")
    assert (post["repost"], post["hashtags"], post["urls"], skipped) == (
        True,
        ["flood"],
        [URL],
        {"not a post": 1},
    )


def test_live_records_that_are_no_posts_give_an_empty_table():
    assert posts() == ([], {})
    assert posts({"ping": 1}, [1]) == ([], {"not a post": 2})


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One</p><p>Two<br>three</p>", "One\nTwo\nthree"),
        ("a <b>bo</b>ld\nword<script>x()</script><!-- note --> &amp;lt;", "a bold word &lt;"),
        ("3 < 4 & 5 > 2", "3 < 4 & 5 > 2"),
        ("<!-- only -->", ""),
    ],
)
def test_html_to_text(html, text):
    assert html_to_text(html) == text
