import json
from datetime import UTC, datetime
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pytest

import newsburst as library
from training.tagger.sentences import checks, parse

QUAKE = "An earthquake struck Izmir on Friday, and 12 people were killed."
FRENCH = "Un séisme a frappé la ville dans la nuit et les secours sont arrivés sur place avec des chiens."


def table(folder, *rows):
    path = folder / "rows.jsonl"
    path.write_text("".join(json.dumps({"id": id_, "text": text}) + "\n" for id_, text in rows))
    return path


def test_a_frame_from_python():
    [frame] = library.extract(QUAKE, time=datetime(2020, 10, 31, 9, tzinfo=UTC))
    assert (frame.class_, frame.type) == ("NATURAL_DISASTER", "EARTHQUAKE")
    assert (frame.place.country, frame.time.iso, frame.casualties.dead) == ("TR", "2020-10-30", 12)
    assert library.extract([QUAKE, "Good morning to all of you"]) == [library.extract(QUAKE), []]
    assert library.extract("") == library.extract("12 ... !") == []


@pytest.mark.parametrize("kind", [pd.Series, pl.Series, tuple, iter])
def test_any_column_of_texts_gives_a_list_for_each(kind):
    assert library.extract(kind([None, QUAKE, "", "Hello"])) == [[], library.extract(QUAKE), [], []]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
def test_each_row_of_a_frame_has_its_own_time(kind):
    days = ["31/10/2020 09:00", None, "07/11/2020 09:00", None]
    found = library.extract(kind({"body": [QUAKE, None, QUAKE, QUAKE], "published": days}))
    assert [[frame.time.iso for frame in row] for row in found] == [
        ["2020-10-30"],
        [],
        ["2020-11-06"],
        [None],
    ]
    assert library.extract(kind({"story": [" ", None]}), text_column="story") == [[], []]


@pytest.mark.parametrize("given", [7, [7], b"fire", {"text": QUAKE}, None])
def test_what_is_no_text_is_refused(given):
    with pytest.raises(library.UsageError, match="Cannot extract from"):
        library.extract(given)


def test_pages_give_their_own_story_and_date(newsburst):
    pages = Path(__file__).with_name("pages")
    also_read, dated, sidebar = map(json.loads, newsburst("extract", pages).out.splitlines())
    assert (dated["title"], dated["frames"][0]["time"]["iso"]) == ("Quake hits Izmir", "2024-03-08")
    assert [(page["frames"], page["time"]) for page in (also_read, sidebar)] == [([], None)] * 2
    assert "Nepal" not in newsburst("extract", pages, "--format", "text").out


@pytest.fixture
def news(tmp_path):
    rows = {"id": ["a", "b"], "title": ["=Izmir", "Library opens"], "text": [QUAKE, "It has many books."]}
    rows |= {"url": ["https://daily.example/a", "https://daily.example/b"], "date": ["2020-10-31 09:00"] * 2}
    pl.DataFrame(rows).write_csv(tmp_path / "news.csv")
    return tmp_path / "news.csv"


@pytest.mark.parametrize(
    ("name", "read", "title"),
    [
        ("out.csv", pl.read_csv, "'=Izmir"),
        ("out.TSV", lambda path: pl.read_csv(path, separator="\t"), "'=Izmir"),
        ("out.parquet", pl.read_parquet, "=Izmir"),
    ],
)
def test_a_table_has_a_row_for_each_frame_or_calm_article(newsburst, news, name, read, title):
    assert newsburst("extract", news, "-o", news.with_name(name)).code == 0
    assert read(news.with_name(name)).select("id", "title", "link", "type", "dead").rows() == [
        ("a", title, "https://daily.example/a", "EARTHQUAKE", 12),
        ("b", "Library opens", "https://daily.example/b", None, None),
    ]


@pytest.mark.parametrize("ending", ["csv", "json", "jsonl", "geojson", "txt"])
def test_every_format_keeps_title_link_and_time(newsburst, news, ending):
    newsburst("extract", news, "-o", out := news.with_name(f"out.{ending}"))
    written = out.read_text("utf-8")
    assert all(part in written for part in ("=Izmir", "https://daily.example/a", "2020-10-31T09:00:00"))


def test_an_unknown_ending_is_refused_before_any_reading(newsburst, tmp_path):
    result = newsburst("extract", tmp_path / "absent.csv", "-o", tmp_path / "out.docx")
    assert (result.code, ".geojson" in result.err) == (2, True)


def test_each_row_gets_its_own_language(newsburst, tmp_path):
    floods = {lang: dict(checks(lang))["FLOODS"] for lang in ("en", "hi", "bn", "mr", "ta")}
    rows = table(tmp_path, *floods.items(), ("fr", FRENCH))
    lines = map(json.loads, newsburst("extract", rows).out.splitlines())
    assert [(line["id"], line["lang"], line["frames"][0]["type"]) for line in lines] == [
        *((lang, lang, "FLOODS") for lang in floods),
        ("fr", "fr", "EARTHQUAKE"),
    ]
    result = newsburst("extract", rows, "--format", "ednil1")
    assert (result.code, "Skipped 1 article(s) in fr" in result.err) == (0, True)


