"""A program that reads a workbook from standard input and writes its cells, pickled, to standard output.

A tiny workbook can ask for any amount of memory, in many ways, and the library ends its process when that runs out.
So it has a process of its own, with a cap. The arguments are the most bytes of memory and the most cells.
"""

import io
import pickle
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE = 3  # The exit status.
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[int, int, int]  # A cell's row and column from 0, and the last row that it covers.


def load(data: bytes, most_cells: int) -> dict[str, tuple[list[Any], list[Merge]] | None]:
    """Each sheet's rows and its cells that are merged downwards, or None if it is hidden. A blank row is ()."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    is_ods = data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    ods_merges = dict(_ods_merges(data)) if is_ods else {}
    sheets: dict[str, tuple[list[Any], list[Merge]] | None] = {}
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            sheets[about.name] = None
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        last_row, last_column = sheet.end or (0, 0)
        most_cells -= (last_row + 1) * (last_column + 1)
        if most_cells < 0:
            raise MemoryError
        rows = [() if row.count("") == len(row) else row for row in sheet.to_python(skip_empty_area=False)]
        if is_ods:
            merges = ods_merges.get(about.name, [])
        else:
            merges = [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges if bottom > top]
        sheets[about.name] = rows, merges
        del sheet
    return sheets


def _ods_merges(data: bytes) -> Iterator[tuple[str, list[Merge]]]:
    """The library does not read them from OpenDocument."""
    from xml.etree import ElementTree

    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if not any(b'number-rows-spanned="%d' % digit in content for digit in range(1, 10)):
        return
    merges: list[Merge] = []
    row = 0
    for _, element in ElementTree.iterparse(io.BytesIO(content)):
        if element.tag == f"{ODS_TABLE}table-row":
            column = 0
            for cell in element:
                if (height := int(cell.get(f"{ODS_TABLE}number-rows-spanned", 1))) > 1:
                    merges.append((row, column, row + height - 1))
                column += int(cell.get(f"{ODS_TABLE}number-columns-repeated", 1))
            row += int(element.get(f"{ODS_TABLE}number-rows-repeated", 1))
            element.clear()
        elif element.tag == f"{ODS_TABLE}table":
            yield element.get(f"{ODS_TABLE}name", ""), merges
            merges, row = [], 0


def main(most_bytes: int, most_cells: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # A lower cap is set already, or the system has none.
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    try:
        pickle.dump(load(sys.stdin.buffer.read(), most_cells), sys.stdout.buffer)
    except MemoryError:
        sys.exit(TOO_LARGE)
    except BaseException as error:  # A panic in the library's Rust is no Exception.
        sys.exit(str(error) or type(error).__name__)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
