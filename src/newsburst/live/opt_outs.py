"""Asking whose posts may be shown, until there is an answer."""

import logging
from collections.abc import Sequence
from threading import Event

from newsburst.live.source_thread import waits
from newsburst.model.errors import NewsburstError
from newsburst.sources.live.source import OutageError, Source, WithOptOuts

log = logging.getLogger("newsburst")


def hidden_among(sources: Sequence[Source], stop: Event, authors: set[str]) -> set[str]:
    """To guess would either show what must not be shown, or lose an alert; so it waits."""
    hidden = set[str]()
    for source in (one for one in sources if isinstance(one, WithOptOuts)):
        for pause in waits():
            try:
                hidden |= source.hidden_among(authors)
                break
            except OutageError as outage:
                said = f"Cannot ask which authors of {source.name} have opted out: {outage}"
                if stop.is_set():
                    raise NewsburstError(f"{said}. The next run takes up from the last commit.") from None
                wait = max(pause, outage.wait)
                log.warning("%s. Alerts wait; trying again in %.0f s.", said, max(wait, 1))
                stop.wait(wait)
    return hidden
