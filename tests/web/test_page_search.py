"""Search, filters and periods in a real browser."""

import pytest
from playwright.sync_api import expect

import newsburst
from tests.searches import SEARCHES, SPOKEN
from tests.store.made import event
from tests.web.pages import NEWS, headlines, type_slowly

in_a_report = pytest.mark.parametrize("show", ["report"], indirect=True)


@in_a_report
def test_a_report_finds_what_the_store_and_the_command_line_find(page, show):
    page.set_viewport_size({"width": 360, "height": 700})
    show(SPOKEN)
    expect(page.locator(".card h2[lang=ar]")).to_have_css("direction", "rtl")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    search = """async (q) => {
        location.hash = `#/?${new URLSearchParams({ q })}`;
        while (!document.title.includes(`“${q.trim()}”`)) await new Promise((go) => setTimeout(go));
        return [...document.querySelectorAll(".card h2")].map((heading) => heading.textContent);
    }"""
    for query, ids in [*SEARCHES, ("wareh", "vote"), ("???", "")]:
        expected = {each.headline for each in SPOKEN if each.id in ids.split()}
        assert set(page.evaluate(search, query)) == expected, query


def test_a_hit_says_why_and_the_box_agrees_with_the_list(page, show):
    show(SPOKEN)
    box = page.get_by_label("Search stories")
    box.fill("metro Brazil")
    expect(page.locator(".card h2 mark")).to_have_text(["metro"])
    expect(page.locator(".hit mark")).to_have_text(["Brazil"])
    for leave in (lambda: page.keyboard.press("Escape"), page.go_back):
        box.fill("Москва")
        expect(page.locator(".card h2 mark")).to_have_text(["Москве"])
        leave()
        headlines(page).to_have_count(len(SPOKEN))
        expect(box).to_have_value("")


@in_a_report
def test_days_and_languages_can_be_typed(page, show):
    show([*NEWS, event("id", "Banjir di Jakarta", lang="id"), event("old", "Columns cross", day=-736)])
    page.get_by_label("Language").focus()
    type_slowly(page, "Hindi")
    headlines(page).to_have_text(["पटना में भारी बारिश"])
    page.get_by_role("link", name="Clear", exact=True).click()
    for field in ("First day", "Last day"):
        page.get_by_label(field).focus()
        type_slowly(page, "02242022")
    expect(page.locator(".heading p")).to_contain_text("24 Feb 2022 ·")
    expect(page.get_by_label("First day")).to_have_value("2022-02-24")
    page.get_by_role("link", name="Week").click()
    expect(page.get_by_label("First day")).to_have_value("2022-02-18")
    headlines(page).to_have_text(["Columns cross"])


@in_a_report
def test_a_day_shows_what_was_known_then_and_outlasts_a_visit_to_a_story(page, show):
    show(NEWS)
    page.evaluate("location.hash = '#/?from=2024-03-01&to=2024-03-01&country=PE'")
    expect(page.locator(".card .toll")).to_have_text("3 dead")
    page.keyboard.press("]")
    expect(page.locator(".card time")).to_have_text(["2 Mar 2024, 05:00", "1 Mar 2024, 05:00"])
    address = page.url
    page.locator(".card h2 a").click()
    expect(page.locator("header.story")).to_be_visible()
    page.get_by_role("link", name="Stories", exact=True).click()
    expect(page).to_have_url(address)


def test_a_report_whose_filter_matched_nothing_says_so(page, tmp_path):
    texts = ["Earthquake kills 12 in Arequipa", "At least 12 dead after an earthquake hits Arequipa"]
    posts = [{"time": f"2024-03-01T0{n}:00", "text": text, "author": f"a{n}"} for n, text in enumerate(texts)]
    newsburst.detect(posts, query="cricket").write(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_text("left out all that was found: 1 story")).to_be_visible()
