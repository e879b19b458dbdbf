"""Files as documents."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO
from zoneinfo import ZoneInfo

from corpora.readers import delimited, feeds, formats, json_values, prose, x_archive
from corpora.readers.files import Member, members, naming
from corpora.readers.names import document_schema
from corpora.readers.options import Options
from corpora.readers.questions import ask
from corpora.readers.records import Record, Rejected
from corpora.readers.sample import SAMPLE_ROWS
from corpora.readers.sheet_reader import SheetReader, Source
from corpora.readers.sheets import Sheet
from corpora.readers.text import Text, UnknownEncoding
from eventsite.errors import Refusal

SOURCES_KEPT = 20
TEXT_SUFFIX = re.compile(r"(\.(te?xt|md|\d+))?")


class Reader:
    """Reads files for a corpus of one kind, "tweets" or "articles", and remembers how it read the first few."""

    def __init__(self, kind: str, options: Options, zone: dt.tzinfo = dt.UTC, most_rows: int | None = None) -> None:
        self.kind, self.options = kind, options
        self.most_rows = most_rows  # Of one sheet, for a preview.
        self.zone = ZoneInfo(options.time_zone) if options.time_zone else zone
        self.schema = document_schema(kind, options)
        self.sources: list[Source] = []
        self._companions = x_archive.Companions()

    def read(self, name: str, stream: BinaryIO) -> Iterator[Record | Rejected]:
        """A bad row is rejected. A file that is ambiguous, damaged or over a limit is a `Refusal`."""
        for member in members(name, stream, x_archive.files_to_read, self.options.encoding):
            try:
                with naming(member.path):
                    yield from self._read_member(member)
            except UnknownEncoding as refusal:
                raise ask(str(refusal), "encoding") from None
            except formats.UnknownFormat as refusal:
                if member.stream is stream:
                    raise
                yield Rejected(member.path, "", str(refusal).removeprefix(f"{member.path}: "), "")

    def read_values(self, name: str, values: list[Any]) -> Iterator[Record | Rejected]:
        """Records that are in memory, read as the same ones in a JSON file would be."""
        return self._read_sheet(name, json_values.parsed_sheet(values, self.schema, self.options.records_path))

    def notes(self) -> list[str]:
        notes = []
        for source in self.sources:
            if source.passed_over:
                parts = "Sheets" if source.format == "Excel" else "Lists"
                notes.append(f"{parts} left out beside {source.name}: {', '.join(source.passed_over)}.")
            if source.time_from_ids:
                notes.append(f"{source.name} has no column of times, so they were taken from X's ids.")
        return notes

    def _read_member(self, member: Member) -> Iterator[Record | Rejected]:
        if member.among:
            formats.check_member(member.path)
        formats.check_known(member.path, member.stream)
        if (sheets := self._sheets(member)) is None:
            return
        empty = True
        for sheet in sheets:
            items = self._read_sheet(f"{member.path}, {sheet.title}" if sheet.title else member.path, sheet)
            if first := next(items, None):
                empty = False
                yield first
                yield from items
        if empty:
            yield Rejected(member.path, "", "It holds no documents.", "")

    def _read_sheet(self, name: str, sheet: Sheet) -> Iterator[Record | Rejected]:
        reader = SheetReader(name, sheet, self.kind, self.options, self.zone, self.most_rows)
        if len(self.sources) < SOURCES_KEPT:
            self.sources.append(reader.source)
        return reader.read()

    def _sheets(self, member: Member) -> list[Sheet] | None:
        """None for a file that only says more about the documents of another."""
        name, stream = member.path, member.stream
        if formats.is_binary(stream):
            return list(formats.tabular_sheets(name, stream, self.schema))
        if feeds.is_feed(stream):
            return [feeds.sheet(stream, self.options.encoding)]
        text = formats.text_of(stream, self.options.encoding)
        if structured := formats.structured_sheet(name, text, self.schema, self.options.records_path):
            sheet = self._companions.take(text.head(), structured)
            return [sheet] if sheet else None
        one_of_many = self.kind != "tweets" and member.among > 1
        if TEXT_SUFFIX.fullmatch(formats.suffix(name)) and self._is_prose(text, one_of_many):
            return [prose.sheet(name, text, self.kind, one_of_many)]
        return [delimited.table(text, *delimited.layout(text, self.schema))]

    def _is_prose(self, text: Text, one_of_many: bool) -> bool:
        """Spreadsheets save tables as .txt too, and people paste them."""
        if self.schema.headless or self.schema.header_row:
            return False
        tabs = {line.strip().count("\t") for line in islice(text.lines(), SAMPLE_ROWS) if line.strip()}
        if one_of_many:  # An article may hold a table, or start with a word like 正文, and still be an article.
            names = re.split("[\t,;|]", next(text.lines(), ""))
            return self.schema.score(names) < 2 and (len(tabs) != 1 or 0 in tabs)
        _, header = delimited.layout(text, self.schema)
        if header.score > 1 or (header.score and header.position == 0):
            return False
        return not tabs or 0 in tabs


def nothing_read(first: Rejected | None) -> Refusal:
    if first is None:
        return Refusal("There is nothing to import.")
    place = ", ".join(filter(None, [first.file, first.place]))
    return Refusal(f"No document could be read. {place}: {first.reason}")
