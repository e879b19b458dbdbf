"""Files as documents."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, BinaryIO
from zoneinfo import ZoneInfo

from msgspec import Struct

from corpora.readers import delimited, feeds, formats, posts, prose
from corpora.readers.dates import OrderNeeded, settle_order
from corpora.readers.files import naming, unpack
from corpora.readers.mapping import Mapper
from corpora.readers.names import document_schema
from corpora.readers.options import FIELDS, Options
from corpora.readers.records import Layout, Record, Rejected, Unusable, shown
from corpora.readers.sheets import Broken, Sheet
from corpora.readers.text import Text, as_text
from eventsite.errors import Refusal

SAMPLE_ROWS = 200
SOURCES_KEPT = 20
HOW_TO_ORDER = "Choose the date order in the preview, or with the option date_order (--date-order)."
TEXT_SUFFIX = re.compile(r"(\.(te?xt|md|\d+))?")


class Source(Struct):
    """How one file or sheet was read."""

    name: str
    format: str
    encoding: str
    columns: dict[str, str]  # Each with the start of its first value.
    mapping: dict[str, str]
    passed_over: list[str]  # Sheets of its workbook that have no such header, or are hidden.
    date_order: str = ""


class Reader:
    """Reads files for a corpus of one kind, "tweets" or "articles", and remembers how it read the first few."""

    def __init__(self, kind: str, options: Options, zone: dt.tzinfo = dt.UTC, most_rows: int | None = None) -> None:
        self.kind, self.options = kind, options
        self.most_rows = most_rows  # Of one sheet, for a preview.
        self.zone = ZoneInfo(options.time_zone) if options.time_zone else zone
        self.chosen = {field: name for field, name in options.columns.items() if (kind, field) != ("tweets", "title")}
        self.schema, self.usual_schema = document_schema(kind, self.chosen), document_schema(kind, {})
        self.sources: list[Source] = []

    def read(self, name: str, stream: BinaryIO) -> Iterator[Record | Rejected]:
        """A bad row is rejected. A file that is ambiguous, damaged or over a limit is a `Refusal`."""
        for path, member in unpack(name, stream):
            empty = True
            try:
                with naming(path):
                    if path.startswith(f"{name}/"):
                        formats.check_member(path)
                    for sheet in self._sheets(path, member):
                        for item in self.read_sheet(f"{path}, {sheet.title}" if sheet.title else path, sheet):
                            empty = False
                            yield item
            except formats.UnknownFormat as refusal:
                if member is stream:
                    raise
                yield Rejected(path, "", str(refusal).removeprefix(f"{path}: "), "")
            else:
                if empty:
                    yield Rejected(path, "", "It holds no documents.", "")

    def _sheets(self, name: str, stream: BinaryIO) -> Iterator[Sheet]:
        formats.check_known(name, stream)
        encoding = self.options.encoding
        if not formats.is_workbook(stream):
            if feeds.is_feed(stream):
                return iter([feeds.sheet(stream, encoding)])
            if TEXT_SUFFIX.fullmatch(formats.suffix(name)) and self._is_prose(
                name, text := formats.text_of(stream, encoding)
            ):
                return iter([prose.sheet(name, text, self.kind)])
        return formats.tabular_sheets(name, stream, self.schema, encoding)

    def _is_prose(self, name: str, text: Text) -> bool:
        """Spreadsheets save tables as .txt too, and people paste them."""
        if formats.is_json(name, text) or self.schema.headless:
            return False
        _, header = delimited.layout(text, self.schema)
        if header.score > 1 or (header.score and header.position == 0):
            return False
        tabs = {line.strip().count("\t") for line in islice(text.lines(), SAMPLE_ROWS) if line.strip()}
        return not tabs or 0 in tabs

    def notes(self) -> list[str]:
        left_out = (source for source in self.sources if source.passed_over)
        return [f"Sheets left out beside {source.name}: {', '.join(source.passed_over)}." for source in left_out]

    def read_sheet(self, name: str, sheet: Sheet) -> Iterator[Record | Rejected]:
        return _SheetReader(self, name, sheet).read()


class _SheetReader:
    def __init__(self, reader: Reader, name: str, sheet: Sheet) -> None:
        self.reader, self.name, self.sheet = reader, name, sheet
        sample = [row for _, row in islice(self._rows(), SAMPLE_ROWS) if not isinstance(row, Broken)]
        if sheet.mappable:
            self.mapper = Mapper(sheet, reader.schema, reader.chosen, sample)
        else:
            self.mapper = Mapper(sheet, reader.usual_schema, {}, [])
        self.layout = lru_cache(maxsize=256)(self._layout)  # Each JSON record has keys of its own.

    def _layout(self, keys: tuple[str, ...]) -> Layout:
        columns = self.sheet.columns or keys
        return Layout(columns, self.mapper.match(columns), self.reader.kind, self.sheet.format)

    def _rows(self) -> Iterator[tuple[int, Any]]:
        for number, row in islice(self.sheet.rows(), self.reader.most_rows):
            yield number, row if self.sheet.columns or isinstance(row, Broken) else posts.flat(row)

    def _source(self) -> Source:
        columns, first = self.mapper.columns[:500], next(iter(self.mapper.sample), {})
        return Source(
            self.name,
            self.sheet.format,
            self.sheet.encoding.replace("_", "-").upper(),
            {as_text(column)[:200]: as_text(first.get(column))[:40] for column in columns},
            {field: as_text(column) for field, column in self.mapper.match(columns).items() if field in FIELDS},
            self.sheet.passed_over,
        )

    def read(self) -> Iterator[Record | Rejected]:
        source, done = self._source(), 0
        if len(self.reader.sources) < SOURCES_KEPT:
            self.reader.sources.append(source)
        if self.mapper.sample:
            self.mapper.check()
        try:
            for item in self._items(self._rows(), self.reader.options.date_order):
                done += 1
                yield item
        except OrderNeeded:
            rows = (pair for pair in self._rows() if not isinstance(pair[1], Broken))
            times = ((f"{self.sheet.unit} {n}", self.layout(tuple(row)).time_in(row)) for n, row in rows)
            source.date_order = settle_order(times, HOW_TO_ORDER)
            yield from self._items(islice(self._rows(), done, None), source.date_order)

    def _items(self, rows: Iterator[tuple[int, Any]], order: str) -> Iterator[Record | Rejected]:
        width, zone = len(self.sheet.columns), self.reader.zone
        for number, row in rows:
            if isinstance(row, Broken):
                yield Rejected(self.name, f"{self.sheet.unit} {number}", row.reason, shown(row.content))
                continue
            layout = self.layout(tuple(row))
            try:
                # Half of a row that an unquoted line break split would pass for a document.
                if len(row) < width and not layout.used <= row.keys():
                    raise Unusable(f"It has {len(row)} of the table's {width} cells.")
                yield layout.record(row, order, zone)
            except Unusable as reason:
                yield Rejected(self.name, f"{self.sheet.unit} {number}", str(reason), shown(row))


def nothing_read(first: Rejected | None) -> Refusal:
    if first is None:
        return Refusal("There is nothing to import.")
    place = ", ".join(filter(None, [first.file, first.place]))
    return Refusal(f"No document could be read. {place}: {first.reason}")
