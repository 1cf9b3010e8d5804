import gzip
import json
import tarfile

import pytest

from newsburst.model.errors import NewsburstError
from newsburst.sources.articles import read_articles
from newsburst.sources.ednil import read_ednil
from newsburst.sources.labelled import read_labelled
from newsburst.sources.options import ReadOptions
from newsburst.sources.tally import Tally

STORY = "Fire, then panic; text alerts fail\n\nA fire closed the port."
LABELLED = """<?xml version="1.0" encoding="UTF-16"?><document><DESC>note</DESC><TIME>1807</TIME>
<p><casualties-arg id="1"><link event_arg="2"/><w> two </w><w/><w>dead in</w>
<PLACE-ARG ID="5"><LINK EVENT_ARG="99"/><W>Goa&amp;apos;s</W></PLACE-ARG></casualties-arg>
<man_made_event id="2" type="fire"><w>fire.</w></man_made_event></p>
<P><TIME-ARG ID="7"/><MAN_MADE_EVENT ID="3" TYPE="FIRE">
<EVENT-COREF-LINK EVENT_ID="2"/><W>Blaze</W></MAN_MADE_EVENT></P>
</document>"""


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_articles([folder / name], ReadOptions(**options), Tally()))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("port.txt", STORY),
        ("port.txt", STORY.replace("\n", "\r")),
        ("port", STORY.encode("utf-8-sig")),
        ("port.txt", STORY.encode("utf-16")),
        ("port.txt.gz", gzip.compress(STORY.encode())),
        ("port", "<DOCUMENT><TIME>7</TIME><P>{}</P><P> {} </P></DOCUMENT>".format(*STORY.split("\n\n"))),
        ("port.html", "<h1>{}</h1><script>x()</script><p>{}".format(*STORY.split("\n\n"))),
        (
            "port",
            "<!DOCTYPE html><title>Daily</title><nav>Floods</nav><h1>{}</h1><article><p>{}</p>"
            "<aside>Quake</aside></article><footer>Storm</footer>".format(*STORY.split("\n\n")),
        ),
        ("a.csv", f'id,body\nport,"{STORY}"\n'),
        ("a.txt", f'id\ttext\nport\t"{STORY}"\n'),
        ("a.txt", json.dumps({"id": "port", "text": STORY})),
    ],
    ids=range(11),
)
def test_every_form_gives_the_same_article(tmp_path, name, content):
    [article] = read(tmp_path, name, content)
    assert (article.id, article.text) == ("port", STORY)


@pytest.mark.parametrize("text", ["Comment\nA fire closed the port.", "[Update] A fire, 3 dead", "<3 to all"])
def test_prose_is_not_taken_for_data(tmp_path, text):
    assert [article.text for article in read(tmp_path, "a.txt", text)] == [text]


def test_a_named_column_that_is_missing_is_not_read_as_prose(tmp_path):
    with pytest.raises(NewsburstError, match="story"):
        read(tmp_path, "rows", "id,words\n1,A fire\n", text_column="story")


@pytest.mark.parametrize(
    ("head", "byline", "time"),
    [
        ('<meta property="article:published_time" content="2024-05-03T08:00:00+05:30">', "", "05-03 02:30"),
        ('<meta property="article:published_time" content="2024-05-03T08:00:00">', "", "05-03 06:00"),
        ('<link rel="canonical" href="https://daily.example/2024/05/03/fire">', "", "05-02 22:00"),
        ("", '<time datetime="2024-05-03T08:00:00Z">Friday</time>', "05-03 08:00"),
        ("", "<p>The last fire was on 2019-04-15.</p>", None),
        ("", '<img src="/uploads/2019/04/15/port.jpg">', None),
        ("", '<aside><time datetime="2019-04-15">Older</time></aside>', None),
    ],
    ids=range(7),
)
def test_a_page_has_the_time_that_it_declares(tmp_path, head, byline, time):
    page = f"<html><head>{head}</head><body><article><h1>Fire</h1>{byline}<p>It closed the port.</article>"
    [article] = read(tmp_path, "a.html", page, tz="Europe/Rome")
    assert (article.time and f"{article.time:%m-%d %H:%M}") == time


