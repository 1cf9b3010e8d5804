import sqlite3
from contextlib import closing

import pytest

from newsburst import UsageError, detect
from newsburst.detection.context import Verdicts
from newsburst.evaluation.generator import Stream
from newsburst.pipeline.api import plan
from tests.pipeline.desk import DESK

pytestmark = pytest.mark.usefixtures("saving_each_window")


def without(word):
    def stage(context, judged):
        has_word = context.window.posts["text"].str.contains(word).to_numpy()
        for candidate in range(len(judged.candidates)):
            if has_word[judged.candidates.posts.row(candidate)].any():
                judged.verdicts.reasons[candidate] = word
        return judged

    return stage


def kept(events):
    return {id for event in events if event.kept for id in event.post_ids}


def test_a_stage_rejects_with_its_own_reason():
    events = detect(DESK, stage=without("tram"), all=True)
    assert kept(detect(DESK)) - kept(events) == {"tram1", "tram2"}
    assert [list(event.post_ids) for event in events if event.why.rejected == "tram"] == [["tram1", "tram2"]]


def test_a_stage_keeps_what_the_preset_would_not():
    def everything(context, judged):
        return judged._replace(verdicts=Verdicts(judged.verdicts.scores, [None] * len(judged.candidates)))

    assert "chess" in kept(detect(DESK, stage=everything)) - kept(detect(DESK))


def test_a_stage_follows_a_papers_preset_too():
    posts = Stream(days=5, posts_per_day=500).posts()
    assert kept(detect(posts, preset="twevent"))
    assert not kept(detect(posts, preset="twevent", stage=without(".")))


def test_a_rerun_with_another_stage_replaces_the_stored_events(tmp_path):
    def stored(stage):
        detect(DESK, db=tmp_path / "db", stage=stage)
        with closing(sqlite3.connect(tmp_path / "db")) as sql:
            [(bodies,)] = sql.execute("SELECT group_concat(body) FROM events WHERE kept")
        return [word for word in ("tram", "Nepal") if word in bodies]

    stages = [None, without("tram"), without("Nepal"), None]
    assert list(map(stored, stages)) == [["tram", "Nepal"], ["Nepal"], ["tram"], ["tram", "Nepal"]]


def test_a_run_with_a_stage_is_never_resumed(tmp_path):
    DESK.write_parquet(posts := tmp_path / "posts.parquet")
    job = plan(posts, db=tmp_path / "db", stage=without("Arequipa"))
    with closing(job._stored(job.db)) as windows:
        next(windows)
    assert "quake1" in kept(detect(posts, db=tmp_path / "db", stage=without("tram")))


@pytest.mark.parametrize(
    ("stage", "message"),
    [
        ("mine.py", "is no stage"),
        (lambda context, judged: None, "gave NoneType"),
        (
            lambda context, judged: judged._replace(verdicts=Verdicts(judged.verdicts.scores, [])),
            "one reason",
        ),
    ],
)
def test_a_wrong_stage_is_explained(stage, message):
    with pytest.raises(UsageError, match=message):
        detect(DESK, stage=stage)
