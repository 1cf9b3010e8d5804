"""What holds of a report without a browser; tests/web/test_page.py opens it in one."""

import json

from lxml import html

from tests.store.made import MARKUP, event
from tests.stories.made import step_around, write_report


def test_posts_and_the_title_stay_text_and_nothing_is_fetched(tmp_path):
    events = [
        event("weak", score=0.2),
        event("a", MARKUP, score=0.9),
        event("spam", "Free", kept=False),
    ]
    write_report(tmp_path / "report.html", step_around(events), MARKUP)
    page = html.fromstring((tmp_path / "report.html").read_bytes())
    assert page.findtext(".//title") == f"{MARKUP} · newsburst"
    stories = json.loads(page.get_element_by_id("data").text)["stories"]
    marked, plain = page.xpath("//noscript//bdi/text()")
    assert "<b>bold" in marked and plain == "Council approves the new tram line"
    assert {story["events"][0]["headline"] for story in stories} == {each.headline for each in events}
    assert [link[:5] for link in page.xpath("//@src | //@href")] == ["data:"]


def test_a_report_with_no_events_is_still_a_page(tmp_path):
    write_report(tmp_path / "report.html", step_around([]))
    page = html.fromstring((tmp_path / "report.html").read_bytes())
    assert json.loads(page.get_element_by_id("data").text)["stories"] == []
