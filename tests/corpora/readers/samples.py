"""Invented documents, and the ways in which people save them."""

import csv
import datetime as dt
import io
import json
import zipfile

import xlsxwriter

from corpora.readers.documents import Reader
from corpora.readers.options import Options
from corpora.readers.records import Record

POSTS = [
    ["id", "text", "created_at"],
    ["906000000000000001", 'Café Lumen opens in Zürich, "finally"; queues since dawn', "2031-03-05 08:30:00"],
    ["906000000000000002", "Storm floods Harbor Town\nferries cancelled", "2031-03-15 21:00:05"],
    ["906000000000000003", "Mayor Quill resigns", "2031-03-25 09:10:00"],
]
ARTICLES = [
    ["编号", "标题", "正文", "发布时间", "类别"],
    [
        "a1",
        "青岚市长访问白鹭港",
        "青岚市长周一访问白鹭港。\n双方签署协议，金额1,200万元。",
        "2031-03-05 08:30:00",
        "政治",
    ],
    ["a2", "海燕队击败山鹰队", "海燕队以3比1击败山鹰队。", "2031-03-15 21:00:00", "体育"],
]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_objects(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def as_lines(objects, **options):
    return "".join(json.dumps(item, **options) + "\n" for item in objects).encode()


def as_workbook(*grids, **options):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "yyyy-mm-dd hh:mm", "in_memory": True, **options}) as book:
        for grid in grids:
            sheet = book.add_worksheet()
            for number, row in enumerate(grid):
                for column, cell in enumerate(row):
                    (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
    return data.getvalue()


def as_zip(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def utc(text):
    return dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC)


def read_all(data, name="file.csv", kind="tweets", **options):
    """The documents, and the rejected rows."""
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    items = list(Reader(kind, Options(**options)).read(name, stream))
    return [item for item in items if isinstance(item, Record)], [
        item for item in items if not isinstance(item, Record)
    ]


def read(*args, **options):
    documents, rejected = read_all(*args, **options)
    assert rejected == []
    return documents


def texts(*args, **options):
    return [document.whole_text for document in read(*args, **options)]


def assert_posts(documents):
    expected = [(id, text, utc(time)) for id, text, time in POSTS[1:]]
    assert [(document.id, document.text, document.time) for document in documents] == expected


def assert_articles(documents):
    expected = [(id, title, text, utc(time), category) for id, title, text, time, category in ARTICLES[1:]]
    assert [(item.id, item.title, item.text, item.time, item.category) for item in documents] == expected
