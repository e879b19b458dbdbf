"""Which format a file is in. Its content decides, since people rename files."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import BinaryIO

from corpora.readers import delimited, json_values, parquet, tags, workbooks
from corpora.readers.columns import Schema
from corpora.readers.files import magic
from corpora.readers.sheets import Sheet
from corpora.readers.text import Text, declared_encoding
from eventsite.errors import Refusal

WORKBOOK = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
OTHER_FORMATS = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|Rar!\x1a|7z\xbc\xaf|\x80[\2-\5]|\{\\rtf")
OTHER_SUFFIXES = frozenset({".doc", ".docx", ".pptx", ".odt", ".epub", ".htm", ".html", ".tar", ".tgz"})
JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
MEMBER_SUFFIX = re.compile(
    r"(\.(csv|tsv|tab|te?xt|md|js|jsonl?|ndjson|jl|xml|rss|atom|rdf|xls[xmb]?|ods|parquet|pq|dat|\d+))?"
)
ABOUT_THE_DATA = re.compile(r"(?i)read_?me|licen[cs]e|copying|changelog|(数据|使用)?说明")
WEB_PAGE = re.compile(r"(?i)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|svg|\?mso-application)")
CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


class UnknownFormat(Refusal):
    """Not a file of ours. Inside an archive, it is passed over."""


UNKNOWN = "This kind of file cannot be read. Use CSV, Excel, JSON, Parquet, XML, RSS or text, or gzip, zstd or zip."


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def check_known(name: str, stream: BinaryIO) -> None:
    if suffix(name) in OTHER_SUFFIXES or OTHER_FORMATS.match(magic(stream)):
        raise UnknownFormat(UNKNOWN)


def check_member(name: str) -> None:
    """An archive holds more than its data, and what would pass for lines of text must not become documents."""
    if not MEMBER_SUFFIX.fullmatch(suffix(name)):
        raise UnknownFormat(UNKNOWN)
    if ABOUT_THE_DATA.fullmatch(PurePosixPath(name).stem):
        raise UnknownFormat("By its name it describes the data. Import it on its own if it is a document.")


def text_of(stream: BinaryIO, encoding: str) -> Text:
    text = Text(stream, encoding or declared_encoding(stream))
    head = text.head()[:4096]
    if WEB_PAGE.match(head):
        raise UnknownFormat(UNKNOWN)
    if len(CONTROL.findall(head)) > 4 + len(head) // 4:
        raise UnknownFormat("It is not text. If it is UTF-16 with no byte-order mark, choose the encoding utf-16-le.")
    return text


def is_workbook(stream: BinaryIO) -> bool:
    return magic(stream).startswith(WORKBOOK)


def is_json(name: str, text: Text) -> bool:
    head = text.head()
    return json_values.looks_like_json(head) or (suffix(name) in JSON_SUFFIXES and "{" in head)


def is_binary(stream: BinaryIO) -> bool:
    return is_workbook(stream) or parquet.is_parquet(stream)


def structured_sheet(name: str, text: Text, schema: Schema, records_path: str = "") -> Sheet | None:
    """The sheet of a text that is JSON, or records in tags."""
    if sheet := tags.sheet(text, schema):
        return sheet
    if text.head().lstrip().startswith("<?xml"):
        raise UnknownFormat("It is XML, but no records were found in it.")
    return json_values.sheet(text, schema, records_path) if is_json(name, text) else None


def tabular_sheets(name: str, stream: BinaryIO, schema: Schema) -> Iterator[Sheet]:
    """The sheets of a workbook, or the one that any other table makes."""
    check_known(name, stream)
    if is_workbook(stream):
        yield from workbooks.sheets(stream, schema)
    elif parquet.is_parquet(stream):
        yield parquet.sheet(stream)
    else:
        text = text_of(stream, "")
        yield structured_sheet(name, text, schema) or delimited.table(text, *delimited.layout(text, schema))
