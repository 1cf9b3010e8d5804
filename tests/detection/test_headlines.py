import random
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsburst.detection.headlines.choice import rate
from newsburst.detection.sparse import rows_of
from newsburst.detection.tidying import LONGEST_HEADLINE, tidy
from newsburst.detection.window import count_window
from newsburst.model.posts import conform
from newsburst.text.vectors.table import word_vectors
from tests.detection.made import START


def headlines(*groups, hours=1.0):
    """Of groups of texts in one window. A group's texts come so many `hours` apart."""
    rows = [
        {
            "id": f"{g}-{n}",
            "time": START + timedelta(hours=n * hours),
            "text": text,
            "author": f"a{g}-{n}",
            "g": g,
        }
        for g, texts in enumerate(groups)
        for n, text in enumerate(texts)
    ]
    posts = pl.DataFrame(rows).sort("time", "id")
    window = count_window(START, START + timedelta(days=30), conform(posts))
    directions, _ = word_vectors(window.tokens, window.phrases.firsts[: len(window.is_content)])
    members = rows_of([np.flatnonzero(posts["g"] == g) for g in range(len(groups))], len(posts))
    sentences, _, chances = rate(window, directions, members)
    assert np.isfinite(chances).all()
    return [sentences.text(window.tokens, at) if at >= 0 else "" for at in sentences.best(chances)]


SENTENCED = [
    "Former banker Otto Varga to be sentenced for pension fraud",
    "Otto Varga set to be sentenced in pension fraud case today",
    "Banker Otto Varga jailed for nine years over pension fraud",
    "Otto Varga sentenced to nine years in prison for pension fraud",
]
FOUND = [
    "MISSING: Mia Lund, 6, last seen near the Orlen canal",
    "Please share! Have you seen Mia Lund, 6, missing in Orlen?",
    "Missing Orlen girl Mia Lund found safe, police say",
    "Police find six-year-old Mia Lund safe in Orlen",
]
RULING = [
    "What a shameful day. The court got the harbour tax wrong and we must fight on!",
    "My statement on today's harbour tax ruling: https://example.org/a",
    "The Supreme Court just struck down the harbour tax. I am delighted for our fishermen.",
    "I have always opposed the harbour tax. Thank you to the court!",
    "Proud to stand with our fishermen after the court's harbour tax decision.",
]
TITLED = [
    "Orlen bridge closed after lorry hits pillar\nThe bridge, built in 1962, carries the ring road.",
    "Lorry crash closes Orlen bridge\nDrivers were told to avoid the bridge. The lorry was towed away.",
]
TEASED = [
    "Why did the mayor of Orlen resign?",
    "Mayor of Orlen resigns over land deal",
    "Orlen mayor's resignation: what we know",
]


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (SENTENCED, SENTENCED[2:]),
        (FOUND, FOUND[2:]),
        (RULING, ["The Supreme Court just struck down the harbour tax."]),
        (TITLED, [text.split("\n")[0] for text in TITLED]),
        (TEASED, TEASED[1:2]),
    ],
)
@pytest.mark.parametrize("hours", [0.5, 12])
def test_the_headline_says_what_happened_and_still_holds(texts, wanted, hours):
    assert headlines(texts, hours=hours)[0] in wanted


@pytest.mark.parametrize(
    "form", ["BBC News - {}", "@harbour_desk: {}", "RT @ana: {} https://example.org", "{} | AP"]
)
def test_no_name_stands_beside_it(form):
    text = "Const. Lee rescues two anglers near Aspen, Colo. after their boat sinks"
    assert headlines([form.format(text)]) == [text]


def test_a_group_is_headed_alike_whatever_else_the_window_holds():
    groups = [SENTENCED, ["🔥", ""], FOUND, TEASED]
    alone = {tuple(texts): headlines(texts)[0] for texts in groups}
    random.Random(0).shuffle(groups)
    assert headlines(*groups) == [alone[tuple(texts)] for texts in groups]


@pytest.mark.parametrize(
    ("sentence", "headline"),
    [
        ("Roads &amp; rail\nclosed https://example.org/a #orlen #varta", "Roads & rail closed"),
        ("**Dam opened**, [the mayor](https://example.org) says", "Dam opened, the mayor says"),
        ("The mayor speaks about #orlen #varta", "The mayor speaks about #orlen #varta"),
        ("Dam opened [VIDEO", "Dam opened VIDEO"),
        ("🚨 @ana @ben Dam opened 👇", "Dam opened"),
        ("@mayor opens the dam", "@mayor opens the dam"),
        ("Mayor opens the Orlen dam: The mayor of Orlen has ope...", "Mayor opens the Orlen dam"),
        ("Orlen: the mayor has opened the new...", "Orlen: the mayor has opened the new..."),
    ],
)
def test_headlines_lose_their_clutter(sentence, headline):
    assert tidy(sentence) == headline


PIECES = st.sampled_from(
    [*" \n.:?|[]()«\"'’…#@-地。🔥", "Dam", "the", "3", "s", "RT @a", "http://e.org", "&amp;"]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(PIECES, max_size=25).map("".join), min_size=1, max_size=3))
def test_any_posts_give_one_short_line(texts):
    [headline] = headlines(texts)
    assert "\n" not in headline and len(headline) <= LONGEST_HEADLINE + 1
