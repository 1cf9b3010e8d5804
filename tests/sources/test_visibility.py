"""What is private, deleted or labelled does not come out of the readers."""

import gzip
import json
from datetime import timedelta
from pathlib import Path
from threading import Event

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.live.replay import Replay
from newsburst.model.errors import NewsburstError
from newsburst.sources import shelf
from newsburst.sources.options import ReadOptions
from newsburst.sources.visibility import LABELLED

ISO, MICROS = "2024-03-01T10:00:00Z", 1709287200 * 10**6
POST = "app.bsky.feed.post"
CHATS = {
    "public_channel": True,
    "public_supergroup": True,
    "personal_chat": False,
    "private_group": False,
    "private_supergroup": False,
    "private_channel": False,
    "saved_messages": False,
    "bot_chat": False,
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def status(text, private):
    visibility = "private" if private else "unlisted"
    return {"created_at": ISO, "content": text, "account": {"acct": "ann"}, "visibility": visibility}


def tweet(text, private, id="1"):
    return {
        "id_str": id,
        "created_at": ISO,
        "text": text,
        "user": {"screen_name": "ann", "protected": private},
    }


def web_tweet(text, private):
    user = {"user_results": {"result": {"privacy": {"protected": private}}}}
    return {"source_platform": "x.com", "data": {"core": user, "legacy": tweet(text, False)}}


RECORDS = {
    "mastodon": status,
    "direct": lambda text, private: status(text, False) | {"visibility": "direct" if private else "public"},
    "boost": lambda text, private: status("", False) | {"reblog": status(text, private)},
    "twitter v1": tweet,
    "twitter v2": lambda text, private: {
        "data": [{"id": "1", "created_at": ISO, "text": text, "author_id": "7"}],
        "includes": {"users": [{"id": "7", "protected": private}]},
    },
    "snscrape": lambda text, private: {"date": ISO, "rawContent": text, "user": {"protected": private}},
    "zeeschuimer": web_tweet,
    "reddit": lambda text, private: {
        "created_utc": 1709287200,
        "body": text,
        "subreddit": "news",
        "subreddit_type": "private" if private else "public",
    },
    "telethon": lambda text, private: {
        "date": ISO,
        "message": text,
        "peer_id": {"_": "PeerUser" if private else "PeerChannel"},
    },
    "threads": lambda text, private: {
        "data": {"taken_at": 1709287200, "caption": {"text": text}, "user": {"is_private": private}}
    },
    "table": lambda text, private: {
        "time": ISO,
        "text": text,
        "visibility": "direct" if private else "public",
    },
}


@pytest.mark.parametrize("name", RECORDS)
def test_what_is_not_public_is_read_only_on_request(read, name):
    records = [RECORDS[name]("open", False), RECORDS[name]("secret", True)]
    for source in (records, lines(*records)):
        result = read(source)
        assert (result.texts, result.tally.skipped) == (["open"], {"private": 1})
        assert "--include-private" in result.tally.summary()
        assert read(source, include_private=True).texts == ["open", "secret"]


def test_naming_the_text_column_shows_nothing_more(read):
    assert read(lines(status("open", False), status("secret", True)), text_column="content").texts == ["open"]
    frames = frame("a", 1, "open"), frame("a", 2, "gone"), frame("a", 3, "adult", label="porn"), frame("a", 2)
    assert read(lines(*frames), text_column="commit.record.text").texts == ["open"]


def chat(kind, texts):
    messages = [{"id": 1, "type": "message", "date": ISO, "text": text} for text in texts]
    return {"name": 'a {"type": "personal_chat"}', "type": kind, "id": 1, "messages": messages}


@given(st.lists(st.tuples(st.sampled_from(list(CHATS)), st.integers(0, 12)), max_size=5), st.booleans())
def test_a_telegram_chat_is_read_only_if_public(read, small_blocks, chats, sort_keys):
    chats = [("public_channel", 2), *chats]
    account = {"chats": {"list": [chat(kind, [kind] * count) for kind, count in chats]}}
    saved = json.dumps(account, indent=1, sort_keys=sort_keys)
    every, result = [kind for kind, count in chats for _ in range(count)], read(saved)
    assert result.texts == [kind for kind in every if CHATS[kind]]
    assert result.tally.skipped["private"] == len(every) - len(result.texts)
    assert read(saved, include_private=True).texts == every


def test_a_wholly_private_export_names_the_flag(read):
    messages = [{"timestamp": ISO, "content": "secret"}] * 2
    discord = {"channel": {"type": "DirectTextChat"}, "messages": messages}
    for export in (chat("personal_chat", ["secret"] * 2), discord):
        with pytest.raises(NewsburstError, match=r"2 private.*--include-private"):
            read(json.dumps(export))


@pytest.mark.parametrize("command", ["inspect", "detect", "extract"])
def test_commands_take_the_flag(newsburst, command):
    saved = json.dumps(chat("personal_chat", ["The bridge over the river is closed"] * 2)).encode()
    assert newsburst(command, "-", stdin=saved).code == 1
    assert newsburst(command, "-", "--include-private", stdin=saved).code == 0


def record(text, label=None):
    return {"text": text, "createdAt": ISO, "labels": label and {"values": [{"val": label}]}}


def frame(did, rkey, text=None, label=None, collection=POST):
    """Without a text, a deletion."""
    commit = {"operation": "create", "record": record(text, label)} if text else {"operation": "delete"}
    return {"did": did, "time_us": MICROS, "commit": commit | {"collection": collection, "rkey": str(rkey)}}


def account(did, active, second=1, status=None):
    state = {"active": active, "status": status}
    return {"did": did, "time_us": MICROS + second * 10**6, "kind": "account", "account": state}


def test_what_the_input_takes_back_is_gone(read, small_blocks, monkeypatch, tmp_path):
    monkeypatch.setattr(shelf, "MEMORY_BYTES", 0)
    posts = [frame(did, 1, did) for did in ("kept", "deleted", "left", "returned", "throttled", "shy")]
    later = [
        frame("deleted", 1),
        frame("kept", 1, collection="app.bsky.feed.like"),
        account("left", False, status="deleted"),
        account("returned", True, second=2),
        account("returned", False, status="deactivated"),
        account("throttled", False, status="throttled"),
        frame("shy", "self", "profile", "!no-unauthenticated", "app.bsky.actor.profile"),
    ]
    (tmp_path / "hours").mkdir()
    (tmp_path / "hours" / "1.jsonl").write_text(lines(*posts))
    (tmp_path / "hours" / "2.jsonl").write_text(lines(*later))
    every = posts + later
    for source in (every, json.dumps(every), gzip.compress(lines(*every).encode()), tmp_path / "hours"):
        result = read(source, include_private=True)
        assert result.texts == ["kept", "returned", "throttled"]
        assert result.tally.skipped == {"not a post": 7, "deleted": 2, LABELLED: 1}


def test_a_replay_carries_on_after_its_file_takes_a_post_back(tmp_path):
    path, posts = tmp_path / "frames", lines(frame("a", 1, "kept"), frame("b", 1, "gone"))
    path.write_text(posts)
    cursor = next(Replay([str(path)], ReadOptions(), "", timedelta(hours=1)).connect(None, Event())).cursor
    path.write_text(posts + lines(account("b", False)))
    replay = Replay([str(path)], ReadOptions(), "", timedelta(hours=1))
    assert replay.continues(cursor)
    assert [(len(one.posts), one.deleted.authors) for one in replay.connect(cursor, Event())] == [(0, {"b"})]


def test_a_twitter_streams_deletions(read):
    notice = {"delete": {"status": {"id": 2, "id_str": "2"}}}
    assert read(lines(tweet("kept", False), tweet("gone", False, "2"), notice)).texts == ["kept"]


@pytest.mark.parametrize("label", ["!no-unauthenticated", "porn", "sexual", "nudity", "graphic-media"])
def test_no_flag_shows_a_labelled_bluesky_post(read, label):
    def view(text, own=None, **others):
        return {"uri": f"at://did:plc:a/{POST}/{text}", "record": record(text, own), **others}

    labels = [{"val": label}]
    views = [view("open"), view("a", label), view("b", labels=labels), view("c", author={"labels": labels})]
    records = [record("open", "news"), *[record("a", label)] * 3]
    for source in (
        json.dumps({"posts": views}),
        json.dumps({"feed": [{"post": one} for one in views], "cursor": "x"}),
        json.dumps(
            {
                "thread": {
                    "post": views[1],
                    "parent": {"post": views[0]},
                    "replies": [{"post": v} for v in views[2:]],
                }
            }
        ),
        lines(frame("a", 0, "open"), *(frame("a", n, "a", label) for n in (1, 2, 3))),
        lines(*records),
        pl.DataFrame(records),
    ):
        result = read(source, include_private=True)
        assert (result.texts, result.tally.skipped) == (["open"], {LABELLED: 3})


def test_link_cards_are_part_of_the_text(read):
    card = "Earthquake kills 12 in Peru\nA magnitude 7 quake struck Arequipa."
    result = read(Path(__file__).parent / "exports" / "bluesky_cards.jsonl")
    assert result.texts == [card, f"oh no\n{card}", f"and this\n{card}"]
    toot = status("<p>Flood in Lyon</p>", False) | {
        "card": {"title": "Flood in Lyon", "description": "Two hurt"}
    }
    assert read([toot]).texts == ["Flood in Lyon\nTwo hurt"]
