"""An article with its spans marked, and a line for each of its frames."""

from rich.text import Text

from newsburst.model.frame import Frame
from newsburst.report.summary import nature_of, place_name, tolls_of
from newsburst.sources.article import ExtractedArticle
from newsburst.text.controls import printable

_STYLES = {"CASUALTIES": "magenta", "TIME": "cyan", "PLACE": "green", "REASON": "yellow"}


def highlighted(result: ExtractedArticle) -> Text:
    """Spans are bracketed and named as well as coloured, so the text also reads without colour."""
    frames, text = result.frames or [], result.article.text
    shown = Text.assemble(
        (printable(result.article.id), "bold"), (f" ({result.lang or 'no words'})\n", "dim")
    )
    time = result.article.time.isoformat() if result.article.time else None
    if about := list(filter(None, [result.article.title, result.article.link, time])):
        shown.append(f"{printable(' · '.join(about))}\n", "dim")
    for number, frame in enumerate(frames, 1):
        shown.append(f"{number}. {printable(_summary(frame))}\n", "bold red")
    shown.append("\n" if frames else "No disaster.\n\n")
    marks = [(span, number) for number, frame in enumerate(frames, 1) for span in frame.spans]
    done = 0
    for span, number in sorted(marks, key=lambda mark: mark[0].start):
        shown.append(_lines(text[done : span.start]))
        shown.append(f"[{_lines(span.text)}]", _STYLES.get(span.label, "bold red"))
        shown.append(f"({(span.type or span.label).lower()}{f' {number}' if len(frames) > 1 else ''})", "dim")
        done = span.end
    return shown.append(_lines(text[done:].rstrip()) + "\n")


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))


def _summary(frame: Frame) -> str:
    parts = [
        nature_of(frame),
        frame.place and place_name(frame.place),
        frame.time and (frame.time.iso or frame.time.text),
        *tolls_of(frame.casualties),
        frame.reason and f"cause: {frame.reason}",
    ]
    return " · ".join(part for part in parts if part)
