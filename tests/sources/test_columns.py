"""Columns are chosen by what they hold as well as by their names."""

import zipfile
from pathlib import Path

import polars as pl
import pytest

T = "2024-03-01 10:00"
BODY = "BODY flood closes the bridge number 1"
TITLED = f"TITLE 1\n{BODY}"
REDDIT = "https://www.reddit.com/r/news/comments/x1/t/"
BLUESKY = (BODY, "a1.bsky.social", "https://bsky.app/profile/did:plc:1/post/r", 16)
# The second post of each: its text, source, link and hour.
EXPORTS = {
    "4cat_telegram.csv": (BODY, "u1", None, 16),
    "4cat_tiktok.csv": (BODY, "a1", "https://t.example/1", 16),
    "bluesky_getAuthorFeed.json": BLUESKY,
    "bluesky_searchPosts.json": BLUESKY,
    "brandwatch.csv": (BODY, "a1", "http://t.example/1", 16),
    "crowdtangle_fb.csv": (f"{BODY}\nTITLE 1\nsummary", "p1", "https://facebook.example/p/posts/1", 15),
    "crowdtangle_ig.csv": (BODY, "p1", "https://ig.example/1", 20),
    "discord.csv": (BODY, "a1", None, 16),
    "discord.json": (BODY, "a1", None, 16),
    "gdelt_doc.json": (BODY, "p1.example", "https://p.example/1", 16),
    "mediacloud.csv": (BODY, "p1.example", "https://p.example/1", 0),
    "meltwater_old.csv": (TITLED, "Paper1", "https://n.example/1", 16),
    "meta_content_library.csv": (BODY, "N1", "https://f.example/1", 16),
    "newsapi.json": (TITLED, "Paper1", "https://p.example/1", 16),
    "praw.csv": ("TITLE 1", "a1", REDDIT, 16),
    "telethon.jsonl": (BODY, "1", None, 16),
    "tiktok_research.json": (BODY, "u1", None, 16),
    "youtube_api_comments.json": (BODY, "@a1", None, 16),
    "youtube_api_search.json": (TITLED, "Chan1", None, 16),
    "youtube_ytdt_comments.csv": (BODY, "@a1", None, 16),
    "youtube_ytdt_videos.csv": (TITLED, "Chan1", None, 16),
    "zeeschuimer_threads.ndjson": ("Izmir earthquake: 12 dead, says Turkish disaster agency", "u1", None, 10),
    "zeeschuimer_tiktok.ndjson": (BODY, "u1", None, 16),
}
WORDS = [f"words of post {n}" for n in range(12)]
PEOPLE = [f"person{n}" for n in range(12)]
PAPERS = [f"paper{n % 3}.example" for n in range(12)]
LINKS = [f"https://www.{paper}/{n}" for n, paper in enumerate(PAPERS)]


def table(**columns):
    """Twelve rows, in which a single value stands for a constant."""
    columns = {
        name: values if isinstance(values, list) else [values] * 12 for name, values in columns.items()
    }
    return pl.DataFrame({"time": [T] * 12} | columns).write_csv()


@pytest.mark.parametrize("name", EXPORTS)
def test_other_tools_exports(read, name):
    result = read(Path(__file__).parent / "exports" / name)
    assert result.posts.select("text", "author", "link", pl.col("time").dt.hour()).row(1) == EXPORTS[name]
    assert not result.tally.skipped


@pytest.mark.parametrize(
    "columns",
    [
        {"post": "Daily thread", "comment": WORDS},
        {"post": [f"Parent {n // 3}" for n in range(12)], "comment": WORDS},
        {"title": [f"Thread {n // 4}" for n in range(12)], "body": WORDS},
        {"caption": ["true", "false"] * 6, "description": WORDS},
        {"post": LINKS, "comment": WORDS},
        {"tweet": [str(10**17 + n) for n in range(12)], "message": WORDS},
        {"title": WORDS, "content": "Subscribe to read on"},
        {"body": WORDS[:6] + [None] * 6, "selftext": [None] * 6 + WORDS[6:]},
    ],
)
def test_what_repeats_or_holds_no_words_is_not_the_text(read, columns):
    assert read(table(**columns)).texts == WORDS


def test_reposts_do_not_make_a_biography_the_text(read):
    texts = ["RT the river rose", "RT the bridge is shut"] * 6
    assert read(table(text=texts, description=WORDS)).texts == texts
    assert read([{"time": T, "text": LINKS[0], "description": "A bio"}]).texts == LINKS[:1]


