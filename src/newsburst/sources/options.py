"""What the user may say about how to read the input."""

import codecs
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from newsburst.model.errors import UsageError

DATE_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True)
class ReadOptions:
    time_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    author_column: str | None = None
    link_column: str | None = None
    lang_column: str | None = None
    tz: str = "UTC"
    """The zone of times that name none."""
    date_order: str | None = None
    encoding: str | None = None
    include_private: bool = False
    """Read also what its platform marks as not public."""
    keep_input: bool = False
    """Carry a table's own columns along, under `INPUT_PREFIX`."""

    def __post_init__(self) -> None:
        for name, column in vars(self).items():
            if name.endswith("_column") and not isinstance(column, str | None):
                raise UsageError(f"{name} must be a string, such as {str(column)!r}.")
        if self.date_order not in (None, *DATE_ORDERS):
            raise UsageError(f"Unknown date order {self.date_order!r}; choose dmy, mdy or ymd.")
        try:
            ZoneInfo(self.tz)
        except (KeyError, ValueError, OSError):
            raise UsageError(f"Unknown time zone {self.tz!r}; use a name such as Asia/Kolkata.") from None
        try:
            codecs.decode(b"", self.encoding or "utf-8")
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError, TypeError):
            raise UsageError(f"Unknown encoding {self.encoding!r}; use a name such as cp1252.") from None
