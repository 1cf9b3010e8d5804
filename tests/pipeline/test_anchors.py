import bz2
import gzip
import lzma

import pytest
import zstandard

from newsburst.background import sums
from newsburst.background.anchors import open_anchors
from newsburst.pipeline.anchors import build_anchors
from newsburst.sources.wikipedia import dump as reader
from newsburst.text.tokens import hash_phrases
from tests.sources.wikipedia.dumps import articles, dump, many_pages, page

PAGES = many_pages(300)
WHOLE = dump(PAGES)
COMPRESSORS = {
    "plain": bytes,
    "bz2": lambda xml: bz2.compress(xml, 1),
    "multistream": lambda xml: b"".join(
        bz2.compress(xml[at : at + 20_011]) for at in range(0, len(xml), 20_011)
    ),
    "gz": lambda xml: gzip.compress(xml, 1),
    "xz": lambda xml: lzma.compress(xml, preset=0),
    "zst": zstandard.compress,
}


@pytest.fixture
def run(newsburst, tmp_path):
    def run(*contents, options=()):
        paths = [tmp_path / f"shard{number}.xml" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        result = newsburst("anchors", *paths, "-o", tmp_path / "anchors", *options)
        if result.code == 0:
            result.table = (tmp_path / "anchors").read_bytes()
            result.q = lambda *phrases: open_anchors(tmp_path / "anchors").q(hash_phrases(phrases)).tolist()
        return result

    return run


def test_q_is_the_share_of_articles_with_the_phrase_that_link_it(run):
    result = run(
        articles(
            "[[São Paulo]] is large. [[São Paulo]] again, and São Paulo. A [[river]].",
            "They left SAO PAULO by the river.",
            "Both são [[Paulo]] and [[Rio de Janeiro|Rio]] have a river.",
            "In São, Paulo met the [[President of the Republic]] in Rio de Janeiro, by a river.",
        )
    )
    assert result.q("sao paulo", "river", "paulo", "rio de janeiro") == [1 / 3, 1 / 4, 1 / 4, 1 / 2]
    assert result.q("rio", "large", "president of the republic", "president of the") == [0, 0, 0, 0]
    assert result.out == "" and "Read 4 articles." in result.err and "Wrote 4 anchors" in result.err


def test_only_articles_count(run):
    pages = [
        page(1, "{{ver desambiguação}} [[Tejo]]"),
        page(2, "O Tejo.", extra='<redirect title="Rio Tejo" />'),
        page(3, "#REDIRECIONAMENTO [[Douro]] Tejo"),
        page(4, "{{Desambiguação|x}} Tejo [[Douro]]"),
        page(5, "Tejo __DISAMBIG__"),
        page(6, "Tejo {{ lista_de_nomes }}"),
        page(7, "Tejo [[Douro]]", ns=14),
        page(8, ""),
        page(9, "O Tejo. <!-- {{desambiguação}} -->"),
        page(10, "Mondego").replace(
            "<revision>", "<revision><text>[[Douro]] Tejo</text></revision><revision>"
        ),
    ]
    result = run(dump(pages, "pt"), options=["--disambiguation", "Lista de nomes"])
    assert result.q("tejo", "douro") == [0.5, 0]
    assert "Read 3 articles; left out disambiguation pages: 3, redirects: 2" in result.err


@pytest.mark.parametrize("layout", COMPRESSORS)
def test_every_layout_gives_the_same_table(run, layout, monkeypatch):
    expected = run(WHOLE).table
    monkeypatch.setattr(reader, "PIECE_BYTES", 50_003)
    monkeypatch.setattr(reader, "BLOCKS_PER_PIECE", 1)
    monkeypatch.setattr(sums, "BYTES_IN_MEMORY", 36_000)
    assert run(COMPRESSORS[layout](WHOLE)).table == expected


def test_a_piece_may_end_inside_a_tag(run, monkeypatch):
    xml = articles("[[a]] b", "a [[b]]", "b")
    expected = run(xml).table
    end = xml.index(b"</page>")
    for size in range(end, end + len("</page>\n  <page>") + 1):
        monkeypatch.setattr(reader, "PIECE_BYTES", size)
        assert run(xml).table == expected


def test_shards_folders_and_pipes_give_the_same_table(run, newsburst, tmp_path):
    expected = run(WHOLE).table
    shards = dump(PAGES[100:]), dump(PAGES[:100])
    assert (
        run(b"".join(shards)).table == run(b"\xef\xbb\xbf" + WHOLE.replace(b"\n", b"\r\n")).table == expected
    )
    assert run(*shards).table == expected
    (tmp_path / "SHA256SUMS").write_text("00  shard0.xml\n")
    for inputs in ([tmp_path, tmp_path / "shard0.xml"], ["-"]):
        assert newsburst("anchors", *inputs, "-o", tmp_path / "again", stdin=bz2.compress(WHOLE)).code == 0
        assert (tmp_path / "again").read_bytes() == expected


def test_a_shard_given_twice_is_refused_but_another_wiki_is_not(run):
    assert "repeats articles" in run(WHOLE, dump(PAGES[:3])).err
    assert run(articles("[[Goa]]"), articles("Goa", lang="pt")).q("goa") == [0.5]


@pytest.mark.parametrize("layout", COMPRESSORS)
def test_a_cut_off_dump_is_an_error_that_says_where(run, layout, tmp_path):
    inside = run(COMPRESSORS[layout](WHOLE[: WHOLE.index(b"Page 201<") + 200]))
    assert inside.code == 1 and "shard0.xml is cut off" in inside.err and "“Page 201”" in inside.err
    packed = COMPRESSORS[layout](WHOLE)
    size = len(packed) * 3 // 4
    download = run(packed[:size])
    assert download.code == 1 and f"cut off after {size:,} bytes, at the page “Page " in download.err
    assert not (tmp_path / "anchors").exists()


@pytest.mark.parametrize("layout", ["plain", "bz2", "gz", "xz"])
def test_a_damaged_dump_is_an_error(run, layout):
    packed = bytearray(COMPRESSORS[layout](WHOLE))
    packed[len(packed) // 2 : len(packed) // 2 + 9] = b"\0" * 9
    result = run(packed)
    assert result.code == 1 and "is damaged" in result.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a MediaWiki dump"),
        (b"time,text\n", "not a MediaWiki dump"),
        (bz2.compress(b"<rss></rss>"), "not a MediaWiki dump"),
        (b'<!DOCTYPE m [<!ENTITY e "x">]>' + articles("[[a]]"), "not a MediaWiki dump"),
        (articles("[[a]] X").replace(b" X", b" &e;"), "Entity 'e' not defined"),
        (articles("no link"), "no link"),
        (articles("[[a]]", "[[b]]").replace(b"</page>\n</media", b"</media"), "cut off"),
    ],
)
def test_other_input_gets_one_line(run, content, message):
    result = run(content)
    assert result.code == 1 and message in result.err.splitlines()[-1]


