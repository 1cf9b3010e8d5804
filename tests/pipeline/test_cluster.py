import bz2
import json
import operator
import os

import pytest

from newsburst.background.table import open_table, write_table
from newsburst.evaluation.generator import Stream
from newsburst.model.errors import NewsburstError
from newsburst.pipeline.api import detect, plan
from newsburst.pipeline.workers import open_workers
from tests.pipeline.desk import DESK
from tests.servers import dask_cluster, redis_server, silent_port
from tests.sources.wikipedia.dumps import dump, many_pages


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    path = tmp_path_factory.mktemp("posts") / "posts.parquet"
    Stream(days=6, posts_per_day=1000).posts().write_parquet(path)
    return path


def test_tables_and_events_equal_the_local_ones(newsburst, cluster, posts, tmp_path):
    (tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(dump(many_pages(600)), 1))

    def run(anchors, past, *where):
        tables = ["--anchors", anchors, "--background", past]
        results = [
            newsburst("anchors", tmp_path / "dump.xml.bz2", "-o", anchors, *where),
            newsburst("background", posts, "--until", "2025-03-13", "-o", past, *tables[:2], *where),
            newsburst("detect", posts, "--all", *where),
            newsburst("detect", posts, "--all", "--preset", "duarte", *tables, *where),
        ]
        assert [result.code for result in results] == [0] * 4 and results[2].out and results[3].out
        return [result.out for result in results]

    local = run(tmp_path / "anchors", tmp_path / "past")
    assert run(tmp_path / "anchors2", tmp_path / "past2", "--cluster", cluster.address) == local
    for name in ("anchors", "past"):
        assert (tmp_path / name).read_bytes() == (tmp_path / f"{name}2").read_bytes()
    with redis_server(tmp_path) as url:
        assert run(url, url, "--cluster", cluster.address) == local


def test_frames_equal_the_local_ones(newsburst, cluster, tmp_path):
    text = "At least {} people were killed when a powerful earthquake struck Nepal on Monday, officials said."
    rows = ({"id": str(dead), "text": text.format(dead)} for dead in range(2, 40))
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    local = newsburst("extract", tmp_path / "news.jsonl")
    assert "EARTHQUAKE" in local.out
    assert newsburst("extract", tmp_path / "news.jsonl", "--cluster", cluster.address).out == local.out


def test_a_stage_reaches_workers_that_cannot_import_it(cluster):
    def stage(context, judged):
        judged.verdicts.reasons[0] = "the first"
        return judged

    local = list(detect(DESK, stage=stage, all=True))
    assert "the first" in {event.why.rejected for event in local}
    assert list(detect(DESK, stage=stage, all=True, cluster=cluster.address)) == local


def test_a_table_that_a_worker_lacks_is_named(cluster, tmp_path):
    write_table(tmp_path / "table", "anchors", [], {})
    table = open_table(tmp_path / "table", "anchors")
    (tmp_path / "table").unlink()
    with open_workers(cluster.address) as workers, pytest.raises(NewsburstError, match=r"On a worker.*table"):
        list(workers.map(max, [1], table))


def test_tasks_run_in_the_workers_and_errors_come_back(cluster):
    with open_workers(cluster.address) as workers:
        processes = set(workers.map(operator.call, [os.getpid] * 40))
        assert processes and processes <= {worker.pid for worker in cluster.workers}
        with pytest.raises(ValueError, match="invalid literal"):
            list(workers.map(int, ["x"]))


def test_a_wrong_address_gets_one_line(newsburst, posts):
    assert newsburst("detect", posts, "--cluster", "scheduler").code == 2
    with silent_port() as port:
        result = newsburst("detect", posts, "--cluster", f"tcp://127.0.0.1:{port}")
    assert (
        result.code == 1 and result.err.startswith("Error: No Dask scheduler") and result.err.count("\n") == 1
    )


def test_a_killed_worker_changes_nothing_and_none_left_is_an_error(posts, tmp_path, monkeypatch):
    expected = list(plan(posts, window="3h").windows())
    with dask_cluster(tmp_path) as cluster:
        found = []
        for events in plan(posts, window="3h", cluster=cluster.address).windows():
            found.append(events)
            if len(found) == 5:
                cluster.workers[0].kill()
        assert found == expected and any(found[5:]) and len(cluster.client.nthreads()) == 1

        monkeypatch.setattr("newsburst.pipeline.cluster.CONNECT_SECONDS", 1)
        monkeypatch.setattr("newsburst.pipeline.cluster.SECONDS_WITHOUT_WORKERS", 0)
        with pytest.raises(NewsburstError, match="has no workers"):
            for _ in plan(posts, window="3h", cluster=cluster.address).windows():
                cluster.workers[1].kill()