@pytest.mark.parametrize(
    ("block", "stays"),
    [
        ('<p>यह भी पढ़ें: <a href="/x">नेपाल में भूकंप से तबाही, Nepal</a></p>', False),
        ('<div><b>READ MORE | <a href="/x">Quake kills 120 in Nepal</a></b></div>', False),
        ('<ul><li><a href="/x">Quake kills 120 in Nepal</a></li></ul>', False),
        ('<p>Police said <a href="/x">120 people were killed in Nepal</a>.</p>', True),
        ('<p><a href="/x">Nepal</a> sent help.</p>', True),
    ],
    ids=range(5),
)
def test_a_teaser_is_dropped_but_not_a_sentence_with_a_link(tmp_path, block, stays):
    page = f"<article><h1>Fire</h1><p>A fire closed the port.</p>{block}<p>It is out now.</p></article>"
    [article] = read(tmp_path, "a.html", page)
    assert ("Nepal" in article.text, article.text.endswith("It is out now.")) == (stays, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "headline,body,url\nFire,It closed the port.,https://daily.example/1\n"),
        ("a.jsonl", '{"title": "Fire", "content": "It closed the port.", "url": "https://daily.example/1"}'),
        (
            "a.xml",
            "<rss><channel><item><title>Fire</title><description>It closed the port.</description>"
            "<link>https://daily.example/1</link></item></channel></rss>",
        ),
        (
            "a.html",
            '<link rel="canonical" href="https://daily.example/1"><h1>Fire</h1><p>It closed the port.',
        ),
    ],
    ids=range(4),
)
def test_an_article_keeps_its_title_and_link(tmp_path, name, content):
    [article] = read(tmp_path, name, content)
    assert (article.title, article.link) == ("Fire", "https://daily.example/1")


def test_untidy_labelled_xml():
    article = read_ednil(LABELLED, "a")
    assert article.text == "two dead in Goa&apos;s fire.\n\nBlaze"
    assert [(span.label, span.text, span.type) for span in article.spans] == [
        ("CASUALTIES", "two dead in Goa&apos;s", None),
        ("PLACE", "Goa&apos;s", None),
        ("MANMADE_DISASTER", "fire.", "FIRE"),
        ("MANMADE_DISASTER", "Blaze", "FIRE"),
    ]
    assert article.links == [(0, 2), (3, 2)]


def test_xml_cannot_read_other_files(tmp_path):
    (tmp_path / "private").write_text("secret")
    uri = (tmp_path / "private").as_uri()
    xml = f'<!DOCTYPE DOCUMENT [<!ENTITY e SYSTEM "{uri}">]><DOCUMENT><P>a &e; b</P></DOCUMENT>'
    assert [article.text for article in read(tmp_path, "a.xml", xml)] == ["a b"]


def test_broken_xml_is_named(tmp_path):
    with pytest.raises(NewsburstError, match=r"a\.xml: the XML is not well formed .*line 1"):
        read(tmp_path, "a.xml", "<DOCUMENT><P>A fire")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "fire"}', "line 1 is not a labelled article"),
        ('{"text": "आग", "spans": [{"start": 0, "end": 6, "label": "PLACE"}]}', "characters, not bytes"),
        ('{"text": "fire", "spans": []}', "holds no labels"),
    ],
)
def test_bad_labels_are_explained(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(line, "utf-8")
    with pytest.raises(NewsburstError, match=message):
        read_labelled([tmp_path / "a.jsonl"])


def test_the_real_xml_reads_as_its_json_does(data):
    def content(article):
        return article.text.split(), sorted((s.label, s.type or "", s.text) for s in article.spans)

    expected = {
        article.id + ".xml": content(article) for article in read_labelled([data / "news" / "bn.jsonl"])
    }
    with tarfile.open(data / "news" / "bn-xml.tar.xz") as archive:
        files = {m.name.rpartition("/")[2]: archive.extractfile(m).read() for m in archive if m.isfile()}
    assert {name: content(read_ednil(xml.decode("utf-8-sig"), "")) for name, xml in files.items()} == expected
