"""Excel and OpenDocument workbooks."""

import io
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

from corpora.readers import workbook_cells
from corpora.readers.columns import Schema, simplified
from corpora.readers.files import open_zip
from corpora.readers.names import SUMMARY, TITLE
from corpora.readers.options import HEAD_ROWS
from corpora.readers.sheets import Cells, Header, Sheet, find_header, table_sheet
from corpora.readers.text import read_whole
from corpora.readers.workbook_cells import Merge
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

ABOUT_THE_DATA = re.compile(
    r"(?i)\s*(about\b.*|read ?me|notes?|info(rmation)?|summary|overview|cover|meta ?data|legend|key|code ?book"
    r"|data dictionary|instructions|(export|report|search|query) (info|details|settings)"
    r"|.{0,4}(说明|說明|简介)|关于.*|备注)\s*"
)
HEADINGS = frozenset(map(simplified, f"{SUMMARY} {TITLE}".split()))  # A sheet of notes may have these columns too.
OUT_OF_ROOM = re.compile("(?i)memory|capacity overflow|limit exceeded|PyObject pointer is null")  # The library's words.
TOO_LARGE = (
    "The workbook is too large to open: its sheets span more cells or text than the limit for a file of its size."
    " Delete any stray cells far from the table, or save it as CSV."
)


def sheets(stream: BinaryIO, schema: Schema) -> Iterator[Sheet]:
    """The sheets that hold the data, and not the notes and summaries beside them."""
    book = _load(read_whole(stream, "The workbook"))
    grids = {title: sheet for title, sheet in book.items() if sheet and sheet[0]}
    headers = {title: find_header(rows[:HEAD_ROWS], schema) for title, (rows, _) in grids.items()}

    def has_body(title: str) -> bool:
        column = schema.match(headers[title].columns).get("text")
        return column is not None and simplified(column) not in HEADINGS

    def likelihood(title: str) -> tuple[bool, bool, bool, int]:
        filled_rows = sum(map(bool, grids[title][0]))
        return not ABOUT_THE_DATA.fullmatch(title), has_body(title), headers[title].score > 1, filled_rows

    def holds_data(title: str) -> bool:
        header, is_about = headers[title], bool(ABOUT_THE_DATA.fullmatch(title))
        if header.columns == headers[best].columns:
            return title == best or header.score > 0 or not is_about
        return not is_about and header.score > 1 and has_body(title) >= has_body(best)

    best = max(headers, key=likelihood, default="")
    read = list(filter(holds_data, headers))
    left_out = [plain(title) for title, sheet in book.items() if title not in read and (title in grids or not sheet)]
    for title in read:
        yield table_sheet(
            "Excel",
            headers[title],
            partial(_unmerged, *grids[title], headers[title], schema),
            unit="row",
            title=plain(title) if len(headers) > 1 else "",
            passed_over=left_out if title == best else [],
        )


def _load(data: bytes) -> dict[str, tuple[list[Any], list[Merge]] | None]:
    if data.startswith(b"PK"):
        unpacked = sum(entry.file_size for entry in open_zip(io.BytesIO(data)).infolist())
        if unpacked > limits.WORKBOOK_BYTES:
            raise Refusal(f"The workbook unpacks to more than {limits.WORKBOOK_BYTES >> 30} GB. Save it as CSV.")
    memory = limits.WORKBOOK_MEMORY + limits.WORKBOOK_MEMORY_PER_BYTE * len(data)
    cells = limits.WORKBOOK_CELLS + limits.WORKBOOK_CELLS_PER_BYTE * len(data)
    command = [sys.executable, "-P", workbook_cells.__file__, str(memory), str(cells)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode == 0:
        return pickle.loads(done.stdout)  # Written by our own program, of plain cells.
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode != 1 or OUT_OF_ROOM.search(complaint):
        raise Refusal(TOO_LARGE)
    cause = plain(complaint.rpartition("\n")[2][:200])
    raise Refusal(f"It is not a workbook that can be opened ({cause}). Save it again as .xlsx or CSV.")


def _unmerged(rows: list[Any], merges: list[Merge], header: Header, schema: Schema) -> Iterator[Cells]:
    """A merged cell stands in each of its rows, unless it is the text, which would then be imported again."""
    fields = schema.match(header.columns)
    texts = {header.columns.index(fields[field]) for field in schema.needed if field in fields}
    starting: dict[int, list[tuple[int, int]]] = {}
    for top, column, bottom in merges:
        if top > header.position and column not in texts:
            starting.setdefault(top, []).append((column, bottom))
    covering: dict[int, tuple[int, Any]] = {}  # By column: the last row, and the value.
    for index, row in enumerate(rows):
        for column, bottom in starting.get(index, ()):
            if column < len(row):
                covering[column] = bottom, row[column]
        if covering and row:
            covering = {column: cover for column, cover in covering.items() if cover[0] >= index}
            row = [covering[column][1] if column in covering else cell for column, cell in enumerate(row)]
        yield index + 1, row
