"""Rows under named columns: what every format is read into."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corpora.readers.columns import Schema
from corpora.readers.text import as_text

HEAD_ROWS = 60  # The header is looked for this far down.
TOTAL = re.compile(r"(?i)(grand |sub)?totals?:?|sum:?|[合总共小]计[:：]?")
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
    headed: bool = True
    passed_over: list[str] = field(default_factory=list)
    mappable: bool = True  # False where the format itself says what is what.


class Header(NamedTuple):
    score: int
    position: int  # Among the rows of the head; -1 if there is no header.
    columns: list[str]


def find_header(head: Sequence[Sequence[Any]], schema: Schema) -> Header:
    """The row that names the most fields, below any titles and export details. Failing that, the likely columns."""
    rows = [[as_text(cell) for cell in row] for row in head]
    score, _, index = max(
        ((_score(row, n, rows, schema), sum(map(bool, row)), -n) for n, row in enumerate(rows)), default=(0, 0, 0)
    )
    if score:
        return Header(score, -index, _distinct(rows[-index]))
    widths = Counter(len(row) for row in rows if any(row))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    index = next((n for n, row in enumerate(rows) if len(row) == width and sum(map(bool, row)) * 2 > width), -1)
    if not schema.headless and 0 <= index < len(rows) - 1 and all(map(NAME.fullmatch, rows[index])):
        return Header(0, index, _distinct(rows[index]))
    return Header(0, -1, _distinct([""] * max(widths, default=0)))


def _score(row: list[str], index: int, rows: list[list[str]], schema: Schema) -> int:
    score = schema.score(row)
    if score != 1:
        return score
    # One known word is weak evidence: "news" may be a category, and "Title" the label of an export detail.
    filled = sum(map(bool, row))
    if any(cell and (len(cell) > 60 or NUMBER.fullmatch(cell)) for cell in row) or row[0].endswith(COLONS):
        return 0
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


def _is_filler(cells: Sequence[Any]) -> bool:
    texts = filter(None, map(as_text, cells))
    first = next(texts, "")
    if len(cells) > 1 and TOTAL.fullmatch(first):
        rest = list(texts)
        return bool(rest) and all(map(NUMBER.fullmatch, rest))
    return not first or (first.startswith("```") and first[3:].isalnum()) or first == "```"
