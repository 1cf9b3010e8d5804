"""Stories as a briefing in Markdown."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import BinaryIO
from urllib.parse import quote

from newsburst.model.event import Evidence
from newsburst.model.story import Story
from newsburst.report.summary import day_name, frame_line, life_line
from newsburst.sources.tally import counted
from newsburst.text.controls import printable

MOST_DEVELOPMENTS = 8
# What can start markup in the middle of a line. No post's text ever starts a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&${}^@]|:(?=\S)|(?<=www)\.")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def write_briefing(out: BinaryIO, stories: Sequence[Story], title: str, note: str | None) -> None:
    blocks = [f"# Briefing: {_text(title)}", *([f"*{_text(note)}*"] if note else []), _period(stories)]
    blocks += (block for story in stories for block in _blocks(story))
    out.write(("\n\n".join(blocks) + "\n").encode())


def _period(stories: Sequence[Story]) -> str:
    if not stories:
        return "No stories."
    first, last = min(story.first_seen for story in stories), max(story.last_seen for story in stories)
    count = counted(len(stories), "story")
    return f"{count} from {_moment(first)} to {_moment(last)} {last:%Z}, ranked by independent sources."


def _blocks(story: Story) -> Iterator[str]:
    yield f"## {story.rank}. {_text(story.headline)}"
    if story.frame:
        yield f"**{_text(frame_line(story))}**"
    yield f"{counted(story.n_sources, 'source')} · {_text(life_line(story))}"
    if added := [sentence for sentence in story.summary if sentence != story.headline]:
        yield "\n>\n".join(f"> “{_text(sentence)}”" for sentence in added)
    if len(story.developments) > 1:
        largest = sorted(story.developments, key=lambda event: -event.n_sources)[:MOST_DEVELOPMENTS]
        yield "Developments:"
        yield "\n".join(
            f"- {_moment(event.first_seen)}: {_text(event.headline)}"
            for event in sorted(largest, key=lambda event: event.first_seen)
        )
    if others := {lang: text for lang, text in story.headlines.items() if text != story.headline}:
        yield "In other languages:"
        yield "\n".join(f"- ({_text(lang)}) {_text(text)}" for lang, text in others.items())
    first, *later = map(_citation, story.evidence)
    yield f"First report: {first}." + (f" Also: {'; '.join(later)}." if later else "")


def _citation(post: Evidence) -> str:
    name = ", ".join(filter(None, [_text(post.author or ""), _moment(post.time)]))
    if post.link and _WEB_ADDRESS.match(post.link):
        return f"[{name}]({quote(post.link, safe=':/?#&=%+,;~@')})"
    return name


def _moment(time: datetime) -> str:
    return f"{day_name(time)}, {time:%H:%M}"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
