"""What tools and people write under a table: totals, and notes on where it came from."""

import re
from collections.abc import Iterator
from typing import Any

from corpora.readers.records import shown
from corpora.readers.sheets import TOTAL, Broken, Row

STAMP = re.compile(
    r"(?i)(report |data |file )?(exported|generated|downloaded|retrieved|printed)( (on|at|by|from|with)\b|:|\Z)"
    r"|end of (report|export|data|file|results)\W*\Z|(导出|生成|下载|制表)(时间|日期|人)|数据来源"
)
# A post may start in these ways too, so they count only where the table's other columns are left blank.
LABEL = re.compile(
    r"(?i)((data )?sources?|notes?|totals?[\w ]{0,20}|query|filters?|注|备注|说明|来源|[合总]计) ?[:：]|©|copyright\b"
)
MOST_NOTES = 10


def without_footers(rows: Iterator[Row], width: int) -> Iterator[Row]:
    """Notes after the last row of data are rejected, so that one taken wrongly is seen. Text has a width of 0."""
    notes: list[tuple[int, dict[str, Any]]] = []
    for number, row in rows:
        if not isinstance(row, Broken) and len(notes) < MOST_NOTES and _may_be_note(row, width):
            notes.append((number, row))
            continue
        if notes:
            yield from notes
            notes = []
        yield number, row
    for number, note in notes:
        yield number, Broken("It is a note under the documents.", shown(note))


def _may_be_note(row: dict[str, Any], width: int) -> bool:
    if not width:
        line = row.get("text") or row.get("title", "")
        return len(line) < 40 and bool(TOTAL.fullmatch(line.strip())) and any(map(str.isdigit, line))
    cells = filter(None, row.values())
    first = next(cells, None)
    if not isinstance(first, str) or len(first) > 200:
        return False
    if stamp := STAMP.match(first):
        is_bare = not first[stamp.end() :].strip(":： ")  # Then its value is in the next cell.
        return len(list(cells)) <= is_bare
    return width > 1 and next(cells, None) is None and bool(LABEL.match(first))
