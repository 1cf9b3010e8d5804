"""From words to values: casualty figures, days and places."""

from newsburst.frames.values.article import resolve

__all__ = ["resolve"]
