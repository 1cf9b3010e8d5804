import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from newsburst.store.browsing import Search, facet_counts, list_stories
from newsburst.store.database import Store, StoreError
from newsburst.store.events import get_event, save_events
from newsburst.store.labels import read_labels, save_label
from newsburst.store.runs import Run
from newsburst.stories.step import combined
from tests.store.made import event, quake
from tests.stories.made import saver, step, step_around


def test_a_second_detector_is_refused_while_labels_can_be_saved(store):
    with pytest.raises(StoreError, match="Another detector"):
        Store(store.path, detector=True)
    with Store(store.path) as other:
        save_label(other, event("a"), True)
    assert [label.event_id for label in read_labels(store)] == ["a"]
    store.close()
    Store(store.path, detector=True).close()


def test_a_newer_schema_is_refused(store):
    store.sql.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer newsburst"):
        Store(store.path)


@pytest.mark.parametrize("content", [b"x", b"time,text\n", b"time,text\n" * 500, None])
def test_a_foreign_file_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "theirs"
    if content:
        path.write_bytes(content)
    else:
        with closing(sqlite3.connect(path)) as theirs:
            theirs.execute("CREATE TABLE events (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a newsburst database"):
        Store(path, detector=True)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_wrong_paths_are_explained(tmp_path):
    with pytest.raises(StoreError, match="is a folder"):
        Store(tmp_path)
    with pytest.raises(StoreError, match="folder does not exist"):
        Store(tmp_path / "missing" / "news.db")
    with pytest.raises(StoreError, match="no database"):
        Store(tmp_path / "typo.db", create=False)


def test_several_may_create_one_file_at_once(tmp_path):
    def revision(_):
        with Store(tmp_path / "news.db") as opened:
            return opened.revision()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(revision, range(6))) == [0] * 6


def test_a_full_disk_is_explained_and_undoes_the_whole_transaction(store):
    run = Run(store, "watch", [], {})
    store.sql.execute("PRAGMA max_page_count = 100")
    with pytest.raises(StoreError, match="disk is full"), store.transaction():
        save_events(store, run.id, [event("small")])
        save_events(store, run.id, [event("big", post_ids=["x" * 1_000_000])])
    assert get_event(store, "small") is None
    save_events(store, run.id, [event("small")])
    assert get_event(store, "small") == event("small")


def test_an_old_sqlite_is_named_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(StoreError, match=r"SQLite 3\.31\.1; a database needs 3\.35"):
        Store(tmp_path / "news.db")
    assert list(tmp_path.iterdir()) == []


def test_a_sqlite_without_full_text_search_is_named(tmp_path, monkeypatch):
    class Plain(sqlite3.Connection):
        def execute(self, statement):
            return super().execute(statement.replace("fts5", "absent"))

    monkeypatch.setattr(sqlite3, "connect", Plain)
    with pytest.raises(StoreError, match="without FTS5"):
        Store(tmp_path / "news.db")


def test_the_index_of_schema_4_is_rebuilt_by_the_frames_of_its_stories(store):
    saver(store)(combined([step_around([event("a", story_id="s")]), step([], [], {"s": quake(3)})]))
    store.sql.executescript(
        "DROP TABLE merges; DROP TABLE moves; ALTER TABLE stories DROP COLUMN about; "
        "ALTER TABLE events DROP COLUMN facets; INSERT INTO top (top) VALUES ('delete-all'); "
        "UPDATE events SET place = ''; PRAGMA user_version = 4"
    )
    with Store(store.path) as upgraded:
        assert [story.id for story, _ in list_stories(upgraded, Search("Peru"), 9)] == ["s"]
        assert facet_counts(upgraded) == {"type": {"EARTHQUAKE": 1}, "country": {"PE": 1}, "lang": {"en": 1}}
