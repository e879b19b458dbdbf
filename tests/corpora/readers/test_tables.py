import csv
import datetime as dt
import unicodedata

import pytest

from corpora.readers import text
from eventsite import limits
from eventsite.errors import Refusal
from tests.corpora.readers.samples import (
    ARTICLES,
    POSTS,
    as_csv,
    as_workbook,
    assert_articles,
    assert_posts,
    read,
    read_all,
    texts,
    utc,
)

HEADER, *ROWS = POSTS
LAYOUTS = {
    "clean": POSTS,
    "a title above": [["Posts about the storm"], [], *POSTS],
    "export details above": [["Title", "Storm"], ["Date", "2031-04-01"], ["Author", "Ada"], *POSTS],
    "group names above": [["Post", "Content", ""], *POSTS],
    "blank rows": [HEADER, ["", "", ""], ROWS[0], [], [" "], *ROWS[1:], ["", "", ""]],
    "the header again": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "names as words": [["Tweet ID ", " Full Text", "Created At (UTC)"], *ROWS],
    "columns reversed": [row[::-1] for row in POSTS],
    "an index column": [[str(n or ""), *row] for n, row in enumerate(POSTS)],
    "an empty last column": [[*row, ""] for row in POSTS],
    "totals below": [["n", *HEADER], *(["1", *row] for row in ROWS), ["Total", "", "3", ""]],
    "spaces around values": [[f" {cell} " for cell in row] for row in POSTS],
    "accents as macOS stores them": [[unicodedata.normalize("NFD", cell) for cell in row] for row in POSTS],
    "no-break spaces": [[cell.replace(" ", "\xa0") for cell in row] for row in POSTS],
    "ids guarded from Excel": [HEADER, *([f'="{id}"', *rest] for id, *rest in ROWS)],
}


