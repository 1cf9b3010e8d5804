"""Keeping users' text from steering a terminal."""

import re

# C0 and C1 codes, line separators, and the overrides that reorder the rest of a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """The text on one line, with a space for each run of control codes."""
    return _CONTROLS.sub(" ", text)
