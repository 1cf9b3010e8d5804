"""Stories as a briefing in Markdown."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import BinaryIO
from urllib.parse import quote

from newsburst.model.event import Event, Evidence
from newsburst.model.story import Story
from newsburst.report.story_set import StorySet
from newsburst.report.summary import day_name, facts_line, life_line, short_day
from newsburst.sources.tally import counted
from newsburst.text.controls import printable

IN_FULL, IN_BRIEF = 12, 28
MOST_DEVELOPMENTS, MOST_LANGUAGES = 5, 2
# What can start markup in the middle of a line. No post's text ever starts a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&${}^@]|:(?=\S)|(?<=www)\.")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def write_briefing(out: BinaryIO, story_set: StorySet, title: str, note: str | None) -> None:
    stories = story_set.stories[: IN_FULL + IN_BRIEF]
    blocks = [f"# Briefing: {_text(title)}", *([f"*{_text(note)}*"] if note else []), _scope(story_set)]
    blocks += (block for story in stories[:IN_FULL] for block in _blocks(story))
    if stories[IN_FULL:]:
        blocks += ["## In brief", "\n".join(map(_line, stories[IN_FULL:]))]
    if left := len(story_set.stories) - len(stories):
        blocks.append(
            f"Left out: {counted(left, 'story')} of lower rank. `--by story -o stories.csv` lists them all; "
            "`--query`, `--type any` or `--country` gives a briefing on a part."
        )
    out.write(("\n\n".join(blocks) + "\n").encode())


def _scope(story_set: StorySet) -> str:
    if not (story_set.stories and story_set.period):
        return "No stories."
    first, last = (f"{day_name(time)}, {time:%H:%M %Z}" for time in story_set.period)
    count, shown = counted(len(story_set.stories), "story"), IN_FULL + IN_BRIEF
    count = f"The first {shown} of {count}" if len(story_set.stories) > shown else count
    return f"{count} from {first} to {last}, ranked by their independent sources in that time and by toll."


def _blocks(story: Story) -> Iterator[str]:
    yield f"## {story.rank}. {_text(story.headline)}"
    if langs := _other_languages(story):
        yield "\n".join(f"- {_translation(story, lang)}" for lang in langs)
    if facts := facts_line(story):
        yield f"**{_text(facts)}**"
    yield f"{counted(story.n_sources, 'source')} · {_text(life_line(story))}"
    if added := [sentence for sentence in story.summary if sentence != story.headline]:
        yield "\n>\n".join(f"> “{_text(sentence)}”" for sentence in added)
    if len(story.developments) > 1:
        largest = sorted(story.developments, key=lambda event: -event.n_sources)[:MOST_DEVELOPMENTS]
        yield "New in this period:" if story.before else "Developments:"
        yield "\n".join(map(_development, sorted(largest, key=lambda event: _leading_post(event).time)))
    if story.before and story.before.headline:
        yield f"Earlier, from {counted(story.before.n_sources, 'source')}: {_text(story.before.headline)}"
    first, *later = map(_citation, story.evidence)
    opening = "First in this period" if story.before else "First report"
    yield f"{opening}: {first}." + (f" Also: {'; '.join(later)}." if later else "")


def _line(story: Story) -> str:
    sources = counted(story.n_sources, "source") + (", continuing" if story.before else "")
    english = _translation(story, "en") if "en" in _other_languages(story) else ""
    parts = [_text(story.headline), english, _text(facts_line(story)), sources, _citation(story.evidence[0])]
    return f"- **{story.rank}.** {' · '.join(filter(None, parts))}"


def _development(event: Event) -> str:
    post = _leading_post(event)
    sources = _linked(counted(event.n_sources, "source"), post.link)
    return f"- {_moment(post.time)}: {_text(event.headline)} ({sources})"


def _leading_post(event: Event) -> Evidence:
    """Its headline may say what was not yet known when the event began."""
    return next((post for post in event.evidence if post.id == event.headline_post_id), event.evidence[0])


def _translation(story: Story, lang: str) -> str:
    return f"({_text(lang)}) {_text(story.headlines[lang])}"


def _other_languages(story: Story) -> list[str]:
    """English comes first, as the language of the briefing itself."""
    others = [lang for lang, text in story.headlines.items() if text != story.headline]
    return sorted(others, key=lambda lang: lang != "en")[:MOST_LANGUAGES]


def _citation(post: Evidence) -> str:
    return _linked(", ".join(filter(None, [_text(post.author or ""), _moment(post.time)])), post.link)


def _linked(name: str, link: str | None) -> str:
    return f"[{name}]({quote(link, safe=':/?#&=%+,;~@')})" if link and _WEB_ADDRESS.match(link) else name


def _moment(time: datetime) -> str:
    return f"{short_day(time)} {time:%H:%M}"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
