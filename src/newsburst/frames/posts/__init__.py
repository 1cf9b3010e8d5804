"""A story's frame, from the claims of its posts."""

from newsburst.frames.posts.tolls import history

__all__ = ["history"]
