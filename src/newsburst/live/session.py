"""From the options of `watch` to a loop that is ready to run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any

from newsburst.background.rolling import ENOUGH_PAST
from newsburst.live.options import Plan
from newsburst.live.replay import Replay
from newsburst.live.targets import choose_target
from newsburst.live.watch import Watch
from newsburst.model.errors import NewsburstError, UsageError
from newsburst.model.settings import parse_duration
from newsburst.sources.live.choice import CHOICES, choose_sources, is_feed, is_file, with_listed_feeds
from newsburst.sources.options import ReadOptions
from newsburst.store.database import Store


@contextmanager
def open_watch(
    sources: Sequence[str],
    db: Path | None = None,
    notify: Sequence[str] | None = None,
    window: str | None = None,
    poll: str = "2m",
    restart: bool = False,
    include_private: bool = False,
    **options: Any,
) -> Iterator[Watch]:
    """Every option is checked before the database is touched."""
    sources = with_listed_feeds(sources, ReadOptions(encoding=options.get("encoding")).encoding)
    only_feeds = all(map(is_feed, sources))
    planned = Plan.of(
        window=window or ("6h" if only_feeds else "30m"), include_private=include_private, **options
    )
    settings = planned.settings
    if only_feeds:
        # A feed's old items fill the page, but are no news.
        planned.rule.since = datetime.now(UTC) - settings.window / 6
    if not (every := parse_duration(poll)):
        raise UsageError("--poll 0 would flood the feeds; give a length such as 2m.")
    past = settings.window * (1 if settings.background else ENOUGH_PAST + 1.25)
    chosen = choose_sources([one for one in sources if not is_file(one)], planned.reading, past, every)
    if files := list(dict.fromkeys(filter(is_file, sources))):
        for missing in (file for file in files if not Path(file).exists()):
            # Without its query, in case it is an address that lacks its https://.
            raise NewsburstError(f"{missing.partition('?')[0]}: no such file or folder; {CHOICES}.")
        digest = _digest(settings.window, options)
        chosen.insert(0, Replay(files, planned.reading, digest, settings.window, is_alone=not chosen))
    targets = [choose_target(url, number) for number, url in enumerate(dict.fromkeys(notify or ()), 1)]
    with Store(db, detector=True) as store:
        yield Watch(store, chosen, planned, targets, restart)


def _digest(*options: object) -> str:
    return blake2b(repr(options).encode(), digest_size=2).hexdigest()
