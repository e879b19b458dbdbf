"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from corpora.readers.columns import Schema
from corpora.readers.files import damage_refused, open_zip
from corpora.readers.sheets import HEAD_ROWS, Header, Row, Sheet, find_header, rows_under
from corpora.readers.text import read_whole
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d{1,9})"[^>]*(?<!/)>')


def sheets(stream: BinaryIO, schema: Schema) -> Iterator[Sheet]:
    """The sheets that hold the data: notes and summaries beside them have no such header."""
    data = read_whole(stream, "The workbook")
    if data.startswith(b"PK"):
        _check_size(open_zip(io.BytesIO(data)))
    grids, hidden = _load(data)
    headers = {title: find_header(grid[:HEAD_ROWS], schema) for title, grid in grids.items() if grid}
    best = max(headers, key=lambda title: (headers[title].score, len(grids[title])), default="")
    read = [title for title, header in headers.items() if header.score > 1 or header.columns == headers[best].columns]
    for title in read:
        yield Sheet(
            "Excel",
            partial(_rows, headers[title], grids[title]),
            unit="row",
            title=plain(title) if len(headers) > 1 else "",
            columns=headers[title].columns,
            headed=headers[title].position >= 0,
            passed_over=[plain(other) for other in [*headers, *hidden] if other not in read and title == best],
        )


def _load(data: bytes) -> tuple[dict[str, list[list]], list[str]]:
    """The cells of each visible sheet, and the names of the hidden ones."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = [sheet.name for sheet in tables if sheet.visible != SheetVisibleEnum.Visible]
        shown = (sheet.name for sheet in tables if sheet.name not in hidden)
        return {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in shown
        }, hidden
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and its class cannot be imported.
        if not isinstance(error, CalamineError | OSError | ValueError | OverflowError) and "Panic" not in repr(error):
            raise
        raise Refusal(f"It is not a workbook that can be opened ({error}). Save it again as .xlsx or CSV.") from None


def _rows(header: Header, grid: list[list]) -> Iterator[Row]:
    return rows_under(header, enumerate(grid, 1))


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in its far corner would take all memory."""
    if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise Refusal(f"The workbook unpacks to more than {limits.WORKBOOK_BYTES >> 30} GB. Save it as CSV.")
    for entry in archive.infolist():
        if "worksheets/" in entry.filename and not entry.flag_bits & 1:
            with damage_refused(), archive.open(entry) as part:
                columns, rows = _extent(iter(partial(part.read, 1 << 22), b""))
            if columns * rows > limits.SHEET_CELLS:
                raise Refusal(
                    f"A sheet spans {rows:,} rows by {columns:,} columns, over the limit of {limits.SHEET_CELLS:,}"
                    " cells. Delete any stray cells far from the table, or save it as CSV."
                )


def _extent(blocks: Iterator[bytes]) -> tuple[int, int]:
    columns, rows, tail = 0, 0, b""
    for block in blocks:
        if cells := FILLED_CELL.findall(tail + block):
            rows = max(rows, max(int(row) for _, row in cells))
            letters = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            columns = max(columns, sum((letter - 64) * 26**n for n, letter in enumerate(letters[:9][::-1])))
        tail = block[-200:]
    return columns, rows
