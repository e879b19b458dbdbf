import datetime as dt
import gzip
import io
import json
import zipfile
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.readers.dates import ORDERS, read_date
from corpora.readers.records import tidy
from eventsite.errors import Refusal
from tests.corpora.readers.samples import ARTICLES, as_csv, as_lines, as_objects, as_workbook, as_zip, read, read_all
from tests.corpora.readers.test_files import ATOM, RSS

awkward = st.text(st.sampled_from("\"',;|\t\n\r\\{}[] \u2028\x85海é🎉") | st.characters(categories=["L", "N", "P"]))
bodies = st.lists(awkward.map(lambda text: f"a{text}z"), min_size=1, max_size=6)
keys = st.sampled_from(
    "text id id_str title date time data includes tweets users user post uri record referenced_tweets type"  # noqa: SIM905
    " retweeted_status note_tweet columns index 0 1 legacy full_text did time_us commit selftext content reblog"
    " status errors replies children timezone author category other\0".split()
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8)
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=5))
kinds = st.sampled_from(["tweets", "articles"])
FILES = [
    as_csv(ARTICLES, "gbk"),
    as_csv(ARTICLES, "utf-16", delimiter="\t"),
    as_lines(as_objects(ARTICLES)),
    json.dumps(as_objects(ARTICLES), indent=1).encode(),
    gzip.compress(as_csv(ARTICLES), mtime=0),
    as_zip({"体育/a.txt": "标题\n正文。", "b.csv": as_csv(ARTICLES)}),
    RSS.encode("gbk"),
    ATOM.encode(),
    "<doc><docno>1</docno><content><p>正文</p></content></doc>".encode() * 2,
]
edits = st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=3)


def damaged(data, edits):
    for place, length, new in edits:
        place %= len(data) or 1
        data = data[:place] + new + data[place + (length or len(new)) :]
    return data


def assert_storable_or_refused(data, kind, name="file"):
    with suppress(Refusal):
        assert b"\\u0000" not in msgspec.json.encode(read_all(data, name, kind)).replace(b"\\\\", b"")


@settings(max_examples=40)  # Each workbook starts a process.
@given(bodies, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_text_comes_back_from_csv_json_and_excel_alike(texts, delimiter, encoding):
    rows = [["id", "body"], *([str(number), text] for number, text in enumerate(texts))]
    for data in as_csv(rows, encoding, delimiter=delimiter), as_lines(as_objects(rows)), as_workbook(rows):
        assert [document.text for document in read(data, kind="articles")] == list(map(tidy, texts))


@given(st.sampled_from(FILES), edits, kinds)
def test_a_damaged_file_is_read_or_refused(data, edits, kind):
    assert_storable_or_refused(damaged(data, edits), kind)


@settings(max_examples=30)
@given(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml"]), edits)
def test_a_damaged_workbook_is_read_or_refused(part, edits):
    book = zipfile.ZipFile(io.BytesIO(as_workbook(ARTICLES)))
    parts = {name: book.read(name) for name in book.namelist()}
    assert_storable_or_refused(as_zip(parts | {part: damaged(parts[part], edits)}), "articles")


@given(st.binary(max_size=200) | awkward.map(str.encode), st.sampled_from(["a.csv", "a.txt", "a.json"]), kinds)
def test_any_bytes_are_read_or_refused(data, name, kind):
    assert_storable_or_refused(data, kind, name)


@given(st.lists(values, max_size=4), kinds)
def test_any_json_is_read_or_refused(items, kind):
    assert_storable_or_refused(as_lines([{"text": "Hello"}, *items]), kind)
    for item in items:
        assert_storable_or_refused(json.dumps(item), kind, "a.json")


@given(
    st.datetimes(dt.datetime(1980, 1, 1), dt.datetime(2060, 1, 1)),
    st.sampled_from(
        [
            ("", "%a %b %d %H:%M:%S +0000 %Y"),
            ("", "%A, %B %d, %Y %I:%M:%S %p"),
            ("", "%Y年%m月%d日%H时%M分%S秒"),
            ("", "%H:%M:%S %d %b %Y"),
            ("dmy", "%d/%m/%Y %H:%M:%S"),
            ("mdy", "%m-%d-%y %I:%M:%S%p"),
        ]
    ),
)
def test_any_time_comes_back_from_each_spelling(time, spelling):
    order, pattern = spelling
    assert read_date(time.strftime(pattern), order, dt.UTC) == time.replace(microsecond=0, tzinfo=dt.UTC)


@given(st.text("0123456789/-.: +TZ年月日apm²", max_size=25) | scalars, st.sampled_from(list(ORDERS)))
def test_any_value_is_a_likely_date_a_blank_or_a_value_error(value, order):
    with suppress(ValueError):
        time = read_date(value, order, dt.UTC)
        assert time is None or 1800 <= time.year < 2200
