"""What was read, and what was skipped and why."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from newsburst.sources.visibility import PRIVATE

_LOSSES = ("with", "not in", "cut off")


@dataclass
class Origin:
    """How one file or frame was understood."""

    name: str
    format: str = "table"
    encoding: str | None = None
    modified: str | None = None
    """When the file was saved, in ISO 8601."""
    columns: dict[str, str] = field(default_factory=dict)
    """Where each field of a post came from."""
    rows: int = 0
    lost: Counter[str] = field(default_factory=Counter)
    """The rows that lack something or could not be read, as against those left out on purpose."""


@dataclass
class Tally:
    rows: int = 0
    """Every row met, the skipped ones too."""
    skipped: Counter[str] = field(default_factory=Counter)
    origins: list[Origin] = field(default_factory=list)
    unreadable_time: str | None = None
    """The first time that could not be read."""
    bytes_done: int = 0
    bytes_total: int | None = None
    """Unknown for pipes and frames."""

    @property
    def posts(self) -> int:
        return self.rows - self.skipped.total()

    def reject(self, reason: str, count: int = 1) -> None:
        """Count rows that are not in `rows` yet as met and skipped."""
        if count:
            self.rows += count
            self.skipped[reason] += count

    @contextmanager
    def counting(self, origin: Origin) -> Iterator[None]:
        """Put down to one file the rows that are met meanwhile."""
        rows, skipped = self.rows, self.skipped.copy()
        yield
        origin.rows += self.rows - rows
        added = self.skipped - skipped
        origin.lost.update({reason: count for reason, count in added.items() if reason.startswith(_LOSSES)})

    def reasons(self) -> str:
        return by_count(self.skipped)

    def advice(self) -> str:
        return " --include-private reads the private ones." if self.skipped[PRIVATE] else ""

    def summary(self) -> str:
        read = f"Read {counted(self.posts, 'post')}"
        if skipped := self.skipped.total():
            return f"{read}; skipped {skipped:,} of {self.rows:,} rows: {self.reasons()}.{self.advice()}"
        return f"{read}."


def by_count(reasons: Counter[str]) -> str:
    ordered = sorted(reasons.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{count:,} {reason}" for reason, count in ordered if count)


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"
