"""What a row is read into: a document, or the reason why it is none."""

import datetime as dt
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from corpora.readers.text import UNREADABLE, UNREADABLE_REASON, as_text
from eventsite.text import plain

ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+?\d\d|\d{10,}0{6}")
SHOWN_CHARACTERS = 10_000
EXPORTED_COLUMNS = ["id", "time", "title", "text", "author", "category", "metadata"]  # Of our own document exports.


class Record(Struct, gc=False):
    id: str  # Empty if the row has none.
    title: str
    text: str  # A post, or an article's body.
    time: dt.datetime | None
    author: str
    category: str
    metadata: dict[str, str]  # The row's other columns.
    written: str = ""  # The whole text with its markup and escapes, if it had any.
    unread_time: str = ""  # What stood for the time, if it could not be read.

    @property
    def whole_text(self) -> str:
        return titled(self.title, self.text)

    @property
    def has_rounded_id(self) -> bool:
        return not (self.id.isdecimal() and self.id[-1] != "0") and bool(ROUNDED.fullmatch(self.id))


class Rejected(Struct, gc=False):
    file: str
    place: str
    reason: str
    content: str


class Unusable(Exception):
    """The row is no document. The message is the reason that the user reads."""


def titled(title: str, text: str) -> str:
    return f"{title}\n{text}" if title and text else title or text


def shown(row: Mapping[str, Any] | str) -> str:
    """A rejected row's content."""
    if not isinstance(row, str):
        row = json.dumps({name: as_text(value) for name, value in flat(row).items()}, ensure_ascii=False)
    return plain(row[:SHOWN_CHARACTERS]).replace(UNREADABLE, "\ufffd")


def flat(row: Mapping[str, Any]) -> Mapping[str, Any]:
    """A record with the fields of its objects as columns, such as `user.name`."""
    if dict not in map(type, row.values()):
        return row
    columns = {}
    for name, value in row.items():
        if isinstance(value, dict):
            columns.update({f"{name}.{key}": inner for key, inner in value.items()})
        else:
            columns[name] = value
    return columns


def tidy(text: str) -> str:
    """The same text, whichever system saved it."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    if UNREADABLE in text:
        raise Unusable(UNREADABLE_REASON)
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))
