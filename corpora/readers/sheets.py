"""Rows under named columns: what every format is read into."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corpora.readers.columns import Schema
from corpora.readers.dates import looks_like_date
from corpora.readers.text import as_text

UNITS = (
    r"(posts?|tweets?|articles?|rows?|records?|items?|results?|entries|messages?|mentions?|documents?|[条篇行]\w{0,2})"
)
TOTAL = re.compile(
    rf"""( ((grand\ |sub)?totals?|sum|count|[合总共小]计|总数|共) (\ (number\ of\ )?{UNITS})? \ ?[:：=]?
           (\ ?\d[\d,.]*\ ?{UNITS}?)?
         | \(?\d[\d,]*\ {UNITS}(\ (in\ )?total|\ selected|\ affected)?\)? ) [.。]?""",
    re.IGNORECASE | re.VERBOSE,
)
COLONS = (":", "：")
NUMBER = re.compile(r"[-+\d.,% ]*")
NAME = re.compile(r"[A-Za-z_][\w.-]{0,39}( [\w.()-]{1,15}){0,2}|[\u4e00-\u9fff\w]{1,6}(?<!\d)|", re.ASCII)


class Broken(NamedTuple):
    """A row that could not be split into cells."""

    reason: str
    content: str


Row = tuple[int, dict[str, Any] | Broken]  # With its number, as an editor or a spreadsheet shows it.
Cells = tuple[int, Sequence[Any] | Broken]


@dataclass
class Sheet:
    format: str
    rows: Callable[[], Iterator[Row]]  # Starts again at each call, which ends the reading before it.
    unit: str = "line"
    title: str = ""  # Its name in a workbook.
    encoding: str = ""
    columns: list[str] = field(default_factory=list)  # Of a table; the rows of other formats each have their own.
    header_row: int = 0  # Of a table, from 1; 0 if it has none.
    passed_over: list[str] = field(default_factory=list)  # Sheets or lists beside it that are not read.
    lists: dict[str, bool] = field(default_factory=dict)  # In nested JSON: each list's path, and whether it is read.
    mappable: bool = True  # False where the format itself says what is what.
    plain: bool = False  # Whether its texts are known to be free of markup.


class Header(NamedTuple):
    score: int
    position: int  # Among the rows of the head; -1 if there is no header.
    columns: list[str]


def find_header(head: Sequence[Sequence[Any]], schema: Schema) -> Header:
    """The row that names the most fields, below any titles and export details. Failing that, the likely columns."""
    rows = [[as_text(cell) for cell in row] for row in head]
    if schema.header_row is not None:
        declared = rows[schema.header_row - 1 : schema.header_row] if schema.header_row else []
        if declared:
            return Header(schema.score(declared[0]), schema.header_row - 1, _distinct(declared[0]))
        return _no_header(rows)
    score, _, index = max(
        ((_score(row, n, rows, schema), sum(map(bool, row)), -n) for n, row in enumerate(rows)), default=(0, 0, 0)
    )
    if score:
        return Header(score, -index, _distinct(rows[-index]))
    widths = Counter(len(row) for row in rows if any(row))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    index = next((n for n, row in enumerate(rows) if len(row) == width and sum(map(bool, row)) * 2 > width), -1)
    if 0 <= index < len(rows) - 1:
        named = not schema.headless and all(map(NAME.fullmatch, rows[index]))
        if named or (schema.needed and _heads_figures(rows[index], rows[index + 1 :])):
            return Header(0, index, _distinct(rows[index]))
    return _no_header(rows)


def _no_header(rows: list[list[str]]) -> Header:
    return Header(0, -1, _distinct([""] * max((len(row) for row in rows if any(row)), default=0)))


def _heads_figures(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row is all words though some column holds only numbers or dates below it."""

    def is_figure(cell: str) -> bool:
        return bool(NUMBER.fullmatch(cell)) or looks_like_date(cell)

    if any(len(cell) > 100 or is_figure(cell) for cell in row if cell):
        return False
    columns = zip(*(other for other in below[:20] if len(other) == len(row) and any(other)), strict=True)
    return any(name and all(cells) and all(map(is_figure, cells)) for name, cells in zip(row, columns, strict=False))


def _score(row: list[str], index: int, rows: list[list[str]], schema: Schema) -> int:
    score = schema.score(row)
    if score != 1:
        return score
    # One known word is weak evidence: "news" may be a category, and "Title" the label of an export detail.
    filled = sum(map(bool, row))
    if any(cell and (len(cell) > 60 or NUMBER.fullmatch(cell)) for cell in row) or row[0].endswith(COLONS):
        return 0
    if schema.headless and len(row) == 1 and any(map(any, rows[:index])):
        return 0  # A word in a plain list.
    above = rows[index - 1]
    if index > (not schema.headless) and sum(map(bool, above)) == filled and not above[0].endswith(COLONS):
        return 0
    column = row.index(next(iter(schema.match(row).values())))
    return 0 if any(other != row and other[column : column + 1] == [row[column]] for other in rows) else 1


def _distinct(names: list[str]) -> list[str]:
    return [name if name and names.index(name) == n else f"column {n + 1}" for n, name in enumerate(names)]


def rows_under(header: Header, grid: Iterator[Cells]) -> Iterator[Row]:
    """The rows of data: not what stands above the header, nor blank rows, totals or the header again."""
    columns, width = header.columns, len(header.columns)
    names: Sequence[Any] | Broken = ()
    for _ in range(header.position + 1):
        _, names = next(grid)
    for number, cells in grid:
        if isinstance(cells, Broken):
            yield number, cells
        elif len(cells) > width and any(map(as_text, cells[width:])):
            reason = f"It has {len(cells)} cells and the table {width}. Put quotes around text that holds a separator."
            yield number, Broken(reason, " | ".join(map(as_text, cells)))
        elif cells != names and not _is_filler(cells):
            yield number, dict(zip(columns, cells, strict=False))


def table_sheet(format: str, header: Header, grid: Callable[[], Iterator[Cells]], **details: Any) -> Sheet:
    return Sheet(
        format, lambda: rows_under(header, grid()), columns=header.columns, header_row=header.position + 1, **details
    )


def _is_filler(cells: Sequence[Any]) -> bool:
    texts = filter(None, map(as_text, cells))
    first = next(texts, "")
    if len(first) < 40 and TOTAL.fullmatch(first):
        rest = list(texts)
        has_figure = bool(rest) or any(map(str.isdigit, first))
        return has_figure and all(NUMBER.fullmatch(cell) or TOTAL.fullmatch(cell) for cell in rest)
    return not first or (first.startswith("```") and first[3:].isalnum()) or first == "```"
