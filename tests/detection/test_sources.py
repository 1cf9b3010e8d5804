"""Copies, credits and boilerplate."""

import random
from datetime import timedelta

import numpy as np
import polars as pl
import pytest

import newsburst
from newsburst.detection.context import WindowContext
from newsburst.detection.window import count_window
from newsburst.model.posts import conform
from newsburst.text.tokens import tokenise
from tests.detection import made
from tests.detection.made import START, WORDS

QUAKE = "Earthquake kills at least 12 in Turkish city of Izmir"
BODY = (
    "A strong earthquake shook western Turkey early Thursday, toppling apartment blocks across Izmir and "
    "killing twelve residents, the provincial governor told reporters outside a ruined hospital. Rescue "
    "teams with sniffer dogs searched the rubble while aftershocks rattled nearby coastal villages."
)
REPORTS = [
    "Dockers strike over wages in Melkor",
    "Council approves tram extension",
    "Ferry runs aground near Kelso lighthouse",
    "Museum returns stolen bronze statues",
]
CREDITS = [
    "{text} - {name}",
    "{text} | {name}",
    "{text} — {name} https://example.org/a-b #quake",
    "{text} - World | {name}",
    "{text} ({name})",
    "{name} - {text}",
    "{name}: {text}",
    "[{name}] {text}",
    "({name}) — {text}",
    "IZMIR, March 13 ({name}) - {text}",
    "{text} via @desk",
]
OUTLETS = ["Harbor Herald", "BBC News", "AP", "St. Kelso Post", "Times of Melkor", "kelsonews.com"]


def window_of(texts, authors=None):
    posts = pl.DataFrame({"id": map(str, range(len(texts))), "time": [START] * len(texts), "text": texts})
    posts = posts.with_columns(author=pl.Series(authors or [None] * len(texts), dtype=pl.String))
    return count_window(START, START + timedelta(days=1), conform(posts))


def words_of(window, post=0):
    return set(window.phrases.keys[WindowContext(window, None).words.row(post)].tolist())


def hashes(text):
    return set(tokenise([text]).hashes.tolist())


@pytest.mark.parametrize("form", CREDITS)
@pytest.mark.parametrize("headline", [QUAKE, QUAKE.title()])
def test_a_headline_is_one_source_under_any_credit(form, headline):
    texts = [form.format(text=headline, name=name) for name in OUTLETS]
    assert not window_of([headline, *texts]).originals.any()
    alone = {int(window_of([text.removesuffix(" #quake")]).fingerprints[0]) for text in [headline, *texts]}
    assert len(alone) == 1


@pytest.mark.parametrize(
    ("text", "author"),
    [
        (f"{QUAKE} - Harbor Herald", None),
        (f"{QUAKE} | Politika", None),
        (f"BBC News - {QUAKE}", None),
        (f"(AP) — {QUAKE}", None),
        (f"{QUAKE} via @desk", None),
        (f"{QUAKE} (video)", None),
        (f"{QUAKE} - watson", "Watson"),
        (f"Harbor Herald: {QUAKE}", "@harbor_herald"),
    ],
)
def test_a_credit_is_none_of_a_posts_words(text, author):
    assert words_of(window_of([text], [author])) == words_of(window_of([QUAKE]))


def test_a_name_before_a_line_is_a_credit_once_a_copy_changes_it():
    texts = [f"Harbor Herald - {QUAKE}", f"Valley Courier - {QUAKE}"]
    assert hashes("harbor herald") <= words_of(window_of(texts[:1]))
    assert not hashes("harbor herald") & words_of(window_of(texts))


def test_a_name_that_others_report_on_stays_a_word():
    window = window_of(["Wage talks will resume - Marta Velden", "Dockers jeer Marta Velden at the gates"])
    assert hashes("marta velden") <= words_of(window)


@pytest.mark.parametrize(
    "texts",
    [
        ["Quake kills 12 in Izmir - police", "Quake kills 40 in Lima - police"],
        ["Quake kills 12 in Izmir - BBC News", "Quake kills 40 in Lima - BBC News"],
        ["Strong quake shakes Izmir - schools closed", "Strong quake shakes Izmir - dozens trapped"],
        ["Strong Quake Shakes Izmir - Schools Closed", "Strong Quake Shakes Izmir - Dozens Trapped"],
        [f"{QUAKE} - Rescuers reach Bornova", f"{QUAKE} - Airport shut until Friday"],
        ["Izmir - Quake kills 12", "Lima - Quake kills 12"],
        [f"{report}\n{BODY}"[:150] for report in REPORTS[::3]],
    ],
)
def test_independent_reports_stay_apart(texts):
    window = window_of(texts)
    assert window.originals.tolist() == [0, 1]
    assert window.fingerprints[0] != window.fingerprints[1]


