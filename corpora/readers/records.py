"""One row as one document."""

import datetime as dt
import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from corpora.readers.dates import read_date, unreadable
from corpora.readers.options import FIELDS
from corpora.readers.text import UNREADABLE, UNREADABLE_REASON, as_text
from eventsite import limits
from eventsite.text import plain, unguarded

NO_ID = frozenset({"nan", "NaN", "null", "NULL", "None", "NA", "N/A", "n/a", "#N/A", "\\N"})
# What spreadsheets leave around a long number, and what people add so that they leave it alone.
DRESSED_NUMBER = re.compile(r"""(?:="|')?(\d+)(?:\.0+|")?""")
ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+?\d\d|\d{10,}0{6}")
ONLY_CLOCK = re.compile(r"\d\d?:\d\d[^/-]{0,12}")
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

    @property
    def whole_text(self) -> str:
        return f"{self.title}\n{self.text}" if self.title and self.text else self.title or self.text

    @property
    def has_rounded_id(self) -> bool:
        return bool(ROUNDED.fullmatch(self.id))


class Rejected(Struct, gc=False):
    file: str
    place: str
    reason: str
    content: str


class Unusable(Exception):
    """The row is no document. The message is the reason that the user reads."""


def shown(row: Mapping[str, Any] | str) -> str:
    """A rejected row's content."""
    if not isinstance(row, str):
        row = json.dumps({name: as_text(value) for name, value in row.items()}, ensure_ascii=False)
    return plain(row[:SHOWN_CHARACTERS]).replace(UNREADABLE, "\ufffd")


def tidy(value: Any) -> str:
    """The same text, whichever system saved it."""
    text = as_text(value)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    if UNREADABLE in text:
        raise Unusable(UNREADABLE_REASON)
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


class Layout:
    """Where rows with one set of columns keep each field."""

    def __init__(self, columns: Collection[str], mapping: dict[str, str], kind: str, format: str) -> None:
        self.text, self.title, self.time, self.id, self.author, self.category = map(mapping.get, FIELDS)
        self.clock = mapping.get("clock")
        self.used = {mapping[field] for field in FIELDS if field in mapping}
        self.others = [(column, name) for column in columns if column not in self.used and (name := as_text(column))]
        self.escaped = kind == "tweets"
        self.exported = format == "CSV" and list(columns) == EXPORTED_COLUMNS

    def time_in(self, row: Mapping[Any, Any]) -> Any:
        time = row.get(self.time)
        if self.clock and ONLY_CLOCK.fullmatch(clock := as_text(row.get(self.clock))):
            day = as_text(time).removesuffix(" 00:00:00")
            if day and ":" not in day and not (day.isdecimal() and len(day) > 8):  # Not a whole time already.
                return f"{day} {clock}"
        return time

    def record(self, row: Mapping[Any, Any], order: str, zone: dt.tzinfo) -> Record:
        if self.exported:
            row = {column: unguarded(as_text(cell)) for column, cell in row.items()}
        text = tidy(row.get(self.text))
        if self.escaped and "&" in text:  # X escapes just these three.
            text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        title = tidy(row.get(self.title)).replace("\n", " ") if self.title else ""
        if not text and not title:
            raise Unusable("It has no text.")
        try:
            time = read_date(self.time_in(row), order, zone)
        except ValueError:
            raise Unusable(unreadable(as_text(self.time_in(row)))) from None
        record = Record(
            _id(row.get(self.id)),
            title,
            text,
            time,
            tidy(row.get(self.author)) if self.author else "",
            tidy(row.get(self.category)).partition("\n")[0] if self.category else "",
            {name: value for column, name in self.others if (value := as_text(row.get(column)))},
        )
        _check_lengths(record)
        return record


def _id(value: Any) -> str:
    text = as_text(value)
    if text.isdecimal():
        return text
    number = DRESSED_NUMBER.fullmatch(text)
    return number[1] if number else "" if text in NO_ID else text


def _check_lengths(record: Record) -> None:
    if len(record.title) + len(record.text) > limits.TEXT_CHARACTERS:
        raise Unusable(f"Its text is over the limit of {limits.TEXT_CHARACTERS:,} characters.")
    if max(len(record.id), len(record.author), len(record.category)) > limits.LABEL_CHARACTERS:
        raise Unusable(f"Its id, author or category is over the limit of {limits.LABEL_CHARACTERS} characters.")
    if record.metadata and sum(map(len, [*record.metadata, *record.metadata.values()])) > limits.TEXT_CHARACTERS:
        raise Unusable(f"Its other columns are over the limit of {limits.TEXT_CHARACTERS:,} characters.")
