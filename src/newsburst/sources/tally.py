"""What was read, and what was skipped and why."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Origin:
    """How one file or frame was understood."""

    name: str
    format: str = "table"
    encoding: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """Where each field of a post came from."""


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

    def reasons(self) -> str:
        by_count = sorted(self.skipped.items(), key=lambda item: (-item[1], item[0]))
        return ", ".join(f"{count:,} {reason}" for reason, count in by_count if count)

    def summary(self) -> str:
        read = f"Read {counted(self.posts, 'post')}"
        skipped = self.skipped.total()
        return (
            f"{read}; skipped {skipped:,} of {self.rows:,} rows: {self.reasons()}." if skipped else f"{read}."
        )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
