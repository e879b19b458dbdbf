import csv
import datetime
import io
import itertools
import json
import zipfile
import zoneinfo

import pytest
from python_calamine import CalamineWorkbook

from eventsite.errors import Refusal
from eventsite.text import unguarded
from eventsite.web import excel, exports

RISKY = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "'=quoted"]
AWKWARD = [
    "<script>alert(1)</script>",
    "<r><t>&</t></r>",
    "906000000000000123",
    "http://a.example/",
    "访问\n美国",
    "{=A1}",
]


def written(extension, rows, columns=("text",)):
    return b"".join(exports.download(f"file.{extension}", columns, rows))


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]


def test_csv_starts_with_a_bom_and_no_text_in_it_is_a_formula():
    data = written("csv", [{"text": text} for text in RISKY + AWKWARD])
    assert data.startswith(b"\xef\xbb\xbftext\r\n")
    cells = [cell for (cell,) in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))][1:]
    assert cells == [f"'{text}" for text in RISKY] + AWKWARD
    assert list(map(unguarded, cells)) == RISKY + AWKWARD


def test_csv_leaves_negative_numbers_alone_and_spells_out_lists_and_dates():
    row = {"a": -1.5, "b": ["=x", "y"], "c": datetime.date(2020, 3, 5), "d": None, "e": {"k": "值"}}
    assert written("csv", [row], "abcde").decode().splitlines()[1] == '-1.5,\'=x; y,2020-03-05,,"{""k"":""值""}"'


def test_excel_holds_every_text_exactly_and_as_text():
    data = written("xlsx", [{"text": text} for text in RISKY + AWKWARD])
    assert sheets(data) == [[[text] for text in ["text", *RISKY, *AWKWARD]]]
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_excel_carries_on_a_text_that_no_cell_can_hold_after_the_last_column():
    [[_, [cell, *rest]]] = sheets(written("xlsx", [{"text": "xyz" * 30_000}]))
    assert len(cell) == excel.CELL_LENGTH
    assert cell.removesuffix(excel.CUT) + "".join(rest) == "xyz" * 30_000


def test_excel_goes_on_in_a_new_sheet_when_one_is_full(monkeypatch):
    monkeypatch.setattr(excel, "SHEET_ROWS", 3)
    assert sheets(written("xlsx", [{"text": text} for text in "abc"])) == [[["text"], ["a"], ["b"]], [["text"], ["c"]]]


def test_json_lines_stay_exact_and_keep_one_row_to_a_line():
    rows = [{"text": text, "more": [1]} for text in [*RISKY, *AWKWARD, "a\u2028b\x85c"]]
    assert [json.loads(line) for line in written("jsonl", rows).decode().splitlines()] == rows


@pytest.mark.parametrize("extension", ["csv", "jsonl"])
def test_a_download_starts_before_its_rows_have_all_been_read(extension):
    response = exports.download(f"file.{extension}", ["n"], ({"n": n} for n in itertools.count()))
    assert b"49" in b"".join(itertools.islice(response, 3))


def test_a_users_name_for_a_file_cannot_break_out_of_its_header():
    header = exports.download('新闻/"a"\r\nX: y.csv', [], [])["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%E6%96%B0%E9%97%BB__a___X_%20y.csv"


def test_saving_follows_the_extension_and_an_unknown_one_touches_no_file(tmp_path):
    exports.save(tmp_path / "out.JSONL", ["a"], [{"a": 1}])
    with pytest.raises(Refusal, match=r"\.csv, \.xlsx, \.jsonl"):
        exports.save(tmp_path / "out.pdf", ["a"], [])
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"a":1}\n']


def test_excel_holds_dates_and_times_as_such_on_the_clock_of_their_zone():
    moment = datetime.datetime(2020, 3, 5, 0, 30, 15, tzinfo=zoneinfo.ZoneInfo("Asia/Shanghai"))
    data = written("xlsx", [{"a": moment.date(), "b": moment, "c": datetime.date(1848, 3, 5)}], "abc")
    assert sheets(data)[0][1] == [moment.date(), moment.replace(tzinfo=None), "1848-03-05"]
    assert b"+0800" in zipfile.ZipFile(io.BytesIO(data)).read("xl/styles.xml")


def test_excel_cuts_a_long_list_between_its_ids_and_rounds_no_number():
    ids = [f"post {906000000000000000 + n}" for n in range(4000)]
    [[_, [first, number, *rest]]] = sheets(written("xlsx", [{"a": ids, "b": 906000000000000123}], "ab"))
    cells = [first.removesuffix(excel.CUT), *rest]
    assert [name for cell in cells for name in cell.removesuffix("; ").split("; ")] == ids
    assert number == "906000000000000123"


@pytest.mark.parametrize(
    "text", ["😀" * 16_383 + "a", "😀" * 16_384, "😀" * 20 + "a" * 32_740, "a😀" * 40_000], ids=len
)
def test_no_excel_cell_is_over_the_limit_in_utf_16_units_and_nothing_is_lost(text):
    [[_, cells]] = sheets(written("xlsx", [{"text": text}]))
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) <= excel.CELL_LENGTH
    assert "".join(cells).replace(excel.CUT, "") == text
    assert (len(cells) == 1) == (len(text.encode("utf-16-le")) // 2 <= excel.CELL_LENGTH)
