"""The map and a story, in a real browser."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from newsburst.model.frame import Casualties, Place, Report, Span
from tests.store.made import event, quake
from tests.stories.made import post, step
from tests.web.pages import NEWS

PLACES = [
    Place("Lima", "Lima", "PE", -12.05, -77.04),
    Place("Chosica", "Chosica", "PE", -11.94, -76.7),
    Place("Arequipa", "Arequipa", "PE", -16.4, -71.5),
    Place("Trinidad", "Trinidad & Tobago", "TT", 10.5, -61.3),
]


@pytest.mark.parametrize("show", ["report"], indirect=True)
def test_a_marker_opens_its_own_story_on_a_phone(page, show):
    page.set_viewport_size({"width": 360, "height": 900})
    show([event(at.name, f"Quake in {at.name}", frame=replace(quake(3), place=at)) for at in PLACES])
    page.get_by_role("link", name="Map", exact=True).click()
    markers = page.locator(".atlas .marker")
    expect(markers).to_have_count(3)
    expect(page.locator(".atlas [data-country]")).to_have_count(1)
    markers.filter(has_text="2").click()
    expect(markers).to_have_count(2)
    lima = markers.filter(has_text="Lima")
    before = lima.bounding_box()
    lima.hover()
    page.mouse.down()
    page.mouse.move(before["x"] + 30, before["y"] - 60, steps=3)
    page.mouse.up()
    assert lima.bounding_box()["y"] < before["y"] - 40
    lima.locator("bdi").click()
    expect(page.locator("h1")).to_have_text("Quake in Lima")
    page.go_back()
    expect(markers).to_have_count(2)
    page.get_by_label("Fit the map").click()
    expect(markers).to_have_count(3)


def test_a_story_opens_as_it_stands_and_its_facts_open_their_posts(page, show):
    said = [
        post("toll-9", "Rescuers say that 9 are dead in Arequipa, and the search goes on", "s", 1, 6),
        post("wire-9", "Officials confirm 9 dead after the earthquake in Arequipa", "s", 1, 7),
        post("rumour", "I heard that 40 died", "s", 1, 9),
    ]
    counts = zip(said, (9, 9, 40), strict=True)
    reports = [Report("dead", n, f"{n} dead", one["author"], one["time"], one["id"]) for one, n in counts]
    warning = replace(quake(0), status="expected", casualties=Casualties())
    spans = [Span(41, 49, "PLACE", "Arequipa", post_id="wire-9")]
    spans.append(Span(50, 56, "CASUALTIES", "search", post_id="toll-9"))
    struck = replace(
        quake(9), casualties=Casualties(9, reports=reports, vague={"missing": "search"}), spans=spans
    )
    events = [
        event("warning", "Scientists warn of a quake", story_id="s", frame=warning, score=0.9),
        event("struck", "Earthquake kills 9 in Arequipa", story_id="s", day=1, frame=struck),
    ]
    page.set_viewport_size({"width": 360, "height": 700})
    show(events, step([], [one | {"lang": "en"} for one in said], {"s": struck}))
    page.locator(".card h2 a").click()
    expect(page.locator("h1")).to_contain_text("9")
    expect(page.locator(".changes").last).to_have_text("Now reported · 9 dead")
    assert page.locator(".known").bounding_box()["y"] < page.locator(".developments").bounding_box()["y"]
    expect(page.locator(".figures summary")).to_have_count(2)
    page.locator(".figures summary").first.click()
    expect(page.locator(".figures blockquote:visible")).to_have_text([one["text"] for one in said[:2]])
    page.locator(".facts summary").click()
    expect(page.locator(".facts .post:visible")).to_contain_text("author-wire-9")
    expect(page.locator(".tolls summary", has_text="Not accepted")).to_contain_text("40")

    page.get_by_role("link", name="Scientists warn").click()
    expect(page.locator("header .kicker")).to_have_text("Earthquake (expected)Arequipa, Peru")
    expect(page.locator(".figures, .tolls, .facts details")).to_have_count(0)
    page.get_by_role("link", name="as it stands now").click()
    expect(page.locator("header .toll").first).to_have_text("9 dead")


def test_an_editor_merges_two_stories_and_takes_a_development_out(page, api, add):
    add(*NEWS)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{api.base_url}/#/story/story-tram")
    page.get_by_role("button", name="Merge…").click()
    page.get_by_role("link", name="All stories").click()
    page.locator(".card h2 a", has_text="Quake").click()
    page.get_by_role("button", name="Merge into this story").click()
    developments = page.locator(".developments li")
    expect(developments).to_have_count(3)
    developments.filter(has_text="Council approves").get_by_role("button", name="Take out").click()
    expect(developments).to_have_count(2)
    page.get_by_role("link", name="Open its story").click()
    expect(page.locator("h1")).to_have_text("Council approves the tram")


@pytest.mark.parametrize("show", ["report"], indirect=True)
def test_a_story_is_headed_in_the_readers_language(page, show):
    english = post("en", "Floods close the roads of Valencia", "s", 1, lang="en")
    show(
        [event("es", "Las lluvias cortan las carreteras de Valencia", story_id="s", lang="es")],
        step([], [english]),
    )
    expect(page.locator(".latest")).to_have_text(f"In English{english['text']}")
    page.locator(".card h2 a").click()
    expect(page.locator("h1")).to_have_text(english["text"])
