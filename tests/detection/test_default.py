import random

import pytest

import newsburst
from newsburst.detection.default import judge
from tests.detection.made import BRIDGE, STRIKE, chatter, posts, told


def detect(rows, **options):
    return list(newsburst.detect(rows, frames=False, **options))


def names_in(event):
    return {post.split("-")[0] for post in event.post_ids}


def test_two_happenings_of_one_day_come_apart_and_the_larger_leads():
    rows = chatter(5) + posts(4, told(BRIDGE, 50), "bridge") + posts(4, told(STRIKE, 20), "strike")
    bridge, strike = detect(rows)
    assert (names_in(bridge), bridge.n_posts, bridge.rank) == ({"bridge"}, 50, 1)
    assert (names_in(strike), strike.n_posts, strike.rank) == ({"strike"}, 20, 2)
    assert 1 > bridge.score > strike.score > 0
    assert bridge.headline.startswith("Orlen bridge collapses")
    assert bridge.segments[0] == "Orlen bridge collapses"
    assert bridge.evidence[0].id == bridge.post_ids[0] and bridge.evidence[0].time == bridge.first_seen
    assert bridge.headline_post_id in {post.id for post in bridge.evidence}
    assert bridge.why.observed > 20 * bridge.why.expected


@pytest.mark.parametrize("spell", [str, str.lower, str.upper])
def test_one_day_without_history_authors_or_capitals_gives_its_event(spell):
    rows = [
        {**row, "text": spell(row["text"]), "author": None}
        for row in chatter(1) + posts(0, told(BRIDGE, 30), "bridge")
    ]
    assert [names_in(event) for event in detect(rows)] == [{"bridge"}]


def test_a_running_topic_is_news_again_only_when_it_rises():
    sizes = {4: 25, 5: 25, 6: 25, 7: 25, 8: 25, 9: 25, 10: 150}
    rows = chatter(11) + [
        row for day, size in sizes.items() for row in posts(day, told(STRIKE, size, day), "strike")
    ]
    days = [event.window_start.day - 5 for event in detect(rows)]
    assert days[0] == 4 and days[-1] == 10 and not {7, 8, 9} & set(days)


def test_a_story_keeps_its_id_from_day_to_day():
    rows = chatter(6) + posts(4, told(BRIDGE, 25), "bridge") + posts(5, told(BRIDGE, 70, 1), "bridge")
    first, second, other = detect(rows + posts(5, told(STRIKE, 30), "strike"))
    assert first.story_id == second.story_id != other.story_id


def test_reposts_add_posts_but_no_sources():
    texts = told(BRIDGE, 20)
    rows = chatter(5) + posts(4, texts, "bridge")
    (alone,) = detect(rows)
    (echoed,) = detect(
        rows + posts(4, [f"RT @desk: {texts[0]} https://example.org/{i}" for i in range(40)], "rt")
    )
    assert (echoed.n_posts, echoed.n_sources) == (alone.n_posts + 40, alone.n_sources)
    assert len({post.text for post in echoed.evidence}) == len(echoed.evidence) == 5


@pytest.mark.parametrize(
    ("texts", "author", "reason"),
    [
        (["Share this purple llama message before midnight or lose your luck"] * 60, None, judge.COPIES),
        (told(STRIKE, 60), "ranter", judge.FLOOD),
        (
            told(["Happy Lantern Day", "wishing joy", "family feast", "bright lights"], 90),
            None,
            judge.HOLIDAY,
        ),
        (
            told(["Orlen flood 50 years ago", "old photos", "Varta dam", "town hall"], 60),
            None,
            judge.ANNIVERSARY,
        ),
        (told(["Zoomphone giveaway", "free gadget", "lucky fans", "grand draw"], 60), None, judge.ADVERT),
        (told(["#GardenFriday", "tomato beds", "rose arch", "compost heap"], 60), None, judge.WEEKLY),
    ],
)
def test_what_is_not_news_is_rejected_and_named(texts, author, reason):
    events = detect(chatter(5) + posts(4, texts, "noise", author), all=True)
    assert not any(event.kept for event in events)
    assert (
        max(events, key=lambda event: sum("noise" in post for post in event.post_ids)).why.rejected == reason
    )


def test_a_weekly_hashtag_is_known_by_its_returns():
    habit = ["#Plantswap", "tomato beds", "rose arch", "compost heap"]
    rows = chatter(22, 150) + [
        row for day in (0, 7, 14, 21) for row in posts(day, told(habit, 40, day), "tag")
    ]
    late = [
        e
        for e in detect(rows, all=True)
        if e.window_start.day >= 19 and "tag" in names_in(e) and e.n_posts > 20
    ]
    assert [event.why.rejected for event in late] == [judge.WEEKLY] * 2


def test_a_few_news_outlets_are_enough():
    texts = [
        "Orlen bridge collapses into the Varta, police say",
        "Two dead as Orlen bridge gives way over the Varta",
        "Engineers had warned about Orlen bridge on the Varta",
    ]
    rows = [
        {**row, "author": f"outlet{i % 3}"}
        for i, row in enumerate(chatter(5, 30) + posts(4, texts, "bridge"))
    ]
    assert [(names_in(event), event.n_sources) for event in detect(rows)] == [({"bridge"}, 3)]


def test_japanese_gives_short_phrases():
    draw = random.Random(0)
    tails = "今朝 午後 現場 住民 避難 道路 停電 被害 確認 情報 警戒 電車 学校 病院 消防 会見".split()  # noqa: SIM905
    texts = [f"熊本で地震、{'と'.join(draw.sample(tails, 4))}" for _ in range(40)]
    (event,) = detect(chatter(5) + posts(4, texts, "quake"))
    assert {"熊本", "地震"} <= set(event.segments) and max(map(len, event.segments)) <= 4
    assert event.lang == "ja"