@pytest.mark.parametrize("save", [as_csv, as_workbook])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_gives_the_same_posts_however_it_is_laid_out(layout, save):
    assert_posts(read(save(LAYOUTS[layout])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_articles_are_the_same_in_any_usual_encoding_and_with_any_separator(encoding, delimiter):
    assert_articles(read(as_csv(ARTICLES, encoding, delimiter=delimiter), kind="articles"))


@pytest.mark.parametrize(
    "data",
    [
        as_csv(POSTS, "cp1252", delimiter=";"),
        as_csv(POSTS, quoting=csv.QUOTE_ALL).replace(b'","', b'", "'),
        as_csv(POSTS).replace(b"\r\n", b"\r").replace(b"\n", b"\r"),
        b"sep=;\r\n" + as_csv(POSTS, delimiter=";"),
        b"```csv\n" + as_csv(POSTS) + b"```",
    ],
    ids=["windows", "space after the comma", "old mac", "a sep line", "copied from a chat"],
)
def test_other_ways_to_save_a_csv_give_the_same_posts(data):
    assert_posts(read(data))


def test_excels_unicode_text_is_a_table_though_it_is_named_txt():
    assert_articles(read(as_csv(ARTICLES, "utf-16", delimiter="\t"), "news.txt", "articles"))


def test_the_encoding_is_found_when_the_first_chinese_comes_late():
    filler = [["plain words"]] * (text.SAMPLE_BYTES // 10)
    assert texts(as_csv([["text"], *filler, [ARTICLES[1][2]]], "gbk"))[-1] == ARTICLES[1][2]


def test_another_encoding_can_be_named():
    assert texts(as_csv([["內文"], ["海燕隊擊敗山鷹隊"]], "big5"), encoding="big5") == ["海燕隊擊敗山鷹隊"]


def test_one_character_cut_in_half_costs_only_its_row():
    rows = [f"{n},Café “Lumen” opens 🎉\n".encode() for n in range(30)]
    documents, rejected = read_all(b"id,text\n" + "x,cut 🎉".encode()[:-2] + b"\n" + b"".join(rows))
    assert {document.text for document in documents} == {"Café “Lumen” opens 🎉"}
    assert [(row.place, row.reason) for row in rejected] == [("line 2", text.UNREADABLE_REASON)]


def test_a_cell_of_200_000_characters_is_read():
    long = "海燕队获胜。\n" * 30_000 + "完"
    assert texts(as_csv([["id", "正文"], ["1", long]]), kind="articles") == [long]


def test_a_text_or_an_id_over_the_limit_is_rejected_alone():
    rows = [["id", "text"], ["1", "x" * (limits.TEXT_CHARACTERS + 1)], ["y" * 501, "b"], ["3", "c"]]
    documents, rejected = read_all(as_csv(rows))
    assert [document.id for document in documents] == ["3"]
    assert ["over the limit" in row.reason for row in rejected] == [True, True]


def test_a_stray_quote_swallows_no_other_row():
    data = 'id\ttext\n1\t"Never closed\n2\t"Quoted" and more\n3\tplain\n4\t"Open at the end\n'
    assert texts(data) == ['"Never closed', '"Quoted" and more', "plain", '"Open at the end']


def test_rows_with_too_many_or_too_few_cells_are_rejected_with_their_lines():
    documents, rejected = read_all('id,text,date\n1,"two\nlines",\n2,a, b,2031-03-05\n3,split\nhalf,2031-03-05\n')
    assert [document.id for document in documents] == ["1"]
    assert [row.place for row in rejected] == ["line 4", "line 5", "line 6"]


def test_commas_typed_in_the_only_column_stay_in_the_text():
    assert texts("text\nRain, wind, hail\nSun\n") == ["Rain, wind, hail", "Sun"]


def test_a_header_with_one_known_name_is_found_below_export_details():
    assert texts("Title:;Storm\nRows:;2\ntext;likes\nRain;3\nHail;1,5\n") == ["Rain", "Hail"]


def test_titles_alone_are_articles():
    (document,) = read("title,category\n海燕队击败山鹰队,体育\n", kind="articles")
    assert (document.title, document.text, document.whole_text) == ("海燕队击败山鹰队", "", "海燕队击败山鹰队")


def test_a_body_under_an_unknown_name_is_asked_about_and_not_dropped():
    data = as_csv([["title", "blob"], ["海燕队获胜", "海燕队击败山鹰队。" * 10]])
    with pytest.raises(Refusal, match="Is “blob” the text"):
        read(data, kind="articles")
    assert read(data, kind="articles", text_column="blob")[0].text.startswith("海燕队击败")
    assert texts(data, kind="articles", text_column="-") == ["海燕队获胜"]


def test_a_table_without_a_header_asks_which_column_is_which():
    data = as_csv(ARTICLES[1:])
    with pytest.raises(Refusal, match=r"Which column holds the text.*2 “青岚市长访问白鹭港”"):
        read(data, kind="articles")
    numbers = {f"{field}_column": str(n) for n, field in enumerate(["id", "title", "text", "time", "category"], 1)}
    assert_articles(read(data, kind="articles", **numbers))


def test_a_category_called_news_is_not_taken_for_a_header():
    with pytest.raises(Refusal, match="Which column"):
        read("sport,Gulls win the cup\nnews,Mayor Quill resigns\nnews,Storm floods the town\n")


def test_unknown_names_are_listed_and_can_be_chosen():
    data = as_csv([["key", "words", "when"], *ROWS])
    with pytest.raises(Refusal, match="“key”, “words”, “when”"):
        read(data)
    assert_posts(read(data, id_column="key", text_column="Words", time_column="when"))


def test_a_chosen_column_that_is_not_there_is_refused():
    with pytest.raises(Refusal, match="no column “dat” for the time"):
        read(as_csv(POSTS), time_column="dat")


def test_the_only_column_of_dates_is_the_time_whatever_its_name():
    (document,) = read("text,sent,user_since,version\nHello,2031-03-05,2020-01-01,1.2.10\n")
    assert document.time == utc("2031-03-05")
    with pytest.raises(Refusal, match="Which of “sent”, “seen” is the time"):
        read("text,sent,seen\nHello,2031-03-05,2031-03-06\n")


def test_other_columns_are_kept_as_metadata():
    assert read("text,likes,note\nHello,12,\n")[0].metadata == {"likes": "12"}


def test_a_day_and_a_clock_in_two_columns_make_one_time():
    assert read("date,time,tweet\n2031-03-05,08:30:00,Hello\n")[0].time == utc("2031-03-05 08:30")
    assert read(as_workbook([["日期", "时间", "内容"], [dt.date(2031, 3, 5), "8:30", "你好"]]))[0].time.hour == 8


@pytest.mark.parametrize("date_1904", [False, True])
def test_excel_dates_and_numbers_are_read_as_shown(date_1904):
    grid = [["id", "text", "date"], [12, 2031, dt.datetime(2031, 3, 5, 8, 30, 7)]]
    (document,) = read(as_workbook(grid, date_1904=date_1904))
    assert (document.id, document.text, document.time) == ("12", "2031", utc("2031-03-05 08:30:07"))


def test_every_sheet_with_the_header_is_read_and_notes_are_not():
    assert_posts(read(as_workbook([["Notes"], ["Exported by Ada"]], POSTS[:2], [HEADER, *POSTS[2:]])))


def test_a_stray_cell_in_a_sheets_far_corner_is_refused_before_it_takes_all_memory():
    with pytest.raises(Refusal, match="stray cells"):
        read(as_workbook([*POSTS, *[[]] * 100_000, [*[None] * 16_000, "x"]]))