def test_a_page_without_end_is_refused(run, monkeypatch):
    monkeypatch.setattr(reader, "PIECE_BYTES", 1 << 16)
    monkeypatch.setattr(reader, "LARGEST_PAGE", 1 << 20)
    assert "more than 1 MB" in run(articles("long " * 300_000)).err


def test_progress_reaches_the_end_of_both_passes(tmp_path):
    (tmp_path / "dump").write_bytes(WHOLE)
    heard = {}
    build_anchors(
        [tmp_path / "dump"], tmp_path / "out", progress=lambda step, done, of: heard.update({step: done / of})
    )
    assert heard == {"Reading links": 1, "Counting phrases": 1}


@pytest.mark.parametrize(
    ("name", "code", "message"),
    [
        ("enwiki-206-pages.xml.bz2", 0, "Read 98 articles; left out redirects: 99, disambiguation pages: 8"),
        ("ptwiki-1-page.xml.bz2", 0, "Read 1 article."),
        ("hiwiki-1-page.xml.bz2", 0, "Read 1 article."),
        ("bnwiki-truncated-100k.xml.xz", 1, "is cut off after 2,807,988 bytes, at the page"),
        ("mrwiki-truncated-100k.xml.xz", 1, "is cut off after 1,673,860 bytes, at the page"),
    ],
)
def test_real_dumps(newsburst, data, tmp_path, name, code, message):
    result = newsburst("anchors", data / "wikipedia" / name, "-o", tmp_path / "anchors")
    assert result.code == code and message in result.err
