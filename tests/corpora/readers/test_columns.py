"""Which column is which, and which rows are documents."""

import io

import pytest
import xlsxwriter

from eventsite.errors import Refusal
from tests.corpora.readers.samples import POSTS, as_csv, as_workbook, as_zip, assert_posts, read, read_all, texts, utc

LOOK_ALIKES = as_csv([["Text (original)", "Text (English)", "text_2"], ["Tempête", "Storm", "x"]])


@pytest.mark.parametrize("choice", ["Text (English)", "text english", "2"])
def test_the_column_that_is_picked_is_the_one_used(choice):
    assert texts(LOOK_ALIKES, text_column=choice) == ["Storm"]


@pytest.mark.parametrize(("choice", "question"), [("Text", "Which of"), ("Text (German)", "no column")])
def test_a_pick_that_fits_several_columns_or_none_is_asked_about(choice, question):
    with pytest.raises(Refusal, match=question):
        read(LOOK_ALIKES, text_column=choice)


def test_a_header_can_be_declared_or_denied():
    data = "What was said?,Who said it?\nStorm,Ada\n"
    assert texts(data, header_row="1", text_column="1") == ["Storm"]
    assert texts("A survey\nWhat was said?\nStorm\n", "a.txt", header_row="2") == ["Storm"]
    assert texts("text\nStorm\n", header_row="-") == ["text", "Storm"]


def test_words_above_a_column_of_numbers_are_a_header():
    assert texts("#,What was said?\n1,Storm\n2,Flood\n", text_column="2") == ["Storm", "Flood"]


@pytest.mark.parametrize("save", [as_csv, as_workbook])
@pytest.mark.parametrize(
    "footer",
    [
        ["Total: 2 posts", ""],
        ["Total", "2 tweets"],
        ["共2条", ""],
        ["(2 rows)", ""],
        ["Exported on 5 March 2031 by Ada", ""],
        ["Generated:", "2031-03-05"],
        ["Source: X", ""],
    ],
)
def test_a_footer_is_no_post(footer, save):
    documents, _ = read_all(save([["text", "date"], ["Total: 5 dead", ""], ["Storm", "2031-03-05"], [], footer]))
    assert [document.text for document in documents] == ["Total: 5 dead", "Storm"]


def test_a_total_under_one_column_or_pasted_lines_is_no_post():
    for name, header in ("a.csv", "text\n"), ("Pasted text", ""):
        assert [item.text for item in read_all(f"{header}Storm\nTotal: 1 post\n", name)[0]] == ["Storm"]


def test_a_column_of_links_is_never_the_text():
    link = "https://x.example/ada/1"
    assert texts(as_csv([["Tweet", "Message"], [link, "Storm"]])) == ["Storm"]
    for data, name in (f"tweet,likes\n{link},3\n", "a.csv"), (f"{link}\n{link}\n", "a.txt"), (f"{link}\n", "a.csv"):
        with pytest.raises(Refusal, match="only links"):
            read(data, name)


def test_a_text_column_that_is_blank_at_first_is_still_read():
    data = as_csv([["title", "body"], *[["Storm", ""]] * 300, ["Flood", "Deep"]])
    assert texts(data, kind="articles")[-1] == "Flood\nDeep"


def test_an_opening_quote_in_a_tsv_swallows_no_row_though_a_later_one_closes_it():
    assert texts('id\ttext\n1\t"Storm\n2\tFlood\n3\tHail"\n') == ['"Storm', "Flood", 'Hail"']
    assert texts('id\ttext\tn\n1\t"Storm\nhere"\t3\n') == ["Storm\nhere"]


def workbook(sheets, merge=None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if merge:
                sheet.merge_range(merge, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.mark.parametrize("name", ["About", "Sheet9"])
@pytest.mark.parametrize(
    "about",
    [
        [["Title", "Description", "Date"], *[["Storm posts", "Gathered by Ada", "2031-04-01"]] * 9],
        [["Column", "Description"], ["id", "The id"], ["text", "The post"], ["created_at", "Its time"]],
    ],
)
def test_a_sheet_about_the_data_gives_no_posts(name, about):
    assert_posts(read(workbook({name: about, "Data": POSTS})))


def test_lines_on_an_about_sheet_are_no_posts_beside_a_sheet_with_no_header():
    assert texts(workbook({"About": [["Gathered by Ada."], ["In March."]], "Posts": [["Storm hits!"]]})) == [
        "Storm hits!"
    ]


def test_a_merged_date_covers_its_rows_and_no_more():
    rows = [["date", "text"], ["2031-03-05", "Storm"], ["", "Flood"], ["", "Hail"]]
    day = utc("2031-03-05")
    assert [item.time for item in read(workbook({"a": rows}, "A2:A3"))] == [day, day, None]


def open_document(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    body = f'<office:body><office:spreadsheet><table:table table:name="S">{table}</table:table></office:spreadsheet>'
    content = f"<office:document-content {spaces}>{body}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return as_zip({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def test_a_merged_date_covers_its_rows_in_open_document_too():
    merged = cell("2031-03-05", 'table:number-rows-spanned="2"')
    data = open_document([cell("date") + cell("text"), merged + cell("a"), "<table:covered-table-cell/>" + cell("b")])
    assert [item.time for item in read(data)] == [utc("2031-03-05")] * 2


def test_a_workbook_that_repeats_one_long_text_without_end_is_refused():
    with pytest.raises(Refusal, match="too large to open"):
        read(open_document([cell("x" * 100_000, 'table:number-columns-repeated="16000"')]))
