"""One sheet's rows as documents."""

import datetime as dt
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct

from corpora.readers.dates import OrderNeeded, settle_order
from corpora.readers.fields import whole_text
from corpora.readers.footers import without_footers
from corpora.readers.layout import Layout
from corpora.readers.mapping import Mapping
from corpora.readers.markup import Markup
from corpora.readers.options import NO_COLUMN, Options
from corpora.readers.questions import ask, how_to_answer
from corpora.readers.records import Record, Rejected, Unusable, shown
from corpora.readers.sample import Sample
from corpora.readers.sheets import Broken, Row, Sheet
from corpora.readers.text import as_text
from eventsite.errors import Refusal

LAYOUTS_KEPT = 4096  # Each JSON record may have keys of its own.


class Source(Struct):
    """How one file or sheet was read."""

    name: str
    format: str
    encoding: str
    columns: dict[str, str]  # Each with the start of its first value.
    mapping: dict[str, str]
    passed_over: list[str]  # Sheets of its workbook, or lists of its JSON, that were not read.
    shape: str = ""  # The name of its known shape.
    header_row: int | None = None  # Of a table; 0 if it has none.
    lists: dict[str, bool] = {}  # In nested JSON: each list's path, and whether it was read.
    time_from_ids: bool = False
    date_order: str = ""


class SheetReader:
    def __init__(
        self, name: str, sheet: Sheet, kind: str, options: Options, zone: dt.tzinfo, most_rows: int | None
    ) -> None:
        self.name, self.sheet, self.kind, self.options, self.zone = name, sheet, kind, options, zone
        self.most_rows = most_rows
        self.chosen = options.columns if sheet.mappable else {}
        if kind == "tweets":
            self.chosen.pop("title", None)
        self.sample = Sample(sheet, self._rows())
        self.mapping = Mapping(self.sample, list(self.sample.paths), kind, self.chosen)
        self.source = self._source()
        self._layouts: dict[tuple[str, ...], Layout] = {}
        self._markup = cache(lambda columns, is_html: Markup(self.sample.texts(columns), kind, is_html))

    def _rows(self) -> Iterator[Row]:
        sheet, rows = self.sheet, self.sheet.rows()
        if sheet.columns or sheet.format == "Text":
            rows = without_footers(rows, len(sheet.columns))
        return rows if self.most_rows is None else islice(rows, self.most_rows)

    def _source(self) -> Source:
        sheet, first = self.sheet, next(iter(self.sample.rows), {})
        starts = {column: whole_text(self.sample.cell(first, column))[:40] for column in self.mapping.columns[:500]}
        return Source(
            self.name,
            sheet.format,
            sheet.encoding.replace("_", "-").upper(),
            {as_text(column)[:200]: start for column, start in starts.items()},
            self.mapping.shown(),
            [as_text(name) for name in sheet.passed_over],
            self.mapping.shape.name,
            sheet.header_row if sheet.columns else None,
            {as_text(path): is_read for path, is_read in sheet.lists.items()},
            self.mapping.time_from_id,
        )

    def _layout(self, row: dict[str, Any]) -> Layout:
        keys = () if self.sheet.columns else tuple(row)
        if (layout := self._layouts.get(keys)) is None:
            if len(self._layouts) == LAYOUTS_KEPT:
                self._layouts.clear()
            columns = self.sample.columns_of(row)
            is_usual = set(columns) == set(self.mapping.columns)
            mapping = self.mapping if is_usual else Mapping(self.sample, columns, self.kind, self.chosen)
            layout = self._layouts[keys] = Layout(mapping, self.sheet, self._markup)
        return layout

    def _check(self) -> None:
        path, lists = self.options.records_path, self.source.lists
        if path not in ("", NO_COLUMN) and self.sheet.format.startswith("JSON") and not self.sample.rows:
            known = f"Its lists are {', '.join(f'“{name}”' for name in lists)}." if lists else "It has no inner list."
            raise ask(f"It has no records at “{path}”. {known}", "records_path")
        if self.sample.rows and self.sheet.mappable:
            self.mapping.check()
        elif len(self.sample.rows) > 1 and self.sheet.format == "Text" and self.sample.holds_links("text"):
            raise Refusal("It holds only links, and nothing is fetched from an address.")

    def read(self) -> Iterator[Record | Rejected]:
        self._check()
        done = 0
        try:
            for number, row in self._rows():
                yield self._item(number, row, self.options.date_order)
                done += 1
        except OrderNeeded:
            self.source.date_order = settle_order(self._written_dates(), how_to_answer("date_order"))
            for number, row in islice(self._rows(), done, None):
                yield self._item(number, row, self.source.date_order)

    def _written_dates(self) -> Iterator[tuple[str, Any]]:
        for number, row in self._rows():
            if not isinstance(row, Broken) and (timing := self._layout(row).timing):
                yield f"{self.sheet.unit} {number}", timing.written_date(row)

    def _item(self, number: int, row: dict[str, Any] | Broken, order: str) -> Record | Rejected:
        if isinstance(row, Broken):
            return Rejected(self.name, f"{self.sheet.unit} {number}", row.reason, shown(row.content))
        layout, width = self._layout(row), len(self.sheet.columns)
        try:
            # Half of a row that an unquoted line break split would pass for a document.
            if len(row) < width and not layout.needed <= row.keys():
                raise Unusable(f"It has {len(row)} of the table's {width} cells.")
            return layout.record(row, order, self.zone)
        except Unusable as reason:
            return Rejected(self.name, f"{self.sheet.unit} {number}", str(reason), shown(row))
