from pathlib import Path

import numpy as np
import polars as pl
import pytest

from newsburst import detect
from newsburst.detection.outsized import trimmed
from newsburst.text.tokens import tokenise

FILE = Path(__file__).with_name("one-long-post.csv")
TAGS = " ".join(f"#t{n}" for n in range(1000))
TEXTS = {
    "tags": TAGS,
    "on the topic": f"Izmir earthquake {TAGS}",
    "without spaces": "".join(chr(0x4E00 + n) for n in range(5000)),
    "another language": "le de la et les des un une " * 5000,
    "the event's own words": "Izmir earthquake, 12 dead. " * 2000,
}


def tolls(events):
    return [story.frame.casualties.dead for story in events.stories if story.frame]


def test_a_post_of_a_thousand_tags_does_not_erase_the_quake():
    assert tolls(detect(FILE)) == [12]


@pytest.mark.parametrize("since", ["2024-03-10", "2024-03-15"])
@pytest.mark.parametrize("time", ["2024-03-14 20:00:00", "2024-03-15 08:00:00"])
@pytest.mark.parametrize("text", TEXTS)
def test_nor_does_any_other_long_post(text, time, since):
    posts = pl.read_csv(FILE).filter(pl.col("text").str.len_chars() < 1000, pl.col("time") > since)
    long = pl.DataFrame({"time": [time], "text": [TEXTS[text]], "author": ["flood"]})
    assert tolls(detect(pl.concat([posts, long]))) == tolls(detect(posts)) == [12]


def test_only_a_post_that_stands_out_is_trimmed():
    articles = tokenise([TAGS] * 5 + ["a headline"] * 20)
    assert trimmed(articles) is articles
    tokens = trimmed(tokenise(["one two", TAGS, "three"]))
    assert np.diff(tokens.offsets).tolist() == [2, 50, 1]
    assert tokens.post(2, tokens.starts[-1], tokens.ends[-1]) == "three"
