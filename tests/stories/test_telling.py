from datetime import timedelta
from itertools import pairwise

import pytest

from newsburst.stories.telling import languages
from newsburst.stories.telling.posts import EARLIEST, PER_LANGUAGE
from tests.store.made import START, quake
from tests.stories.made import event_of, post, told

ENGLISH = [
    "A ferry capsized off Zanzibar in rough seas on Monday",
    "Ferry capsized off Zanzibar on Monday in rough seas, police said",
    "Divers are searching the hull of the Zanzibar ferry for survivors",
    "Navy divers kept searching the hull of the ferry for survivors in Zanzibar",
    "The captain of the capsized ferry was arrested for overloading it",
    "Police arrested the Zanzibar ferry captain and accuse him of overloading",
]
SPANISH = [
    "Un ferry naufragó frente a Zanzíbar por el fuerte oleaje, según la policía",
    "Los buzos buscan supervivientes del ferry que naufragó en Zanzíbar",
]


def posts_of(texts, **more):
    return [post(f"p{place}", text, hour=place / 60, **more) for place, text in enumerate(texts)]


def test_copies_are_one_source_and_so_is_an_author():
    copies = [post(f"c{n}", ENGLISH[0]) for n in range(5)]
    assert (told(copies).n_posts, told(copies).n_sources) == (5, 1)
    assert told(posts_of(ENGLISH, author="ana")).n_sources == 1
    assert told(posts_of(ENGLISH, author=None)).n_sources == 6
    assert told(copies).score < told(posts_of(ENGLISH)).score < 1


def test_volume_has_every_day_of_the_zone_also_the_quiet_ones():
    posts = [
        post("a", ENGLISH[0], day=7, hour=3),
        post("b", ENGLISH[1], day=7),
        post("c", ENGLISH[2], day=10),
    ]
    story = told(posts, zone="America/New_York")
    assert [(bar.start.day, bar.start.hour, bar.posts) for bar in story.volume] == [
        (day, 0, n) for day, n in zip(range(7, 12), [1, 1, 0, 0, 1], strict=True)
    ]
    assert all(earlier.end == later.start for earlier, later in pairwise(story.volume))
    assert (story.first_seen, story.last_seen) == (posts[0]["time"], posts[2]["time"])
    assert story.first_seen.utcoffset() == story.evidence[0].time.utcoffset() == timedelta(hours=-5)


@pytest.mark.parametrize(
    ("days", "length"), [(0, timedelta(minutes=1)), (3, timedelta(hours=1)), (30, timedelta(1))]
)
def test_a_long_life_in_short_windows_gets_wider_bars(days, length):
    story = told(
        [post("a", ENGLISH[0]), post("b", ENGLISH[1], day=days, hour=6)], window=timedelta(minutes=1)
    )
    assert {bar.end - bar.start for bar in story.volume} == {length}
    assert sum(bar.posts for bar in story.volume) == 2


def test_the_headline_is_credited_to_the_post_that_others_copy():
    copies = [post(f"c{n}", f"RT @ana: {ENGLISH[1]}", hour=6 + n) for n in range(9)]
    assert told([post("first", ENGLISH[1]), *copies]).headline_post_id == "first"


def test_each_language_has_a_headline_and_the_commonest_comes_first():
    posts = posts_of([*SPANISH, *ENGLISH])
    story = told(posts, [event_of("e", posts)])
    assert story.langs == list(story.headlines) == ["en", "es"]
    assert story.headline == story.headlines["en"] in ENGLISH and story.headlines["es"] in SPANISH
    assert posts[[*SPANISH, *ENGLISH].index(story.headline)]["id"] == story.headline_post_id
    assert story.headline_post_id in [each.id for each in story.evidence]


@pytest.mark.parametrize("stray", ["Zanzibar ferry, dios mio", "Ferry Zanzibar Video Part12", "omg nooo"])
def test_a_short_post_adds_no_language(stray):
    assert told(posts_of([*ENGLISH, stray])).langs == ["en"]


