"""What is remembered of a feed: the items that it has shown, and how often it has new ones."""

import time
from collections import Counter
from datetime import UTC, datetime
from hashlib import blake2b

import numpy as np
import polars as pl
from msgspec import Struct, field
from msgspec.structs import replace

from newsburst.sources.formats.items import Item

MARKS_REMEMBERED = 6000
# A feed has stalled after a day without news, or after this many of its own longest pauses if that is more.
SHORTEST_STALL, PAUSES_TO_STALL = 86_400, 3
ITEMS_FOR_THE_PACE = 10


class FeedCursor(Struct):
    validators: dict[str, str] = {}
    items: list[str] = []
    changed: float = field(default_factory=time.time)
    longest_pause: float = 0

    def unseen(self, items: list[Item]) -> tuple[list[Item], list[Item]]:
        """The new items and the revised ones, which are remembered from now on."""
        known, new, revised, marks = set(self.items), [], [], []
        uses = Counter(item.id for item in items)  # A feed may give all its items one link, and no id.
        for item in items:
            id, words = _mark(item.id), _mark(item.link, item.text)
            # A text that changes under the same title and dates has a counter or an advertisement in it.
            version = _mark(item.id, item.title, item.time, item.updated)
            marks += [id, words, version]
            if words in known:
                continue
            if not item.id or uses[item.id] > 1 or id not in known:
                new.append(item)
            elif version not in known:
                revised.append(replace(item, time=item.updated or item.time))
        self.items = list(dict.fromkeys([*marks, *self.items]))[: max(MARKS_REMEMBERED, 2 * len(marks))]
        return new, revised

    def learn_pace(self, times: pl.Series, is_first: bool) -> None:
        """From the times of the items that were unseen."""
        if len(times):
            seconds = np.sort(times.to_physical().to_numpy() / 1e6).clip(max=time.time())
            self.changed = float(seconds[-1]) if is_first else time.time()
            if is_first:
                self.longest_pause = float(np.diff(seconds[-ITEMS_FOR_THE_PACE:]).max(initial=0))

    def stall(self) -> str | None:
        if time.time() - self.changed > max(SHORTEST_STALL, PAUSES_TO_STALL * self.longest_pause):
            return f"no new item since {datetime.fromtimestamp(self.changed, UTC):%d %b %Y %H:%M} UTC"
        return None


def _mark(*parts: str | None) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()
