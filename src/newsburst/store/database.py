"""Opening the file, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from newsburst.model.errors import NewsburstError

# Each takes a database from one version to the next, and a new file runs them all.
MIGRATIONS = [Path(__file__).with_name("schema") / f"{version}.sql" for version in range(1, 7)]
SCHEMA_VERSION = len(MIGRATIONS)
_FIRST_WITH_STORY_POSTS, _FIRST_WITH_ABOUT = 3, 5
_APPLICATION_ID = int.from_bytes(b"NwsB")
_SECONDS_TO_WAIT_FOR_A_WRITER = 30
_OLDEST_SQLITE = (3, 35)
_MODULES = {"FTS5": "CREATE VIRTUAL TABLE words USING fts5 (word)", "JSON": "SELECT json(1)"}

# Room for the pages of a commit, so that none is written twice.
_FOR_WRITING = "PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000"


class StoreError(NewsburstError):
    """The file cannot be read or written, as on a full disk."""


def default_path() -> Path:
    folder = user_data_path("newsburst", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / "newsburst.db"


def _check_sqlite() -> None:
    found = f"This Python has SQLite {sqlite3.sqlite_version}"
    remedy = (
        "a database needs {}.{} or later with FTS5 and JSON. Use a Python from python.org or conda-forge."
    )
    remedy = remedy.format(*_OLDEST_SQLITE)
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(f"{found}; {remedy}")
    with closing(sqlite3.connect(":memory:")) as sql:
        for module, trial in _MODULES.items():
            try:
                sql.execute(trial)
            except sqlite3.OperationalError:
                raise StoreError(f"{found} without {module}; {remedy}") from None


class Store:
    """One connection, for one thread at a time. Any number may be open, but only one as `detector`."""

    def __init__(self, path: Path | str | None = None, *, detector: bool = False, create: bool = True):
        _check_sqlite()
        self.path = default_path() if path is None else Path(path).expanduser()
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder; name a database file.")
        if not (create or self.path.exists()):
            raise StoreError(f"There is no database at {self.path}; `detect --db` and `watch` make one.")
        if not self.path.parent.is_dir():
            raise StoreError(f"Cannot make {self.path}: its folder does not exist; create that first.")
        with ExitStack() as opened, self._explained():
            self.sql = sqlite3.connect(
                self.path.resolve(),
                _SECONDS_TO_WAIT_FOR_A_WRITER,
                isolation_level=None,
                check_same_thread=False,
            )
            opened.callback(self.sql.close)
            # Deleted posts must not linger in free pages.
            self.sql.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            if detector:
                self.sql.executescript(_FOR_WRITING)
            if self._version() < SCHEMA_VERSION:
                self._upgrade()
            if detector:
                opened.enter_context(self._only_detector())
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[sqlite3.Connection]:
        """All of the block or none of it, on one snapshot. An inner block joins the outer one."""
        if self.sql.in_transaction:
            yield self.sql
            return
        with self._explained(), self.sql:
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self.sql

    def revision(self) -> int:
        """Grows with each change to events or labels, so that a reader knows when to look again."""
        return int(self.sql.execute("SELECT number FROM revision").fetchone()[0])

    def mark_changed(self) -> None:
        self.sql.execute("UPDATE revision SET number = number + 1")

    def _is_blank(self) -> bool:
        # SQLite takes a file of one byte for an empty database, and would write over it.
        return (
            not self.sql.execute("SELECT 1 FROM sqlite_master").fetchall() and self.path.stat().st_size != 1
        )

    def _upgrade(self) -> None:
        # SQLite does not wait for its turn to change the journal, and `serve` may start along with `watch`.
        with self._lock("setup"):
            if (version := self._version()) < SCHEMA_VERSION:
                steps = "".join(step.read_text("utf-8") for step in MIGRATIONS[version:])
                self.sql.executescript(
                    f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {steps}"
                    f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION};"
                )
                if 0 < version < _FIRST_WITH_ABOUT:
                    from newsburst.store.index import rebuild_index

                    rebuild_index(self)
                if 0 < version < _FIRST_WITH_STORY_POSTS:
                    from newsburst.store.adopting import adopt_stories

                    adopt_stories(self)
                if version:
                    from newsburst.store.telling import retell

                    retell(self)
                self.sql.execute("COMMIT")
        Path(self._lock("setup").lock_file).unlink(missing_ok=True)

    def _version(self) -> int:
        if self._is_blank():
            return 0
        owner, version = self.sql.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != _APPLICATION_ID:
            raise self._foreign()
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"{self.path} was written by a newer newsburst (schema {version}; this one reads "
                f"{SCHEMA_VERSION}). Upgrade newsburst, or name another file."
            )
        return int(version)

    def _foreign(self) -> StoreError:
        return StoreError(f"{self.path} is not a newsburst database; name another file.")

    def _lock(self, purpose: str) -> FileLock:
        # The system frees the lock when its holder dies, so a crash leaves nothing to clear up.
        return FileLock(f"{self.path.resolve()}-{purpose}", thread_local=False)

    @contextmanager
    def _only_detector(self) -> Iterator[None]:
        try:
            held = self._lock("lock").acquire(blocking=False)
        except Timeout:
            raise StoreError(
                f"Another detector is writing to {self.path}; stop it, or name another file with --db."
            ) from None
        with held:
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # Our mistakes, not the user's.
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from None
            raise StoreError(f"Cannot use the database {self.path}: {error}.") from error