@pytest.mark.parametrize(
    "text",
    [
        f"Dozens feared trapped as tremor flattens homes, Turkey governor warns\n{BODY}",
        f"Dozens feared trapped in Turkey, governor warns - Valley Courier\nIZMIR (AP) — {BODY[:150]}…",
        BODY[:100],
        QUAKE,
    ],
)
def test_a_wire_body_is_one_source_under_another_headline_or_cut_short(text):
    for texts in ([f"{QUAKE}\n{BODY}", text], [text, f"{QUAKE}\n{BODY}"]):
        assert window_of(texts).originals.tolist() == [0, 0]


@pytest.mark.parametrize(
    "form",
    [
        "{}. Subscribe to our channel",
        "{}\n\n[Subscribe](https://example.org/a) | [Send us a tip](https://example.org/b)",
        "Evening bulletin: {}",
        "{} #HeraldLive #StayInformed",
        "{}\nDownload our free mobile app today for instant alerts, exclusive videos, podcasts, puzzles, "
        "weather maps, recipes, horoscopes, crosswords, comics, coupons, quizzes and prize draws",
    ],
)
def test_boilerplate_is_none_of_a_posts_words_and_makes_no_copies(form):
    window = window_of([form.format(report) for report in REPORTS], ["herald"] * 4)
    assert window.originals.tolist() == [0, 1, 2, 3]
    assert np.array_equal(window.counts.keys, window_of(REPORTS).counts.keys)
    assert np.array_equal(window.fingerprints, window_of(REPORTS).fingerprints)


def test_wording_that_different_accounts_share_is_not_boilerplate():
    window = window_of([f"Harbour fire: {report}" for report in REPORTS], list("abcd"))
    assert hashes("harbour fire") <= words_of(window)


@pytest.mark.parametrize(
    "texts",
    [
        ["Orlen bridge collapses. Two lorries fell into the river"] * 4,
        [f"Orlen bridge collapses. Divers find {n} cars in the river" for n in range(2, 6)],
        [f"@reader{n} look! Orlen bridge collapses" for n in range(4)],
        [
            "Orlen bridge: two lorries fall into the river",
            "Orlen bridge: divers search for drivers",
            "Orlen bridge: mayor promises an inquiry",
            "Engineers had warned about the Orlen bridge",
            "Traffic avoids the Orlen bridge",
        ],
    ],
)
def test_an_account_that_tells_one_story_many_times_keeps_its_words(texts):
    assert hashes("orlen bridge") <= words_of(window_of(texts, ["witness"] * len(texts)))


def test_a_footer_that_outlets_take_up_makes_no_event():
    draw = random.Random(0)
    rows = made.chatter(4)
    for outlet in range(12):
        texts = [" ".join(draw.sample(WORDS, 6)) + ". Officials confirmed Melkor bulletin" for _ in range(4)]
        rows += made.posts(3, texts, f"outlet{outlet}", author=f"outlet{outlet}")
    rows += made.posts(3, made.told(made.BRIDGE, 20), "bridge")
    segments = " ".join(
        s for event in newsburst.detect(pl.DataFrame(rows), frames=False) for s in event.segments
    )
    assert "Orlen" in segments
    assert "Melkor" not in segments


def test_authors_are_told_apart_whatever_their_names_hold():
    window = window_of([*REPORTS, QUAKE], ["a\0b", "a", None, "a\0b", "A"])
    assert window.authors.tolist() == [0, 1, 2, 0, 3]


@pytest.mark.parametrize("seed", range(25))
def test_each_wire_story_is_one_source_with_only_its_own_words(seed):
    draw = random.Random(seed)
    unused = iter(draw.sample(WORDS, 400))

    def wording(least, most):
        return " ".join(next(unused) for _ in range(draw.randint(least, most))).capitalize()

    stories = [wording(6, 14) for _ in range(8)]
    footers = {wording(2, 3).title(): draw.choice(["", f"\n{wording(2, 20)}"]) for _ in range(5)}
    told = [(story, name) for name in footers for story in draw.sample(stories, draw.randint(3, 6))]
    draw.shuffle(told)
    forms = [form for form in CREDITS if "#" not in form and "IZMIR" not in form]
    texts = [draw.choice(forms).format(text=story, name=name) + footers[name] for story, name in told]
    window = window_of(texts, [name for _, name in told])
    for post, (story, _) in enumerate(told):
        assert window.originals[post] == [other for other, _ in told].index(story)
        assert window.fingerprints[post] == window_of([story]).fingerprints[0]
        assert words_of(window, post) == hashes(story)
