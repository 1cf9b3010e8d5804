"""The frame of a detected event, from its posts."""

from newsburst.frames.posts.agreement import echo_of, frame_of, without_posts
from newsburst.frames.posts.cues import may_be_disaster, speaks_of_harm
from newsburst.frames.posts.tolls import history

__all__ = ["echo_of", "frame_of", "history", "may_be_disaster", "speaks_of_harm", "without_posts"]
