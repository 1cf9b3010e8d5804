"""Fitting text to the columns of a terminal, where a character may be 0, 1 or 2 cells wide."""

from rich.cells import cell_len, chop_cells


def width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def wrap(text: str, room: int, most: int) -> list[str]:
    """At most so many lines, broken at spaces where there are any. An ellipsis marks what is left out."""
    lines: list[str] = []
    while width(text) > room and len(lines) < most:
        last = len(lines) == most - 1
        line = _fitting(text, room - last)
        space = text.rfind(" ", len(line) // 2, len(line) + 1)
        line = line if space < 0 else text[:space]
        lines.append(line.rstrip(" ,·") + "…" if last else line)
        text = "" if last else text[len(line) :].lstrip()
    return [*lines, text] if text else lines


def _fitting(text: str, room: int) -> str:
    head = text[:room]
    if head.isascii() or (max(head) < "\u0300" and width(head) == room):
        return head
    return chop_cells(text[: 3 * room], room)[0]
