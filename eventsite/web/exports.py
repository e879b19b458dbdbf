"""Rows as CSV, Excel or JSON Lines, in constant memory, for downloads and for the command line alike."""

import csv
import datetime
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from eventsite.batching import batched
from eventsite.errors import Refusal
from eventsite.text import FORMULA
from eventsite.web import excel

Rows = Iterable[Mapping[str, Any]]

LIST_SEPARATOR = "; "
BATCH_ROWS = 50  # Few, since one row may list an event's every post.


def _cell(value: Any) -> str | float | None:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, list | tuple) and all(isinstance(item, str | datetime.date) for item in value):
        return LIST_SEPARATOR.join(map(str, value))
    return msgspec.json.encode(value).decode()


def _guarded(cell: str | float | None) -> str | float | None:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _jsonl(columns: Sequence[str], rows: Rows) -> Iterator[bytes]:
    encoder = msgspec.json.Encoder()
    for batch in batched(rows, BATCH_ROWS):
        # Escaped, the text is the same, and readers that split at every Unicode line break still see one row a line.
        lines = encoder.encode_lines(batch)
        for mark in "\x85\u2028\u2029":
            lines = lines.replace(mark.encode(), b"\\u%04x" % ord(mark))
        yield lines


def _csv(columns: Sequence[str], rows: Rows) -> Iterator[bytes]:
    yield "\ufeff".encode()  # Without it Excel reads the file in the local code page.
    for batch in batched(chain([{name: name for name in columns}], rows), BATCH_ROWS):
        lines = io.StringIO()
        csv.writer(lines).writerows([_guarded(_cell(row.get(name))) for name in columns] for row in batch)
        yield lines.getvalue().encode()


def _xlsx(columns: Sequence[str], rows: Rows) -> Iterator[bytes]:
    def cell(value: Any) -> excel.Cell:
        return value if isinstance(value, datetime.date) else _cell(value)

    return excel.workbook(columns, ([cell(row.get(name)) for name in columns] for row in rows))


class Format(NamedTuple):
    label: str
    content_type: str
    chunks: Callable[[Sequence[str], Rows], Iterator[bytes]]


FORMATS = {
    "csv": Format("CSV", "text/csv", _csv),
    "xlsx": Format("Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
    "jsonl": Format("JSON Lines", "application/x-ndjson", _jsonl),
}


def format_of(name: str | Path) -> Format:
    extension = Path(name).suffix[1:].lower()
    if extension not in FORMATS:
        raise Refusal(f"“{Path(name).name}” must end in one of: {', '.join(f'.{known}' for known in FORMATS)}.")
    return FORMATS[extension]


def attachment(name: str, content_type: str, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name))
    return StreamingHttpResponse(chunks, content_type=content_type, headers={"Content-Disposition": disposition})


def download(name: str, columns: Sequence[str], rows: Rows) -> StreamingHttpResponse:
    """The format follows from the name. CSV and Excel hold `columns`; JSON Lines holds each row whole and exact."""
    chosen = format_of(name)
    return attachment(name, chosen.content_type, chosen.chunks(columns, rows))


def save(path: Path, columns: Sequence[str], rows: Rows) -> None:
    chunks = format_of(path).chunks(columns, rows)
    with path.open("wb") as file:
        file.writelines(chunks)
