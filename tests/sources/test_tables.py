import csv
import io
import json
from datetime import UTC, date, datetime, time

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from newsburst.model.errors import NewsburstError, UsageError

T = "2024-03-01 10:00"
MOMENT = datetime(2024, 3, 1, 10, tzinfo=UTC)
PORTUGUESE = "A população não saiu às ruas após a inundação em São João"


@pytest.mark.parametrize(
    "saved",
    [
        f"Posts, March\n\nTIME,Text\n{T},one\n\n,\n{T},two\n",
        f"Posts;;\n;;\n;Created At ; Tweet Text\n;{T};one\n;{T};two",
        f"sep=;\r\ntime;text\r\n{T};one\r\n{T};two\r\n",
        f"time,text\r{T},one\r{T},two\r",
        f"time,text\r\r\n{T},one\r\r\n{T},two\r\r\n",
        f'time, text\n{T}, "one"\n{T}, "two"\n',
        f"time,text,likes\n{T},one\n{T},two,3,,\n",
        f"time,text,,\n{T},one,,\n{T},two,,\n",
        f"time,text,text,^a$\n{T},one,x,x\n{T},two,y,y\n",
        f"Data (UTC);Conteúdo\n{T};one\n{T};two\n",
        "Date,Time,Message\n2024-03-01,10:00,one\n2024-03-01,10:00:00 AM,two\n",
        f"time,description,status,tweet_text\n{T},A bio,sent,one\n{T},A bio,sent, two\n",
        f"time,date,text\n2h ago,{T},one\n3h ago,{T},two\n",
        f"user_created,when,text\n2009-01-01,{T},one\n2009-01-01,{T},two\n",
    ],
)
def test_tables_as_people_save_them(read, saved):
    result = read(saved)
    assert result.posts.select("time", "text").rows() == [(MOMENT, "one"), (MOMENT, "two")]
    assert not result.tally.skipped


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("authorDisplayName,textDisplay,textOriginal,publishedAt", f"ann,<b>It shook</b>,It shook,{T}"),
        ("Date,Headline,Opening Text,Hit Sentence,Source,Influencer", f"{T},,,It shook,Twitter,ann"),
        ("Date,Title,Snippet,Author,Full Text", f"{T},It sh...,It,ann,It shook"),
        ("video_description,create_time,username", f"It shook,{T},ann"),
        ("creation_time,modified_time,text,post_owner.name", f"{T},2024-04-02 09:00,It shook,ann"),
        ("title,publish_date,media_name", f"It shook,{T},ann"),
    ],
)
def test_columns_as_monitoring_services_name_them(read, header, row):
    assert read(f"{header}\n{row}\n").posts.select("time", "text", "author").row(0) == (
        MOMENT,
        "It shook",
        "ann",
    )


