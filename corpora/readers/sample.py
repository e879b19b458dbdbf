"""The first rows of a sheet, by which its columns are judged."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Any

from corpora.readers.columns import simplified
from corpora.readers.fields import MOST_FIELDS, Path, at, fields_of, whole_text
from corpora.readers.sheets import Broken, Row, Sheet

SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 20_000_000
LINK = re.compile(r"(?i)(?:https?://|www\.|(?:twitter|x|weibo)\.com/)\S+")


class Sample:
    def __init__(self, sheet: Sheet, rows: Iterable[Row]) -> None:
        self.rows, self.numbered = _first_rows(rows), sheet.columns
        self.paths: dict[str, Path] = {column: (column,) for column in sheet.columns}
        self._cells: dict[str, list[Any]] = {}
        self._verdicts: dict[tuple[str, Callable[[Any], object]], float] = {}
        self._by_keys: dict[tuple[str, ...], dict[str, Path]] = {}
        for row in [] if sheet.columns else self.rows:
            if len(self.paths) < MOST_FIELDS:
                fields = fields_of(row)
                self.paths |= fields
                self._by_keys.setdefault(tuple(row), {}).update(fields)

    def columns_of(self, row: dict[str, Any]) -> list[str]:
        """The columns that rows with the same keys as this one may have. Where it has null, others may have objects."""
        if self.numbered:
            return self.numbered
        under_nulls = {name: path for name, path in self.paths.items() if row.get(path[0], "") is None}
        fields = fields_of(row) | self._by_keys.get(tuple(row), {}) | under_nulls
        if len(self.paths) < 2 * MOST_FIELDS:
            self.paths |= fields
        return list(fields)

    def path(self, column: str) -> Path:
        return self.paths.get(column) or tuple(column.split("."))

    def cell(self, row: dict[str, Any], column: str) -> Any:
        return at(row, self.path(column))

    def cells(self, column: str) -> list[Any]:
        """Those that are not blank."""
        if column not in self._cells:
            cells = (self.cell(row, column) for row in self.rows)
            self._cells[column] = [cell for cell in cells if whole_text(cell)]
        return self._cells[column]

    def texts(self, columns: Iterable[str]) -> list[str]:
        return [whole_text(cell) for column in columns for cell in self.cells(column)]

    def share(self, column: str, test: Callable[[Any], object]) -> float:
        """How many of a column's first values pass a test, from 0 to 1."""
        if (column, test) not in self._verdicts:
            cells = self.cells(column)[:20]
            self._verdicts[column, test] = sum(bool(test(cell)) for cell in cells) / (len(cells) or 1)
        return self._verdicts[column, test]

    def holds_links(self, column: str) -> bool:
        return self.share(column, _is_link) >= 0.9

    def meant_by(self, choice: str, columns: Collection[str]) -> list[str]:
        """The columns that a user's choice names, by the closest reading that fits any."""
        number = choice.removeprefix("column ")
        if choice not in columns and number.isdecimal() and 0 < int(number) <= len(self.numbered):
            return [self.numbered[int(number) - 1]]
        readings: list[Callable[[str], bool]] = [
            lambda column: column == choice,
            lambda column: _letters(column) == _letters(choice) != "",
            lambda column: (
                simplified(column) == _letters(choice) != ""
            ),  # "Text" for "Text (original)", not the reverse.
            lambda column: column.endswith(f".{choice}") and column.count(".") == choice.count(".") + 1,  # Enveloped.
            lambda column: not self.numbered and choice.endswith(f".{column}"),  # With the path of the list before it.
        ]
        return next((found for fits in readings if (found := list(filter(fits, columns)))), [])


def _first_rows(rows: Iterable[Row]) -> list[dict[str, Any]]:
    first, size = [], 0
    for _, row in islice(rows, SAMPLE_ROWS):
        if not isinstance(row, Broken):
            first.append(row)
            size += sum(len(cell) for cell in row.values() if isinstance(cell, str))
        if size > SAMPLE_CHARACTERS:
            break
    return first


def _is_link(cell: Any) -> bool:
    return isinstance(cell, str) and bool(LINK.fullmatch(cell.strip()))


def _letters(name: str) -> str:
    return simplified(re.sub(r"[()\[\]（）]", "", name))