@pytest.mark.parametrize(
    ("columns", "authors"),
    [
        ({"text": WORDS, "Channel": "Social", "Name": PEOPLE}, PEOPLE),
        ({"text": WORDS, "Channel": ["Twitter", "Facebook"] * 6, "Name": PEOPLE}, PEOPLE),
        ({"text": WORDS, "user": ["True", "False"] * 6, "sender": PEOPLE}, PEOPLE),
        ({"text": WORDS, "author": "ann", "url": LINKS}, ["ann"] * 12),
        ({"text": WORDS, "author": PEOPLE, "source": PAPERS}, PEOPLE),
        ({"text": WORDS, "source": ["Twitter for iPhone"] * 10 + ["Buffer"] * 2}, [None] * 12),
        ({"text": WORDS, "url": [f"https://x.com/i/status/{n}" for n in range(12)]}, [None] * 12),
        ({"text": WORDS, "source": PAPERS}, PAPERS),
        ({"text": WORDS, "author": PEOPLE, "publisher": PAPERS}, PAPERS),
        ({"title": WORDS, "author": PEOPLE, "domain": PAPERS}, PAPERS),
        ({"title": WORDS, "author": PEOPLE, "url": LINKS}, PAPERS),
        ({"title": WORDS, "source": "rss", "url": LINKS}, PAPERS),
        ({"title": WORDS, "author": PEOPLE, "domain": PAPERS, "subreddit": "news"}, PEOPLE),
        (
            {"title": WORDS, "author": PEOPLE, "url": [f"https://forum.example/{n}" for n in range(12)]},
            PEOPLE,
        ),
        ({"title": WORDS, "author": PEOPLE, "source": PAPERS[:6] + ["Twitter"] * 6}, PAPERS[:6] + PEOPLE[6:]),
    ],
)
def test_the_source_is_the_author_or_the_outlet(read, columns, authors):
    assert read(table(**columns)).posts["author"].to_list() == authors


def test_a_named_column_is_taken_whatever_it_holds(read):
    saved = table(post="Daily thread", comment=WORDS, Channel="Twitter", Name=PEOPLE)
    posts = read(saved, text_column="post", author_column="channel").posts
    assert set(posts.select("text", "author").rows()) == {("Daily thread", "Twitter")}


def test_columns_that_are_filled_only_further_on(read, small_blocks):
    rows = "".join(f"{T},,words {n},,\n" for n in range(1000))
    result = read(f"time,title,body,selftext,author\n{rows}{T},Flood,,Rivers rose,ann\n")
    assert result.posts.select("text", "author").row(-1) == ("Flood\nRivers rose", "ann")


def test_missing_values_of_pandas_are_no_author(read):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"time": T, "text": WORDS[:2], "author": pd.array(["ann", pd.NA], "string")})
    dicts = [{"time": T, "text": "one", "author": author} for author in frame["author"]]
    for source in (frame, frame.astype(object), dicts):
        assert read(source).posts["author"].to_list() == ["ann", None]


def days(*numbers, text="words"):
    return "time,text\n" + "".join(
        f"2024-03-{n:02} {hour}:00,{text} {n}\n" for n in numbers for hour in (1, 23)
    )


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        ({"bbc.csv": days(1, 2), "france24.csv": days(1, 2)}, {"bbc", "france24"}),
        (
            {"bbc/2024-03-01.csv": days(1), "bbc/2024-03-02.csv": days(2), "dw-2024-03.csv": days(1, 2)},
            {"bbc", "dw"},
        ),
        ({"monday.csv": days(4), "tuesday.csv": days(5)}, {None}),
        ({"part-0.csv": days(1, 2), "part-1.csv": days(1, 2)}, {None}),
        ({"flood.csv": days(1, 2, text="RT @ann:"), "fire.csv": days(1, 2, text="@bo")}, {None}),
        (
            {"a.csv": table(title=WORDS, author=PEOPLE, source="A"), "b.csv": table(title=WORDS, source="B")},
            {"A", "B"},
        ),
    ],
)
def test_a_file_is_a_source_only_in_a_folder_of_outlets(read, tmp_path, files, authors):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, saved in files.items():
            archive.writestr(name, saved)
        archive.extractall(tmp_path / "all")
    assert (
        set(read(tmp_path / "all").posts["author"])
        == set(read(tmp_path / "all.zip").posts["author"])
        == authors
    )
