from io import BytesIO

import pytest
from lxml import html
from markdown_it import MarkdownIt
from msgspec.structs import replace

from newsburst.report.briefing import write_briefing
from tests.store.made import MARKUP, event, quake
from tests.stories.made import post, told

STORY = told([post("a", "Quake hits Arequipa", link="https://example.org/a_(1) b")], frame=quake(3))


def rendered(story):
    write_briefing(out := BytesIO(), [story], "posts.csv", None)
    return html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(out.getvalue().decode()))


def test_a_story_has_its_facts_and_links():
    page = rendered(replace(STORY, rank=1))
    assert page.findtext("h2") == "1. Quake hits Arequipa"
    assert page.findtext(".//strong") == "Earthquake · Arequipa, PE · first reported 1 Mar · 3 dead"
    assert page.xpath("//a/@href") == ["https://example.org/a_%281%29%20b"]


@pytest.mark.parametrize(
    "text",
    [MARKUP, "![x](https://example.org/x.png) *a* _b_ `c` ~~d~~ \\", "# one\n\n- two\n===\n| a |", "1. #"],
)
def test_posts_stay_text(text):
    plain = " ".join(text.split())
    story = replace(
        STORY,
        headline=text,
        headlines={"es": text + "!"},
        summary=[text + "?"],
        developments=[event("a", text), event("b", text)],
        evidence=[replace(STORY.evidence[0], author=text, link="javascript:alert(1)")],
    )
    page = rendered(story)
    assert {element.tag for element in page.iter()} == {
        "div",
        "h1",
        "h2",
        "p",
        "strong",
        "blockquote",
        "ul",
        "li",
    }
    assert page.text_content().count(plain) == 6
