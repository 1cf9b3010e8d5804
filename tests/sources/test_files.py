import gzip
import json
from contextlib import suppress

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.errors import NewsburstError, UsageError
from newsburst.sources import limits
from newsburst.sources.formats.outline import objects_at
from newsburst.sources.opening import read_text
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally

T = "2024-03-01 10:00"
LINE = json.dumps({"time": T, "text": "one"}) + "\n"
FEED = "{}<rss><channel><item><pubDate>" + T + "</pubDate><title>{}</title></item></channel></rss>"
WORDS = st.text('a"\\{}[],\n', max_size=5)
VALUES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2)
)


def test_a_folder_may_hold_other_files(read, tmp_path, caplog):
    (tmp_path / "march").mkdir()
    (tmp_path / "march" / "a[1].jsonl").write_text(LINE)
    (tmp_path / "b.csv").write_text(f"time,text\n{T},two\n")
    (tmp_path / "notes.txt").write_text("Collected in March.")
    (tmp_path / ".draft.jsonl").write_text(LINE)
    assert read(tmp_path).texts == ["two", "one"]
    assert "notes.txt" in caplog.text
    assert read(tmp_path, text_column="text").texts == ["two", "one"]


def test_a_folder_hides_no_fault(read, tmp_path):
    with pytest.raises(NewsburstError, match="no file of posts"):
        read(tmp_path)
    (tmp_path / "a.jsonl").write_text(LINE)
    (tmp_path / "b.csv").write_text("time,text\n01/02/2024,two\n")
    with pytest.raises(NewsburstError, match=r"b\.csv.*--date-order"):
        read(tmp_path)


def test_an_archives_private_messages_are_not_read(read):
    message = {"messageCreate": {"text": "Psst", "createdAt": T}}
    with pytest.raises(NewsburstError, match="no public tweets"):
        read(
            "window.YTD.direct_messages.part0 = " + json.dumps([{"dmConversation": {"messages": [message]}}])
        )


@pytest.mark.parametrize("source", [3, {"time": [T]}, ["-", 3]])
def test_other_objects_are_refused(read, source):
    with pytest.raises(UsageError, match="Cannot read posts"):
        read(source)


@pytest.mark.parametrize("option", [{"tz": "Mars"}, {"tz": "../x"}, {"encoding": "hex"}, {"date_order": "x"}])
def test_wrong_options_are_refused(option):
    with pytest.raises(UsageError, match="Unknown"):
        ReadOptions(**option)


def test_broken_lines_lose_only_themselves(read):
    result = read('xt": "cut"}\n' + LINE * 3 + '{"time": "20\n[1]\n' + LINE + '{"time')
    assert result.texts == ["one"] * 4
    assert result.tally.skipped == {"with broken JSON": 3, "not a post": 1}


def test_json_is_utf8_unless_told_otherwise(read):
    line = LINE.replace("one", "São")
    result = read(line.encode() * 2 + line.encode("cp1252"))
    assert (result.texts, result.tally.skipped) == (["São"] * 2, {"not in UTF-8 (see --encoding)": 1})
    assert read(line.encode("cp1252"), encoding="cp1252").texts == ["São"]


def test_json_as_other_programs_write_it(read):
    result = read(LINE * 2 + f'{{"time": "{T}", "text": "half \\ud83d", "score": NaN}}\n')
    assert result.texts[2] == "half ?"
    assert read(f"// Saved in March\n[{LINE}]").texts == ["one"]


def test_a_cut_off_array_keeps_its_whole_records(read):
    result = read(f"[{LINE},{LINE},{LINE[:20]}")
    assert (result.texts, result.tally.skipped) == (["one", "one"], {"cut off": 1})


def test_a_cut_off_gzip_file_is_read_with_a_warning(read, caplog):
    assert read(gzip.compress(LINE.encode() * 5)[:-6]).texts == ["one"] * 5
    assert "cut off" in caplog.text


