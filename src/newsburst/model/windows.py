"""Where windows begin and end."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

MONDAY = datetime(1970, 1, 5)  # noqa: DTZ001 - a time on any wall clock


def window_around(time: datetime, length: timedelta, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The window that holds a time. Windows follow the wall clock, so a day may have 23 or 25 hours."""
    time = time.astimezone(UTC)
    wall = time.astimezone(zone).replace(tzinfo=None)
    past_start = (wall - MONDAY) % length
    if length <= timedelta(hours=1):  # These repeat with the hour that the clock repeats.
        edges = [time - past_start, time - past_start + length]
    else:
        edges = [
            (wall - past_start + step * length).replace(tzinfo=zone).astimezone(UTC) for step in range(-1, 3)
        ]
    start, end = max(edge for edge in edges if edge <= time), min(edge for edge in edges if edge > time)
    return start.astimezone(zone), end.astimezone(zone)
