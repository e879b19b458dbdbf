"""Rows of cells as an Excel workbook, within Excel's limits."""

import datetime
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

Cell = str | float | datetime.date | None

SHEET_ROWS = 1_048_576
CELL_LENGTH = 32_767  # In UTF-16 units, of which an emoji takes two.
CUT = "… (continued after the last column)"
# Where a long text may be cut, the best first: between the items of a list, then between words.
BREAKS = ("; ", " ", "\n")
LONGEST_ITEM = 1_000  # How far back to look for one. An id has at most 500 characters.
FIRST_YEAR = 1901  # Excel has no dates before 1900, and takes that for a leap year.
LONGEST_NUMBER = 10**15  # Excel keeps 15 digits.


def workbook(columns: Sequence[str], rows: Iterable[list[Cell]]) -> Iterator[bytes]:
    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "book").open("w+b") as file:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True, "nan_inf_to_errors": True}
        with xlsxwriter.Workbook(file, options) as book:
            sheets = Sheets(book, columns)
            for row in rows:
                sheets.append(_fitted(row))
        file.seek(0)
        yield from iter(lambda: file.read(2**16), b"")


class Sheets:
    """Goes on in a new sheet when one is full."""

    def __init__(self, book: Any, columns: Sequence[str]) -> None:
        self.book, self.columns = book, columns
        self.formats: dict[str, Any] = {}
        self._add_sheet()

    def append(self, row: list[Cell]) -> None:
        if self.line == SHEET_ROWS:
            self._add_sheet()
        for place, cell in enumerate(row):
            self._write(place, cell)
        self.line += 1

    def _add_sheet(self) -> None:
        self.sheet = self.book.add_worksheet()
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, len(self.columns) - 1, 26)
        self.sheet.write_row(0, 0, self.columns, self.book.add_format({"bold": True}))
        self.line: int = 1

    def _write(self, place: int, cell: Cell) -> None:
        if isinstance(cell, datetime.date):
            self._write_date(place, cell)
        elif isinstance(cell, str) or (isinstance(cell, int) and abs(cell) >= LONGEST_NUMBER):
            if cell:
                self.sheet.write_string(self.line, place, str(cell))
        else:
            self.sheet.write(self.line, place, cell)

    def _write_date(self, place: int, date: datetime.date) -> None:
        if date.year < FIRST_YEAR:
            self.sheet.write_string(self.line, place, date.isoformat())
            return
        pattern = "yyyy-mm-dd"
        if isinstance(date, datetime.datetime):
            # Excel knows no zones. The cell holds the time on the clock, and its format shows the offset.
            pattern += f' hh:mm:ss "{date:%z}"' if date.tzinfo else " hh:mm:ss"
            date = date.replace(tzinfo=None)
        if pattern not in self.formats:
            self.formats[pattern] = self.book.add_format({"num_format": pattern})
        self.sheet.write_datetime(self.line, place, date, self.formats[pattern])


def _fitted(row: list[Cell]) -> list[Cell]:
    """The row with what is too long for one cell carried on in more cells at its end."""
    carried: list[Cell] = []
    for place, cell in enumerate(row):
        if isinstance(cell, str) and _end_of_piece(cell, 0, CELL_LENGTH) < len(cell):
            end = _end_of_piece(cell, 0, CELL_LENGTH - len(CUT))
            row[place] = cell[:end] + CUT
            while end < len(cell):
                start, end = end, _end_of_piece(cell, end, CELL_LENGTH)
                carried.append(cell[start:end])
    return row + carried


def _end_of_piece(text: str, start: int, units: int) -> int:
    """Where to cut so that the text from `start` takes at most so many UTF-16 units."""
    if 2 * (len(text) - start) <= units:
        return len(text)
    encoded = text[start : start + units].encode("utf-16-le")[: 2 * units]
    end = start + len(encoded.decode("utf-16-le", errors="ignore"))  # Ignoring drops the half of an emoji.
    if end == len(text):
        return end
    for mark in BREAKS:
        if (found := text.rfind(mark, end - LONGEST_ITEM, end)) >= 0:
            return found + len(mark)
    return end