@given(
    st.lists(st.text('ab ,;|\t"\n\\é', min_size=1).filter(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_reads_back(read, texts, separator, quoting):
    file = io.StringIO()
    rows = [("text", "time"), *((text, T) for text in texts)]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert read(file.getvalue(), need_time=False).texts == texts


def test_stray_quotes_swallow_no_rows(read):
    texts = ['"Never again', 'a 5" nail', '"Stop" she said', "plain", 'says "hi"']
    assert read("time\ttext\tuser\n" + "".join(f"{T}\t{text}\tann\n" for text in texts)).texts == texts


def test_unquoted_separators_are_rejoined_only_where_that_is_certain(read):
    assert read(f"time,text\n{T},yes, it did\n").texts == ["yes, it did"]
    result = read(f"time,text,user\n{T},yes, it did,ann\n{T},fine,bo\n")
    assert (result.texts, result.tally.skipped) == (["fine"], {"with more cells than the header": 1})


def test_quotes_escaped_with_backslashes(read):
    assert read(f'time,text,user\n{T},"she said \\"go, now\\" twice",ann\n').texts == [
        'she said "go, now" twice'
    ]


@pytest.mark.parametrize("header", ["", "id|time|text\t\t\t\n"])
def test_tabs_that_pad_the_lines_separate_nothing(read, header):
    saved = header + f"1|{T}|one, two\t\t\t\n" * 5 + f'2|{T}|"a | b"\t\t\t\n'
    options = {} if header else {"time_column": "2", "text_column": "3"}
    assert read(saved, **options).texts == [*["one, two"] * 5, "a | b"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PORTUGUESE, "cp1252"),
        ("В центре города закрыли мост после пожара", "cp1251"),
        ("Trzęsienie ziemi zniszczyło domy w mieście", "cp1250"),
        ("Zemětřesení poškodilo desítky domů ve městě", "cp1250"),
        ("Şiddetli deprem İzmir'de binaları yıktı, çok sayıda yaralı", "cp1254"),
        ("Άνοιξε η γέφυρα μετά τον σεισμό στην Αθήνα", "cp1253"),
        ("רעידת אדמה חזקה בחיפה, חמישה הרוגים", "cp1255"),
        ("Žemės drebėjimas sugriovė daugybę namų mieste", "cp1257"),
        ("台北發生強烈地震，多棟房屋倒塌", "big5"),
    ],
)
def test_windows_code_pages(read, caplog, text, encoding):
    caplog.set_level("INFO", "newsburst")
    assert read(f"time,text\n{T},{text}\n".encode(encoding)).texts == [text]
    assert "pass --encoding" in caplog.text


@pytest.mark.parametrize("stray", [b"\x92", b"\xff", "😀".encode()[:3]])
def test_a_broken_byte_in_what_is_known_to_be_utf8_spoils_only_itself(read, small_blocks, stray):
    rows, broken = f"{T},{PORTUGUESE}\n".encode() * 20, f"{T},cut ".encode() + stray + b"\n"
    assert read(b"time,text\n" + rows + broken).texts == [*[PORTUGUESE] * 20, "cut \ufffd"]
    assert read(b"time,text\n" + broken + rows, encoding="utf-8").texts == ["cut \ufffd", *[PORTUGUESE] * 20]


def test_the_first_accent_may_come_late(read, small_blocks):
    saved = "time,text\n" + f"{T},plain words\n" * 1000 + f"{T},{PORTUGUESE}\n"
    assert read(saved.encode("cp1252")).texts[-1] == read(saved).texts[-1] == PORTUGUESE


def test_a_given_encoding_is_used(read):
    assert read(f"time,text\n{T},é\n".encode("cp850"), encoding="cp850").texts == ["é"]


def test_flags_name_columns_by_name_or_number(read):
    options = {"time_column": "a+b", "text_column": "D", "author_column": "c"}
    assert read("a,b,c,d\n2024-03-01,10:00,ann,one\n", **options).posts.row(0)[1:4] == (MOMENT, "one", "ann")
    assert read(f"x,{T},one\ny,{T},two\n", time_column="2", text_column="3").texts == ["one", "two"]
    with pytest.raises(UsageError, match=r"'who'.*--author-column.*'time', 'text'"):
        read(f"time,text\n{T},one\n", author_column="who")


def test_an_article_is_its_title_and_body(read):
    rows = [("Flood", "Rivers rose."), ("Fire", None), (None, "No title."), ("Storm", "Storm hits coast.")]
    articles = pl.DataFrame(rows, ["Headline", "body"], orient="row")
    assert read(articles, need_time=False).texts == [
        "Flood\nRivers rose.",
        "Fire",
        "No title.",
        "Storm hits coast.",
    ]
    assert read("text\nOne, and two\n", need_time=False).texts == ["One, and two"]


def test_optional_columns(read):
    header = "time,text,screen_name,url,language,is_retweet,hashtags"
    posts = read(
        f"{header}\n{T},one,ann,https://a.example/1,pt-BR, TRUE,\"['a', 'b']\"\n{T},two,NULL,,und,0,\n"
    ).posts
    assert posts.select("author", "link", "lang", "repost", "hashtags").rows() == [
        ("ann", "https://a.example/1", "pt", True, ["a", "b"]),
        (None, None, None, False, None),
    ]


def test_ids_keep_every_digit(read):
    ids = [str(2**53 + 1), str(2**70), "007", "at://did:plc:abc/app.bsky.feed.post/3k"]
    assert read("id,time,text\n" + "".join(f"{id},{T},one\n" for id in ids)).posts["id"].to_list() == ids
    records = [{"id": id, "time": T, "text": "one"} for id in (2**53 + 1, 2**70, *ids[2:])]
    assert read(records).posts["id"].to_list() == read(json.dumps(records)).posts["id"].to_list() == ids


def test_ids_that_a_spreadsheet_rounded_are_replaced(read):
    ids = read(f"id,time,text\n1.45E+18,{T},one\n1.45E+18,{T},two\n'12,{T},three\n").posts["id"]
    assert ids.n_unique() == 3
    assert ids[2] == "12"


def test_a_missing_id_depends_on_the_content_alone(read):
    rows = [{"time": T, "text": "São\nPaulo", "author": name} for name in ("ann", "bo")]
    ids = read(rows).posts["id"].to_list()
    saved = 'Author;Text;Date\r\nbo;"São\r\nPaulo";1709287200\r\nann;"São\r\nPaulo ";1709287200\r\n'
    assert read(saved.encode("utf-16")).posts["id"].to_list() == ids[::-1]
    assert ids == ["535814c998fbe3ec", "3bb429fc937bab9b"]  # Pinned: saved results refer to these.


def test_input_columns_ride_along(read):
    posts = read(f"Date,Text,Likes\n{T},one,3\n{T},,4\n", keep_input=True).posts
    assert posts.select("^input.*$").to_dicts() == [
        {"input.Date": T, "input.Text": "one", "input.Likes": "3"}
    ]
    posts = read([{"time": T, "text": "one", "likes": 3, "user": {"id": 1}}], keep_input=True).posts
    assert posts.select("input.likes", "input.user").row(0) == (3, '{"id": 1}')


def test_input_columns_are_not_tidied(read):
    posts = read(f"id,time,text,user\n1.45E+18,{T}, one,NA\n", keep_input=True).posts
    assert posts.select("^input.*$").row(0) == ("1.45E+18", T, " one", "NA")


def test_structs_and_categories_in_a_frame(read):
    frame = pl.DataFrame([{"id": 12.0, "date": MOMENT, "text": "one", "user": {"screen_name": "ann"}}])
    posts = read(frame.cast({"text": pl.Categorical})).posts
    assert posts.row(0)[:4] == ("12", MOMENT, "one", "ann")


def test_a_column_of_an_odd_type_gets_a_message(read):
    with pytest.raises(NewsburstError, match="cannot read this frame"):
        read(pl.DataFrame({"time": [MOMENT - MOMENT], "text": ["one"]}))


def test_gaps_in_a_pandas_frame(read):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(
        {"time": pd.to_datetime([T, None, T]), "text": ["one", "two", None], "id": [1, None, 3]}
    )
    result = read(frame, tz="Europe/Lisbon")
    assert result.posts.select("id", "time", "text").rows() == [("1", MOMENT, "one")]
    assert result.tally.skipped == {"without a time": 1, "without text": 1}


def test_a_workbook_with_dates_and_clocks_apart_on_two_sheets(read):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for number, text in enumerate(["one", "two"]):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["id", "Date", "Time", "Text"])
            sheet.write_row(1, 0, [number, date(2024, 3, 1), time(10), text])
    rows = read(file.getvalue()).posts.select("id", "time", "text").rows()
    assert rows == [("0", MOMENT, "one"), ("1", MOMENT, "two")]


