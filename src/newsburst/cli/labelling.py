"""Asking about one candidate after another."""

import shutil
import sys
from collections.abc import Iterator

import typer

from newsburst.evaluation.labels import Sheet
from newsburst.model.event import Event
from newsburst.report.terminal import BOLD, CYAN, DIM, Screen
from newsburst.sources.tally import counted

ANSWERS = {"y": True, "n": False, "s": None, " ": None}
UNDO, QUIT = "u", "q"
PROMPT = "One newsworthy event? [y]es [n]o [s]kip [u]ndo [q]uit"


def ask(sheet: Sheet) -> dict[str, bool]:
    """Save each answer as it comes, and give all that these candidates now have."""
    answers = {label.event_id: label.news for label in sheet.labels() if label.event_id in sheet.kept}
    # Ids are hashes, so their order is random: wherever the user stops, the labels are a fair sample.
    waiting = sorted(sheet.kept.keys() - answers.keys(), reverse=True)
    seen: list[Event] = []
    keys = _keys()
    # After the last candidate there is one more chance to undo.
    while waiting or seen:
        event = sheet.event(waiting[-1]) if waiting else None
        if waiting and not event:
            waiting.pop()
            continue
        _show(event, f"{len(answers):,} of {len(sheet.kept):,} labelled, {sum(answers.values()):,} news")
        key = next((key for key in keys if key == QUIT or (seen if key == UNDO else key in ANSWERS)), QUIT)
        if key == UNDO:
            last = seen.pop()
            if answers.pop(last.id, None) is not None:
                sheet.answer(last, None)
            waiting.append(last.id)
        elif key == QUIT or not event:
            break
        else:
            if (news := ANSWERS[key]) is not None:
                sheet.answer(event, news)
                answers[event.id] = news
            seen.append(event)
            waiting.pop()
    return answers


def _keys() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from (key for line in sys.stdin for key in "".join(line.lower().split()))
        return
    try:
        while typed := typer.getchar():
            # Several characters at once are an arrow key or a paste, not answers.
            if len(typed) == 1:
                yield typed.lower()
    except (KeyboardInterrupt, EOFError):
        return


def _show(event: Event | None, progress: str) -> None:
    """The filter's own verdict stays hidden, so that it does not sway the answer."""
    screen = Screen.of(sys.stdout.buffer)

    def painted(text: str, style: str, most: int = 1, indent: int = 0) -> list[str]:
        return [" " * indent + screen.paint(line, style) for line in screen.fit(text, indent, most)]

    lines = [*painted(progress, DIM), ""]
    prompt = ["", *painted(PROMPT if event else "That was the last. [u]ndo [q]uit", CYAN, 3)]
    if event:
        lines += painted(event.headline, BOLD, 3) + painted(" · ".join(event.segments), CYAN, 2)
        counts = f"{counted(event.n_posts, 'post')} from {counted(event.n_sources, 'source')}"
        lines += painted(f"{event.first_seen:%a %d %b %Y %H:%M} · {counts}", DIM)
        for post in event.evidence:
            lines += ["", *painted(f"{post.author}: {post.text}" if post.author else post.text, "", 3, 2)]
    if screen.columns:
        lines = lines[: max(3, shutil.get_terminal_size().lines - len(prompt) - 1)]
    print("\x1b[H\x1b[J" if screen.colour else "\n", "\n".join(lines + prompt), sep="", flush=True)
