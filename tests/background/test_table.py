import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsburst.background import file_table, redis_table
from newsburst.background.table import check_target, describe, open_table, write_table
from newsburst.model.errors import NewsburstError, UsageError
from tests.servers import PASSWORD, redis_server, silent_port

ANY_KEY = st.one_of(st.integers(0, 2**64 - 1), st.integers(0, 99), st.integers(2**64 - 99, 2**64 - 1))


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="module", params=["file", "redis"])
def location(request, tmp_path_factory):
    if request.param == "redis":
        return request.getfixturevalue("redis")
    return tmp_path_factory.mktemp("tables") / "table"


def hashes(keys):
    return np.array(list(keys), np.uint64)


def write(location, keys=(1, 2), kind="anchors"):
    write_table(location, kind, [(hashes(keys), np.arange(1, len(keys) + 1, dtype="u4")[:, None])], {})


@given(
    stored=st.sets(ANY_KEY, max_size=120),
    others=st.lists(ANY_KEY),
    dtype=st.sampled_from(["u4", "f4", "f8", "i8"]),
    columns=st.integers(1, 3),
)
def test_a_table_answers_like_a_dict(location, stored, others, dtype, columns):
    keys = hashes(sorted(stored))
    values = np.arange(1, len(keys) * columns + 1).reshape(-1, columns).astype(dtype)
    parts = [(keys[:5], values[:5]), (keys[5:], values[5:])]
    assert write_table(location, "anchors", parts, {"note": [1]}) == len(keys)
    table = pickle.loads(pickle.dumps(open_table(location, "anchors")))
    expected = dict(zip(keys.tolist(), values.tolist(), strict=True))
    asked = [*others, *stored, *others]
    found = table.lookup(hashes(asked))
    assert found.tolist() == [expected.get(key, [0] * columns) for key in asked]
    assert (found.dtype, found.shape, table.header.meta) == (dtype, (len(asked), columns), {"note": [1]})


def test_a_table_larger_than_one_request(location, monkeypatch):
    monkeypatch.setattr(file_table, "ROWS_PER_PART", 100)
    monkeypatch.setattr(redis_table, "BUCKETS_PER_REQUEST", 50)
    keys = np.unique(np.random.default_rng(0).integers(0, 2**64, 5000, np.uint64))
    write(location, keys)
    table = open_table(location, "anchors")
    assert table.lookup(keys[::-1])[:, 0].tolist() == list(range(5000, 0, -1))
    read_keys, values = map(np.concatenate, zip(*table.parts(), strict=True))
    assert (read_keys == keys).all() and values[:, 0].tolist() == list(range(1, 5001))


def test_a_failed_write_leaves_the_old_table(location):
    write(location)
    with pytest.raises(ValueError, match="ascending"):
        write(location, [5, 3])
    assert open_table(location, "anchors").lookup(hashes([2, 5])).tolist() == [[2], [0]]
    assert check_target(location, "anchors")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.replace(b'"format":1', b'"format":9'), "newer newsburst"),
        (lambda data: data.replace(b'"format":1', b'"format":0'), "older newsburst"),
        (
            lambda data: data.replace(b'"hashes":', b'"hashes":9')[:-9] + b"}" + longer(data),
            "newer newsburst",
        ),
        (lambda data: data[:-20], "damaged or cut off"),
        (lambda data: data[:20] + data[28:], "damaged"),
        (lambda data: data[:16], "damaged"),
        (lambda data: b"", "was not made by `newsburst anchors`"),
        (lambda data: b"time,text\n", "was not made by `newsburst anchors`"),
    ],
)
def test_other_versions_and_broken_files_are_refused(tmp_path, change, message):
    path = tmp_path / "table"
    write(path)
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(NewsburstError, match=message):
        open_table(path, "anchors")


def longer(data):
    return (int.from_bytes(data[-8:], "little") + 1).to_bytes(8, "little")


def test_the_other_kind_of_table_names_its_option(tmp_path):
    write(tmp_path / "table", kind="background")
    with pytest.raises(NewsburstError, match="give it to --background"):
        open_table(tmp_path / "table", "anchors")
    with pytest.raises(NewsburstError, match="name another file"):
        check_target(tmp_path / "table", "anchors")


def test_a_file_that_is_no_table_is_never_overwritten(tmp_path):
    (tmp_path / "posts.csv").write_text("time,text\n")
    with pytest.raises(NewsburstError, match="not a newsburst table"):
        check_target(tmp_path / "posts.csv", "anchors")
    assert not check_target(tmp_path / "new", "anchors")


def test_redis_keeps_tables_apart_by_name_and_leaves_no_draft(redis):
    write(f"{redis}#pt", [1])
    write(f"{redis}#en", [0, 1])
    assert [open_table(f"{redis}#{name}", "anchors").lookup(hashes([1])).item() for name in ("pt", "en")] == [
        1,
        2,
    ]
    client = redis_table.RedisLocation(redis, "anchors").client
    assert not client.keys("*draft*") and client.ttl("newsburst:anchors:pt") == -1
    with pytest.raises(NewsburstError, match="#hi holds no anchors"):
        open_table(f"{redis}#hi", "anchors")


def test_a_run_never_mixes_two_editions_in_redis(redis):
    write(redis)
    table = open_table(redis, "anchors")
    write(redis, range(100))
    for reader in (table, pickle.loads(pickle.dumps(table))):
        with pytest.raises(NewsburstError, match="replaced during this run"):
            reader.lookup(hashes([1]))


@pytest.mark.parametrize(
    "password", ["wrong-zzz", "zzz/zzz", "zzz#zzz", "zzz?zzz", "zzz@zzz", "zzz%2Fzzz", "[zzz"]
)
def test_messages_never_show_a_password(redis, password):
    for url in (
        redis.replace(PASSWORD, password),
        f"{redis.replace(f':{PASSWORD}@', '')}?password={password}",
    ):
        with pytest.raises(NewsburstError) as error:
            open_table(url, "anchors")
        assert "zzz" not in str(error.value) + describe(url)


def test_a_server_that_is_down_gets_one_line():
    with (
        silent_port() as port,
        pytest.raises(NewsburstError, match=f"Cannot use Redis at redis://127.0.0.1:{port}"),
    ):
        open_table(f"redis://:{PASSWORD}@127.0.0.1:{port}", "anchors")


def test_other_addresses_are_refused():
    with pytest.raises(UsageError, match="neither a file nor a redis"):
        open_table("ftp://127.0.0.1/anchors", "anchors")