def test_bad_rows_are_counted_by_reason(read):
    result = read(f"time,text\n{T},one\n{T}, \n,two\nsoon,three\n{T},[deleted]\n")
    assert result.tally.summary() == (
        "Read 1 post; skipped 4 of 5 rows: "
        "1 deleted, 1 with an unreadable time, 1 without a time, 1 without text."
    )


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "is empty"),
        ("\ufeff \n", "is empty"),
        ("time,text\n", "no rows"),
        ("[]", "no rows"),
        ("a,text\n1,one\n", "no time column among 'a', 'text'.*--time-column"),
        (f"time,b\n{T},one\n", "no text column.*--text-column"),
        (f'{{"time": "{T}", "b": "one"}}\n' * 3, "no text column among 'time', 'b'"),
        ("time,text\nsoon,one\n", "no time could be read, such as 'soon'.*--time-column"),
        (f"time,text\n{T},\n", "1 without text"),
        ("<!DOCTYPE html><html><p>Log in</p></html>", "web page"),
        (b"\x89PNG\r\n", "not read"),
        (b"PAR1 and no more", "Parquet"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "damaged"),
        (b"\x1f\x8b and no more", "damaged"),
        (b"\x28\xb5\x2f\xfd and no more", "damaged"),
    ],
)
def test_bad_files_get_one_line_that_names_the_file(read, saved, message):
    with pytest.raises(NewsburstError, match=f"export: .*{message}") as raised:
        read(saved)
    assert "\n" not in str(raised.value)