@pytest.mark.parametrize("text", ["Tsunami in Japan", "Train derails, 5 dead", "नेपाल में भूकंप", "অসমে বন্যা"])
def test_a_few_words_are_enough_to_choose_a_language(text):
    assert len(library.extract(text)) == 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        (("--model", "svc"), FRENCH, 1, "seems to be in 'fr'"),
        (("--model", "svc"), "Terremoto en Chile deja cinco muertos", 1, "seems to be in 'es'"),
        (("--model", "svc", "--lang", "fr"), QUAKE, 2, "no model for the language 'fr'"),
        (("--model", "best"), QUAKE, 2, "Unknown model 'best'"),
        (("--model", __file__), QUAKE, 1, "is not a tagger"),
        ((), "", 1, "empty"),
    ],
)
def test_mistakes_get_a_message_and_write_nothing(newsburst, tmp_path, arguments, stdin, code, message):
    result = newsburst("extract", "-", "-o", tmp_path / "out.jsonl", *arguments, stdin=stdin.encode())
    assert result.code == code
    assert message in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("ednil1",), [("NATURAL_DISASTER", None, "earthquake")]),
        (("ednil1", "--model", "svc"), [("NATURAL_DISASTER", None, "earthquake")]),
        (
            ("ednil2",),
            [
                ("NATURAL_DISASTER", "EARTHQUAKE", "earthquake"),
                ("PLACE", None, "Izmir"),
                ("TIME", None, "Friday,"),
                ("CASUALTIES", None, "12 people were killed."),
            ],
        ),
    ],
)
def test_ednil_formats(newsburst, tmp_path, options, expected):
    (tmp_path / "izmir.txt").write_text(QUAKE)
    assert (
        newsburst("extract", tmp_path / "izmir.txt", "-o", tmp_path / "out", "--format", *options).code == 0
    )
    document = ElementTree.parse(tmp_path / "out" / "izmir.xml").getroot()
    assert [(e.tag, e.get("TYPE"), e.text) for e in document] == [("DOCID", None, "izmir"), *expected]


def test_any_id_gets_its_own_file_inside_the_folder(newsburst, tmp_path):
    ids = ["../up", "a", "A", "a~2", "<&\x01>", "é" * 300]
    newsburst(
        "extract",
        table(tmp_path, *((id_, QUAKE) for id_ in ids)),
        "--format",
        "ednil1",
        "-o",
        tmp_path / "out",
    )
    written = [ElementTree.parse(path).findtext("DOCID") for path in (tmp_path / "out").iterdir()]
    assert sorted(written) == sorted(id_.replace("\x01", " ") for id_ in ids)


@pytest.mark.parametrize("name", ["", "a.xml"])
def test_answers_never_replace_the_input(newsburst, tmp_path, name):
    (tmp_path / "a.xml").write_text(xml := f"<DOCUMENT><P>{QUAKE}</P></DOCUMENT>")
    assert newsburst("extract", tmp_path / name, "--format", "ednil2", "-o", tmp_path).code == 2
    assert (tmp_path / "a.xml").read_text() == xml


def test_highlighting_keeps_text_as_text(newsburst):
    out = newsburst("extract", "-", "--format", "text", stdin=f"{QUAKE}\n\n[bold]\x1b[2J".encode()).out
    assert "An [earthquake](earthquake) struck [Izmir](place)" in out
    assert "12 dead" in out
    assert "[bold] [2J" in out


@pytest.fixture
def spanish(tmp_path):
    path = tmp_path / "labelled.jsonl"
    marked = [
        f"Un [{word}]({subtype}) afectó a [{town}](PLACE) el [{day}](TIME) según las autoridades."
        for word, subtype in [("terremoto", "EARTHQUAKE"), ("incendio", "FIRE")]
        for town in ("Lima", "Quito", "Cali", "Salta", "Oruro")
        for day in ("lunes", "martes", "jueves", "viernes", "sábado", "domingo")
    ]
    fields = ("start", "end", "label", "type")
    rows = [
        {"text": a.text, "spans": [{name: getattr(span, name) for name in fields} for span in a.spans]}
        for a in map(parse, marked)
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_training_a_new_language(newsburst, tmp_path, spanish):
    model, again = tmp_path / "es.model", tmp_path / "again"
    assert newsburst("train", "tagger", spanish, "-o", model).code == 0
    [frame] = library.extract("Un incendio afectó a Rosario el lunes según las autoridades.", model=model)
    assert (frame.type, [span.text for span in frame.spans]) == ("FIRE", ["incendio", "Rosario", "lunes"])
    assert json.loads(newsburst("evaluate", "frames", spanish, "--model", model).out)["task2"]["f1"] == 1

    spanish.write_text("".join(reversed(spanish.read_text().splitlines(keepends=True))))
    newsburst("train", "tagger", spanish, "-o", again)
    with np.load(model) as first, np.load(again) as second:
        assert all(np.array_equal(first[name], second[name]) for name in first)
        np.savez(tmp_path / "newer.npz", **{**first, "tagger_version": 99})
    assert "upgrade newsburst" in newsburst("extract", spanish, "--model", tmp_path / "newer.npz").err


def test_labels_without_a_subtype_are_refused(newsburst, tmp_path, spanish):
    spanish.write_text(spanish.read_text().replace("EARTHQUAKE", "SISMO").replace("FIRE", "FUEGO"))
    result = newsburst("train", "tagger", spanish, "-o", tmp_path / "model")
    assert result.code == 1
    assert "such as FLOODS" in result.err
