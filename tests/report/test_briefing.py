from io import BytesIO

import pytest
from lxml import html
from markdown_it import MarkdownIt
from msgspec.structs import replace

from newsburst.model.story import Before
from newsburst.report.briefing import write_briefing
from newsburst.report.story_set import StorySet
from tests.store.made import DAY, MARKUP, START, event, quake
from tests.stories.made import post, told

STORY = told([post("a", "Quake hits Arequipa", link="https://example.org/a_(1) b")], frame=quake(3))


def rendered(*stories):
    write_briefing(out := BytesIO(), StorySet(stories, None, (START, START + DAY)), "posts.csv", None)
    return html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(out.getvalue().decode()))


def test_a_story_has_its_facts_and_links():
    page = rendered(replace(STORY, rank=1))
    assert page.findtext("h2") == "1. Quake hits Arequipa"
    assert (
        page.findtext(".//strong")
        == "Unconfirmed: one source · Earthquake · Arequipa, PE · first reported 1 Mar · 3 dead"
    )
    assert page.xpath("//a/@href") == ["https://example.org/a_%281%29%20b"]


def test_a_long_run_is_cut_short_and_says_so():
    page = rendered(*(replace(STORY, rank=rank) for rank in range(1, 1101)))
    assert page.xpath("//h2/text()")[-2:] == ["12. Quake hits Arequipa", "In brief"]
    assert page.xpath("//li")[-1].text_content().startswith("40. Quake hits Arequipa")
    assert page[1].text.startswith("The first 40 of 1,100 stories") and "Left out: 1,060" in page[-1].text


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
        before=Before(first_seen=START, n_posts=1, n_sources=1, headline=text, tolls={}),
        developments=[event("a", text), event("b", text)],
        evidence=[replace(STORY.evidence[0], author=text, link="javascript:alert(1)")],
    )
    page = rendered(*[story] * 13)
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
    assert page.text_content().count(plain) == 12 * 7 + 2
