"""The page in a real browser, served and as a report."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

import newsburst
from newsburst.model.frame import Frame, Span
from newsburst.store.health import Health, save_health
from newsburst.store.labels import read_labels
from tests.store.made import MARKUP, event, quake
from tests.stories.made import post, step
from tests.web.pages import NEWS, headlines


def test_a_story_shows_its_own_posts_frame_and_days(page, show):
    quiet = [post(f"late{n}", f"Aid reaches village {n}", "quake", day=4 + n) for n in range(2)]
    show(NEWS[:1], step([], quiet, {"quake": quake(12)}))
    for fact in ("12 dead", "3 sources", "3 posts"):
        expect(page.locator(".card")).to_contain_text(fact)
    page.locator(".card h2 a").click()
    expect(page.locator("header.story")).to_contain_text("3 posts")
    expect(page.locator("header.story")).to_contain_text("12 dead")
    expect(page.locator(".chart .plot rect")).to_have_count(3)


def test_stories_go_by_score_and_one_source_is_marked(page, show):
    show(NEWS[2:4], step([], [post("more", "Rain floods the station", "story-rain", day=2)]))
    headlines(page).to_have_text(["पटना में भारी बारिश", "Council approves the tram"])
    marked = page.locator(".card", has_text="Unconfirmed: one source")
    expect(marked.locator("h2")).to_have_text(["Council approves the tram"])
    marked.locator("h2 a").click()
    expect(page.locator("header.story")).to_contain_text("Unconfirmed: one source")


def test_browsing(page, show):
    show(NEWS)
    everything = ["Quake hits Arequipa", "Council approves the tram", "पटना में भारी बारिश"]
    headlines(page).to_have_text(everything)
    expect(page.locator(".card").first).to_contain_text("9 dead")
    expect(page.locator(".latest bdi")).to_have_text(["Quake toll rises to nine"])

    page.get_by_role("link", name="Day", exact=True).click()
    headlines(page).to_have_text(everything[2:])
    page.keyboard.press("[")
    headlines(page).to_have_text(["Quake toll rises to nine", "Council approves the tram"])
    page.get_by_label("Country").select_option(label="Peru")
    headlines(page).to_have_text(["Quake toll rises to nine"])
    page.get_by_role("link", name="All", exact=True).click()
    page.get_by_role("link", name="Clear", exact=True).click()
    page.get_by_label("Candidates").select_option("rejected")
    headlines(page).to_have_text(["Win a free phone"])
    page.go_back()
    headlines(page).to_have_text(everything)

    page.get_by_role("link", name="Map", exact=True).click()
    page.locator(".atlas .marker").click()
    expect(page.locator(".tolls summary strong")).to_have_text(["9", "3"])
    expect(page.locator(".chart rect")).to_have_count(2)
    expect(page.locator(".panel > .post a")).to_have_attribute("href", "https://news.example/1")
    expect(page.locator(".panel > .post").first).to_contain_text("1 Mar 2024, 05:00")
    expect(page.get_by_text("12 sources used “Quake”")).to_be_visible()
    page.get_by_role("link", name="Quake toll rises to nine").click()
    expect(page.locator("h1")).to_have_text("Quake toll rises to nine")


def test_posts_stay_text(page, show):
    show([event("a", MARKUP, link="javascript:document.title='ran'", lang=MARKUP, segments=[MARKUP])])
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("blockquote")).to_have_text(MARKUP.replace("&amp;", "&"))
    expect(page.locator("img, b, .post a")).to_have_count(0)
    assert "<b>bold" in page.title()


def test_stories_and_health_arrive_without_a_reload(page, api, add, store):
    page.goto(str(api.base_url))
    expect(page.get_by_text("No stories yet")).to_be_visible()
    add(NEWS[2])
    headlines(page).to_have_text(["Council approves the tram"])
    page.keyboard.press("j")
    add(NEWS[0])
    now = datetime.now(UTC)
    save_health(
        store, [Health("bluesky", "live", now, 1200), Health("wire", "live", now - timedelta(minutes=5))]
    )
    headlines(page).to_have_text(["Quake hits Arequipa", "Council approves the tram"])
    expect(page.locator(".card .fresh")).to_have_count(2)
    expect(page.locator(".health .lamp")).to_have_text(["Live", "Stopped"])
    expect(page.get_by_role("link", name="Council approves the tram")).to_be_focused()


def test_one_key_labels_and_another_undoes(page, api, add, store):
    add(*NEWS)
    page.goto(str(api.base_url))
    headlines(page).to_have_count(3)
    page.keyboard.type("jynyu")
    expect(page.get_by_role("status")).to_have_text("Undone")
    assert {label.event_id: label.news for label in read_labels(store)} == {"q1": True, "tram": False}
    expect(page.locator("[aria-pressed=true]")).to_have_text(["News", "Not news"])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("पटना में भारी बारिश")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="पटना में भारी बारिश")).to_be_focused()


def test_the_examples_are_extracted_in_all_five_languages(page, api):
    page.goto(f"{api.base_url}/#/extract")
    for language, trigger in {
        "English": "bus",
        "हिन्दी": "बाढ़",
        "বাংলা": "আগুন",
        "मराठी": "अपघात",
        "தமிழ்": "தீ",
    }.items():
        page.get_by_role("button", name=language).click()
        expect(page.locator(".article [data-role=TRIGGER]").filter(has_text=trigger).first).to_be_visible()
        expect(page.locator(".figures")).to_contain_text("dead")
        expect(page.locator(".facts")).to_have_count(1)
    expect(page.get_by_text("Read as Tamil")).to_be_visible()
    page.get_by_label("Written on").fill("2024-03-06")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".facts")).to_contain_text("4 Mar 2024")
    page.get_by_label("Article", exact=True).fill("word " * 20_001)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("It has 100,005 characters")).to_be_visible()


def test_spans_keep_their_place_after_emoji(page, api, monkeypatch):
    text = f"🚨🚨 Flood in Patna {MARKUP}"
    spans = [Span(3, 8, "NATURAL_DISASTER", "Flood"), Span(12, 17, "PLACE", "Patna")]
    frames = [Frame("NATURAL_DISASTER", "FLOODS", spans=spans)]
    monkeypatch.setitem(vars(newsburst), "extract", lambda *_, **__: frames)
    page.goto(f"{api.base_url}/#/extract")
    page.get_by_label("Article", exact=True).fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".article mark")).to_have_text(["Flood", "Patna"])
    expect(page.locator(".article")).to_have_text(text)
