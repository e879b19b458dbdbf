"""One row as one document."""

import datetime as dt
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from corpora.readers.fields import Getter, at, getter, whole_text
from corpora.readers.mapping import Mapping
from corpora.readers.markup import Markup
from corpora.readers.records import EXPORTED_COLUMNS, Record, Unusable, flat, tidy, titled
from corpora.readers.sheets import Sheet
from corpora.readers.text import as_text
from corpora.readers.timing import Timing
from corpora.readers.zones import split_header
from eventsite import limits
from eventsite.text import plain, unguarded

NO_ID = frozenset({"nan", "NaN", "null", "NULL", "None", "NA", "N/A", "n/a", "#N/A", "\\N"})
# What spreadsheets leave around a long number, and what people add so that they leave it alone.
DRESSED_NUMBER = re.compile(r"""(?:="|b?["'])?(\d+)(?:\.0+|["'])?""")
RETWEETED_AUTHOR = re.compile(r"RT @([^\s:]+):")
CONTINUED = "… (continued after the last column)"  # Ends a cell of our Excel exports that could not hold its text.

Row = dict[str, Any]

_name = lru_cache(maxsize=4096)(as_text)  # Column names recur in every row.


class Layout:
    """Reads the rows that have one set of columns."""

    def __init__(self, mapping: Mapping, sheet: Sheet, markup_of: Callable[[tuple[str, ...], bool], Markup]) -> None:
        def field(name: str) -> Getter | None:
            return getter([sample.path(column) for column in mapping.of(name)]) if mapping.of(name) else None

        sample, self.shape, self.posts = mapping.sample, mapping.shape, mapping.kind == "tweets"
        self.text, self.title, self.id = field("text"), field("title"), field("id")
        self.author, self.category = field("author"), field("category")
        self.original_text, self.original_author = field("original_text"), field("original_author")
        if self.shape.id_format and len(mapping.of("id")) == len(self.shape.id):
            parts = [sample.path(column) for column in mapping.of("id")]
            self.id = lambda row: self.shape.id_format.format(*(as_text(at(row, part)) for part in parts))

        zones = [split_header(column)[1] for column in [*mapping.of("clock"), *mapping.of("time")[:1]]]
        header_zone, time = next(filter(None, zones), ""), field("time")
        self.timing = time and Timing(time, field("clock"), field("zone"), header_zone, mapping.time_from_id)
        self.time_name = mapping.shown().get("time", "time")

        self.exported = list(mapping.columns)[: len(EXPORTED_COLUMNS) - 1] == EXPORTED_COLUMNS[:-1] and any(
            column.partition(".")[0] == EXPORTED_COLUMNS[-1] for column in mapping.columns
        )
        self.guarded = self.exported and sheet.format == "CSV"
        self.plain = sheet.plain or self.exported
        self.text_markup = markup_of(tuple(mapping.of("text")), self.shape.html)
        self.title_markup = markup_of(tuple(mapping.of("title")), False)

        self.envelope = sample.path(mapping.envelope[:-1]) if mapping.envelope and not sheet.columns else ()
        self.used = {column.removeprefix(mapping.envelope if self.envelope else "") for column in mapping.used()}
        self.needed = {column for name, column in mapping.shown().items() if name not in ("clock", "zone")}
        self.is_table = bool(sheet.columns)
        self.has_others = bool(self.envelope) or any(column not in self.used for column in mapping.columns)

    def record(self, row: Row, order: str, zone: dt.tzinfo) -> Record:
        if self.exported:
            row = self._as_stored(row)
        written_text = whole_text(self.text(row)) if self.text else ""
        written_title = whole_text(self.title(row)) if self.title else ""
        _check_length(len(written_title) + len(written_text))
        text = self._cleaned(written_text, self.text_markup) if written_text else ""
        title = self._cleaned(written_title, self.title_markup).replace("\n", " ") if written_title else ""
        changed = text != written_text or title != written_title
        if self.original_text and (original := whole_text(self.original_text(row))):
            _check_length(len(text) + len(original))
            text = self._reposted(text, self._cleaned(original, self.text_markup), row)
        if self.posts and title:
            title, text = "", titled(title, text)
        if not text and not title:
            raise Unusable("It has no text.")
        record = Record(
            _id(self.id(row)) if self.id else "",
            title,
            text,
            None,
            self._author(row) if self.author else "",
            tidy(as_text(self.category(row))).partition("\n")[0] if self.category else "",
            self._metadata(row) if self.has_others else {},
            tidy(titled(written_title, written_text)) if changed else "",
        )
        longest = limits.LABEL_CHARACTERS
        if len(record.id) > longest or len(record.author) > longest or len(record.category) > longest:
            raise Unusable(f"Its id, author or category is over the limit of {longest} characters.")
        if self.timing:
            try:
                record.time = self.timing.read(row, order, zone)
            except ValueError:
                record.unread_time = record.metadata[self.time_name] = as_text(self.timing.time(row))[:100]
        return record

    def _cleaned(self, written: str, markup: Markup) -> str:
        text = written if self.plain else markup.undone(written)
        if text is not written:
            text = plain(text).strip()
        return "" if text in self.shape.placeholders else tidy(text)

    def _reposted(self, own: str, original: str, row: Row) -> str:
        """A retweet's own text is cut short, but its start always names the author."""
        if named := RETWEETED_AUTHOR.match(own):
            author = named[1]
        else:
            author = as_text(self.original_author(row)) if self.original_author else ""
        if not original:
            return own
        return self.shape.repost.format(own=own, author=author or "unknown", text=original)

    def _author(self, row: Row) -> str:
        author = as_text(self.author and self.author(row))
        return self._cleaned(author, self.text_markup) if self.text_markup.bytes else tidy(author)

    def _metadata(self, row: Row) -> dict[str, str]:
        record = at(row, self.envelope) if self.envelope else row
        columns = row if self.is_table or not isinstance(record, dict) else flat(record)
        metadata, size = {}, 0
        for column, value in columns.items():
            if value is not None and column not in self.used and (text := as_text(value)) and (name := _name(column)):
                metadata[name] = text
                size += len(name) + len(text)
        if size > limits.TEXT_CHARACTERS:
            raise Unusable(f"Its other columns are over the limit of {limits.TEXT_CHARACTERS:,} characters.")
        return metadata

    def _as_stored(self, row: Row) -> Row:
        """A row of our own export, without what was done to fit it for spreadsheets."""
        if self.guarded:
            return {column: unguarded(as_text(cell)) for column, cell in row.items()}
        if isinstance(text := row.get("text"), str) and text.endswith(CONTINUED):
            rest = [str(cell) for column, cell in row.items() if column not in EXPORTED_COLUMNS]
            stored = {column: row.get(column) for column in EXPORTED_COLUMNS}
            return stored | {"text": "".join([text.removesuffix(CONTINUED), *rest])}
        return row


def _id(value: Any) -> str:
    if isinstance(value, str) and value.isdecimal():
        return value
    text = as_text(value)
    number = DRESSED_NUMBER.fullmatch(text)
    return number[1] if number else "" if text in NO_ID else text


def _check_length(characters: int) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise Unusable(f"Its text is over the limit of {limits.TEXT_CHARACTERS:,} characters.")
