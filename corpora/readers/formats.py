"""Which format a file is in. Its content decides, since people rename files."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import BinaryIO

from corpora.readers import delimited, json_values, workbooks
from corpora.readers.columns import Schema
from corpora.readers.files import magic
from corpora.readers.sheets import Sheet
from corpora.readers.text import Text
from eventsite.errors import Refusal

WORKBOOK = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
OTHER_FORMATS = re.compile(
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|PAR1\x15|\x80[\2-\5]|\{\\rtf"
)
OTHER_SUFFIXES = frozenset({".doc", ".docx", ".pptx", ".odt", ".epub", ".htm", ".html", ".tar", ".tgz"})
JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
MEMBER_SUFFIX = re.compile(r"(\.(csv|tsv|tab|te?xt|md|js|jsonl?|ndjson|jl|xml|rss|atom|rdf|xls[xmb]?|ods|\d+))?")
ABOUT_THE_DATA = re.compile(r"(?i)read_?me|licen[cs]e|copying|changelog|(数据|使用)?说明")
MARKUP = re.compile(r"(?i)\s*<(\?xml|!doctype|html)")
CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


class UnknownFormat(Refusal):
    """Not a file of ours. Inside an archive, it is passed over."""


UNKNOWN = "This kind of file cannot be read. Use CSV, TSV, Excel, JSON, JSON Lines, RSS, Atom or text, gzip or zip."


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
    text = Text(stream, encoding)
    head = text.head()[:4096]
    if MARKUP.match(head):
        raise UnknownFormat(UNKNOWN)
    if len(CONTROL.findall(head)) > 4 + len(head) // 4:
        raise UnknownFormat("It is not text. If it is UTF-16 with no byte-order mark, choose the encoding utf-16-le.")
    return text


def is_workbook(stream: BinaryIO) -> bool:
    return magic(stream).startswith(WORKBOOK)


def is_json(name: str, text: Text) -> bool:
    head = text.head()
    return json_values.looks_like_json(head) or (suffix(name) in JSON_SUFFIXES and "{" in head)


def tabular_sheets(name: str, stream: BinaryIO, schema: Schema, encoding: str = "") -> Iterator[Sheet]:
    """The sheets of a workbook, or the one that a JSON or delimited file makes."""
    check_known(name, stream)
    if is_workbook(stream):
        yield from workbooks.sheets(stream, schema)
    elif is_json(name, text := text_of(stream, encoding)):
        yield json_values.sheet(text)
    else:
        yield delimited.table(text, *delimited.layout(text, schema))
