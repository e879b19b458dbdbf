"""CSV and TSV, whatever the separator."""

import csv
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from corpora.readers.columns import Schema
from corpora.readers.options import HEAD_ROWS
from corpora.readers.sheets import Broken, Cells, Header, Sheet, find_header, table_sheet
from corpora.readers.text import Text
from eventsite import limits

ONE_COLUMN = "\x1f"  # A separator that never occurs, so that commas typed in the only column stay in it.
SEPARATORS = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "CSV", ONE_COLUMN: "CSV"}

csv.field_size_limit(sys.maxsize >> 33)  # The default of 131,072 is below our own limit on a text.


def split(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    """Rows of cells. Where quoting fails, the line is taken as typed, so a stray quote swallows no other row."""
    source, returned, taken = iter(lines), list[str](), list[str]()

    def feed() -> Iterator[str]:
        size = 0
        while (line := returned.pop() if returned else next(source, None)) is not None:
            size = size + len(line) if taken else 0
            taken.append(line)
            if size > 2 * limits.TEXT_CHARACTERS:
                return
            yield line + "\n"

    number, width = 1, 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(taken) == 1:
                    width = len(cells) or width
                elif separator == "\t" and _are_whole_rows(taken, width or len(cells)):
                    raise csv.Error  # One post opens a quote, and a later one happens to end with one.
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, taken[0].split(separator)
            number += 1
            returned.extend(reversed(taken[1:]))
            taken.clear()


def _are_whole_rows(lines: list[str], width: int) -> bool:
    return width > 1 and all(line.count("\t") == width - 1 for line in lines if line)


def _fit(head: list[Sequence[Any]], header: Header, separator: str, schema: Schema) -> tuple[int, float, int]:
    """A separator fits if it gives a known header or, failing that, rows of one width."""
    if (separator == ONE_COLUMN) != (len(header.columns) == 1):
        return -1, 0, 0
    if separator == ONE_COLUMN:  # As good as this share of regular rows, by how many columns are expected.
        return header.score, {0: 0.9, 1: 2}.get(len(schema.headless), 0.001), 1
    widths = [len(row) for row in head[max(header.position, 0) :] if row]
    width, count = max(
        Counter(width for width in widths if width > 1).items(), key=lambda pair: pair[1], default=(0, 0)
    )
    return header.score, count / (len(widths) or 1), width


def layout(text: Text, schema: Schema) -> tuple[str, Header]:
    """The separator and the header."""
    lines = list(islice(text.lines(), 20 * HEAD_ROWS))
    tried = []
    for separator in SEPARATORS:
        head = [() if isinstance(row, Broken) else row for _, row in islice(split(lines, separator), HEAD_ROWS)]
        header = find_header(head, schema)
        tried.append((_fit(head, header, separator, schema), separator, header))
    return max(tried, key=lambda trial: trial[0])[1:]


def table(text: Text, separator: str, header: Header) -> Sheet:
    return table_sheet(SEPARATORS[separator], header, lambda: split(text.lines(), separator), encoding=text.encoding)
