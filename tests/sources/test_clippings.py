import csv
import os
import shutil
from datetime import UTC, datetime

import polars as pl
import pytest

from newsburst import NewsburstError
from newsburst.sources.options import ReadOptions
from newsburst.sources.read import read_posts
from newsburst.sources.tally import Tally
from tests.sources.clippings import ARTICLES, write_articles

NOTES = {"a.txt": "A ferry ran aground.", "b.txt": "A bridge was closed."}
TABLE = "time,text\n2024-03-01,One post\n2024-03-02,Another post\n"


def posts(*inputs):
    return pl.concat(read_posts(inputs, ReadOptions(), Tally())).sort("id")


def test_a_folder_gives_a_row_for_each_incident_also_when_it_holds_the_last_result(newsburst, tmp_path):
    folder = write_articles(tmp_path / "articles")
    for name in ("first", "second"):
        outputs = [f"-o{folder / name}.{suffix}" for suffix in ("csv", "md", "html", "txt")]
        run = newsburst("detect", folder, "--by", "story", "--type", "any", *outputs)
        assert f"Read {len(ARTICLES)} posts." in run.err
    rows = list(csv.DictReader((folder / "second.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["dead"], row["n_posts"], row["single_source"]) for row in rows] == [
        ("12", "3", "false"),
        ("7", "2", "false"),
        ("3", "1", "true"),
    ]
    assert rows[0]["outlets"] == "herald.example; The Courier; wire.example"
    assert rows[0]["links"].split("; ")[:2] == [
        "https://www.herald.example/nepal/bus",
        str(folder / "bus-courier.txt"),
    ]


def test_an_article_has_its_time_and_loses_its_header(tmp_path):
    folder = write_articles(tmp_path / "in", {name: text for name, text in ARTICLES.items() if "bus" in name})
    read = posts(folder)
    assert read["time"].dt.strftime("%d %H:%M").to_list() == ["05 11:00", "05 09:30", "06 00:00"]
    assert not read["text"].str.contains("Source|Published|https|Home").any()
    zipped = posts(shutil.make_archive(str(tmp_path / "all"), "zip", folder))
    assert zipped.drop("link").equals(read.drop("link")) and posts(*folder.iterdir()).height == 3


@pytest.mark.parametrize(
    "headline",
    ["12 dead, 30 injured in May storm", "Blast: 3 dead, 4 hurt, 12 missing", "Floods kill 12 in March 2024"],
)
@pytest.mark.parametrize(
    "date",
    ["By Ana Silva | May 20, 2024", "20 de mayo de 2024", "Updated 00:00 GMT, 20 May 2024", "2024年5月20日"],
)
def test_a_headline_with_numbers_is_no_date(tmp_path, headline, date):
    write_articles(tmp_path, NOTES | {"a.txt": f"{headline}\n{date}\nMore follows."})
    assert posts(tmp_path).select("time", "text").row(0) == (
        datetime(2024, 5, 20, tzinfo=UTC),
        f"{headline}\n\nMore follows.",
    )


def test_without_a_date_the_time_of_saving_stands_in(tmp_path, caplog):
    write_articles(tmp_path, {"bbc/a.txt": NOTES["a.txt"], "cnn/2024/03/09/b.txt": NOTES["b.txt"]})
    os.utime(tmp_path / "bbc/a.txt", (0, 1_700_000_000))
    assert posts(tmp_path).select("author", "time").rows() == [
        ("bbc", datetime.fromtimestamp(1_700_000_000, UTC)),
        ("cnn", datetime(2024, 3, 9, tzinfo=UTC)),
    ]
    assert "1 article gives no date" in caplog.text


def test_notes_beside_a_table_are_no_posts(tmp_path, caplog):
    page = {"c.html": ARTICLES["bus-herald.html"]}
    write_articles(tmp_path, NOTES | page | {"posts.txt": f"An export\n\n{TABLE}"})
    assert posts(tmp_path).height == 3 and "Passed over 2 text or HTML files" in caplog.text


def test_one_note_is_no_input(tmp_path):
    write_articles(tmp_path, {"a.txt": NOTES["a.txt"], "README.txt": NOTES["b.txt"]})
    with pytest.raises(NewsburstError):
        posts(tmp_path)
