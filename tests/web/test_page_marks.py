"""Marks, the lamp and the token, in a real browser."""

from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from newsburst.store.health import Health, save_health
from newsburst.store.labels import read_labels
from tests.store.made import event
from tests.web.pages import NEWS, headlines, type_slowly


@pytest.fixture
def front(page, api, add):
    add(*NEWS)
    page.goto(str(api.base_url))
    headlines(page).to_have_count(3)
    return page


def marks(store):
    return {label.event_id: label.news for label in read_labels(store)}


def test_keys_mark_what_is_outlined_and_the_marks_are_counted(front, store):
    front.get_by_label("Candidates").focus()
    front.keyboard.press("End")
    headlines(front).to_have_count(4)
    type_slowly(front, "jy")
    expect(front.locator(".marks")).to_have_text("1 news, 0 not news. Training needs at least 10 of each.")
    front.get_by_role("link", name="Quake").first.click()
    front.locator(".developments .stop").last.focus()
    type_slowly(front, "n")
    expect(front.get_by_role("status")).to_contain_text("Marked as not news")
    assert marks(store) == {"q1": True, "q2": False}


def test_a_double_click_marks_and_the_mark_outlasts_a_new_leading_event(front, add, store):
    card = front.locator(".card", has_text="tram")
    card.get_by_role("button", name="News", exact=True).click(click_count=2, delay=150)
    add(event("tram2", "Work on the tram begins", story_id="story-tram", day=2, score=0.95))
    expect(card).to_contain_text("2 developments")
    assert marks(store) == {"tram": True}
    card.get_by_role("button", name="News", exact=True, pressed=True).click()
    expect(front.get_by_role("status")).to_contain_text("Mark removed")
    assert marks(store) == {}


def test_a_failed_save_or_undo_stays_where_it_is(front, store):
    front.clock.install()
    type_slowly(front, "jyn")
    expect(front.locator(".marks")).to_contain_text("1 news, 1 not news")
    front.route("**/label", lambda route: route.abort())
    type_slowly(front, "ky")
    expect(front.get_by_role("alert")).to_contain_text("Not saved")
    expect(front.get_by_role("link", name="Council approves the tram").first).to_be_focused()
    front.clock.fast_forward(10_000)
    front.get_by_role("button", name="Dismiss").click()
    type_slowly(front, "u")
    expect(front.get_by_role("alert")).to_contain_text("Not saved")
    front.unroute("**/label")
    type_slowly(front, "u")
    expect(front.get_by_role("status")).to_have_text("Undone")
    expect(front.get_by_role("alert")).to_be_empty()
    assert marks(store) == {"q1": True}


def test_the_lamp_goes_by_the_servers_clock_and_notices_a_hang(page, api, store):
    now, lamp = datetime.now(UTC), page.locator(".masthead .lamp")
    alive = Health("bluesky", "live", now + timedelta(hours=1), 9, now - timedelta(minutes=30))
    save_health(store, [alive])
    page.clock.install(time=now + timedelta(hours=2))
    page.goto(str(api.base_url))
    expect(lamp).to_have_text("Live")
    expect(page.locator(".health time")).to_contain_text("min ago")
    save_health(store, [alive, Health("wire", "live", now - timedelta(seconds=26))])
    expect(lamp).to_have_text("1 of 2 live")
    page.route("**/api/status", lambda route: None)
    page.wait_for_event("request", lambda request: request.url.endswith("/status"))
    page.clock.fast_forward(20_000)
    expect(lamp).to_have_text("Offline", timeout=5000)
    expect(page.locator(".health .lamp").first).to_be_hidden()


def test_a_shared_link_asks_for_the_token_and_goes_on(page, start, add):
    add(*NEWS)
    page.goto(f"{start(token='s3cret').base_url}/#/story/story-tram")
    for token, answer in (("guess", "That is not the token"), ("s3cret", "Council approves the tram")):
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=answer)).to_be_visible()
    assert "s3cret" not in page.url
    feed = page.get_by_role("link", name="Atom feed").evaluate("link => link.href")
    assert "tram" in httpx.get(feed, trust_env=False).raise_for_status().text
    assert httpx.get(feed.replace("feed.atom", "api/events"), trust_env=False).status_code == 401