def test_zstandard_with_reddits_window(read):
    parameters = zstandard.ZstdCompressionParameters(window_log=31)
    packer = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    assert read(packer.compress(LINE.encode()) + packer.flush()).texts == ["one"]


def test_read_text(tmp_path):
    (tmp_path / "a").write_bytes(gzip.compress("São Paulo\r\n".encode("utf-16")))
    assert read_text(tmp_path / "a") == "São Paulo\r\n"


@given(st.lists(st.dictionaries(WORDS, VALUES, max_size=2), max_size=4), st.integers(1, 20))
def test_outline_finds_the_objects_wherever_blocks_end(records, size):
    data, tally = json.dumps({'a"{': "[", "items": records}).encode(), Tally()
    blocks = [data[at : at + size] for at in range(0, len(data), size)]
    assert [json.loads(raw) for batch in objects_at(2, blocks, tally) for raw in batch] == records
    assert not tally.skipped


@given(st.sampled_from([LINE * 3, f"[{LINE}]", f'time,text\n{T},"one"\n', FEED.format("", "one")]), st.data())
def test_damage_gives_posts_or_a_message(read, good, data):
    start = data.draw(st.integers(0, len(good)))
    damage = data.draw(st.binary(max_size=3) | WORDS.map(str.encode))
    with suppress(NewsburstError):
        posts = read(good[:start].encode() + damage + good[start + len(damage) :].encode()).posts
        assert posts.select("id", "time", "text").null_count().row(0) == (0, 0, 0)


@pytest.mark.parametrize(
    "start", [LINE * 2 + '{"text": "', f'[{LINE}, {{"text": "', f"time,text\n{T},", "", "<rss>"]
)
def test_a_line_past_the_limit_is_refused(read, small_blocks, monkeypatch, start):
    monkeypatch.setattr(limits, "RECORD_BYTES", 10_000)
    with pytest.raises(NewsburstError, match="longer than the limit"):
        read(start + "x" * 50_000)


def test_a_post_past_the_limit_is_skipped(read):
    result = read([{"time": T, "text": "x" * size} for size in (limits.POST_BYTES, limits.POST_BYTES + 1)])
    assert (len(result.posts), result.tally.skipped) == (1, {"with over 1 MiB of text": 1})


def nested(depth):
    record = f'{{"time": "{T}", "text": "one", "a": {"[" * depth}{"]" * depth}}}\n'
    return [LINE * 2 + record, f"[{record}]", FEED.format("", "<b>" * depth + "one" + "</b>" * depth)]


@pytest.mark.parametrize("kind", range(3))
def test_nesting_has_a_limit(read, kind):
    assert read(nested(limits.NESTING - 10)[kind]).texts[-1] == "one"
    with pytest.raises(NewsburstError, match="nested deeper"):
        read(nested(100_000)[kind])


def test_xml_entities_are_never_expanded(read, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doubling = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(40))
    doctype = (
        f'<!DOCTYPE rss [<!ENTITY e0 "ha">{doubling}<!ENTITY f SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    )
    assert read(FEED.format(doctype, "one &f; &e40;")).texts == ["one &f; &e40;"]


def test_a_cut_off_zstandard_file_is_read_with_a_warning(read, caplog):
    packed = zstandard.compress("".join(LINE.replace("one", str(n)) for n in range(20_000)).encode())
    assert len(read(packed).posts) == 20_000 and not caplog.text
    assert 0 < len(read(packed[: len(packed) // 2]).posts) < 20_000
    assert "export is cut off" in caplog.text


def test_a_file_that_loses_many_rows_is_named(read, tmp_path, caplog):
    (tmp_path / "good.jsonl").write_text(LINE * 1000 + "{\n" * 3)
    (tmp_path / "poor.csv").write_text(f"time,text\n{T},one\n" + "soon,two\n" * 3)
    read(tmp_path)
    notices = [message for message in caplog.messages if " lost " in message]
    assert notices == [f"{tmp_path / 'poor.csv'} lost 3 of its 4 rows: 3 with an unreadable time."]