def test_a_stated_language_is_believed_however_rare():
    many = posts_of((f"{ENGLISH[n % 6]} {n}" for n in range(1000)), lang="en")
    story = told([*many, post("late", SPANISH[0], day=1, lang="gl")])
    assert story.langs == ["en", "gl"] and story.headlines["gl"] == SPANISH[0]
    assert told(posts_of(ENGLISH + SPANISH), lang="sw").langs == ["sw"]


def test_only_a_sample_is_identified(monkeypatch):
    asked, real = [], languages.identify_each
    monkeypatch.setattr(languages, "identify_each", lambda texts: asked.extend(texts) or real(texts))
    story = told(posts_of(f"{(ENGLISH + SPANISH)[n % 8]} {n}" for n in range(4000)))
    assert story.langs == ["en", "es"] and len(story.post_ids) == 4000
    assert len(asked) <= EARLIEST + PER_LANGUAGE


def test_the_summary_adds_to_the_headline_and_repeats_nothing():
    posts = posts_of(ENGLISH)
    story = told(posts)
    # The texts come in pairs that say the same.
    assert sorted(ENGLISH.index(text) // 2 for text in [story.headline, *story.summary]) == [0, 1, 2]
    alike = told(posts[:2])
    assert alike.summary == [alike.headline]


def test_the_headline_gives_no_toll_that_is_overtaken():
    first = [post(f"a{n}", "Quake in Arequipa leaves 20 dead") for n in range(9)]
    later = [post(f"b{n}", "Arequipa quake toll rises to 93", day=1) for n in range(4)]
    events = [event_of("later", later), event_of("first", first)]
    story = told(first + later, events, quake(93, 1, quake(20)))
    assert story.headline == later[0]["text"] and story.developments == events[::-1]
    assert first[0]["text"] not in story.summary


def test_nor_one_in_words_or_one_that_was_corrected_downwards():
    texts = [
        "Earthquake kills two people in Arequipa",
        "Two people killed as earthquake hits Arequipa",
        "Earthquake in Arequipa kills 45 people, officials say",
        "Arequipa earthquake kills 45 people",
        "Governor lowers the toll to 38 dead after the quake",
    ]
    assert told(posts_of(texts), frame=quake(38, 1, quake(45))).headline == texts[-1]


@pytest.mark.parametrize(("dead", "start"), [(45, "Dozens"), (214, "Hundreds")])
def test_nor_a_vague_one_that_the_toll_has_outgrown(dead, start):
    texts = [
        *(f"Dozens dead as earthquake hits Arequipa, {who} say" for who in ("police", "officials", "medics")),
        *["Hundreds dead after the quake"] * (dead > 100),
        "Rescuers dig through the rubble",
    ]
    assert told(posts_of(texts), frame=quake(dead, 1)).headline.startswith(start)


def test_the_latest_toll_is_found_in_a_large_story():
    crowd = posts_of(f"Quake in Arequipa leaves 20 dead, says witness {n}" for n in range(1000))
    late = post("toll-93", "Arequipa quake toll rises to 93", day=1, fit=0.3)
    assert told([*crowd, late], frame=quake(93, 1, quake(20))).headline == late["text"]


def test_evidence_starts_with_a_post_that_fits_and_spans_the_life():
    crowd = posts_of((f"{ENGLISH[n % 6]} {n}" for n in range(60)), day=1)
    loose = post("loose", "I took the ferry off Zanzibar in rough seas on Monday", fit=0.2)
    story = told([loose, *crowd, post("late", "Divers raised the hull of the Zanzibar ferry", day=6)])
    ids = [each.id for each in story.evidence]
    assert (ids[0], ids[-1]) == ("p0", "late") and len(set(ids)) == len(ids) > 3
    assert story.first_seen == loose["time"] > START


def test_posts_without_words_still_make_a_story():
    story = told(posts_of(["🔥🔥", "https://example.org/1", ""]))
    assert (story.langs, story.headlines, story.n_posts, len(story.evidence)) == ([], {}, 3, 1)
