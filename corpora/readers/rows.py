"""Small tables other than documents, such as gold events and dictionaries: read whole or refused."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from corpora.readers.columns import Schema
from corpora.readers.files import naming, unpack
from corpora.readers.formats import tabular_sheets
from corpora.readers.sheets import Broken, Sheet
from corpora.readers.text import UNREADABLE, UNREADABLE_REASON
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain


def read_rows(
    name: str, data: bytes, names: Mapping[str, Sequence[str]], headless: Sequence[str] = ()
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row's place ("gold.csv, line 7") and its value for every field of `names`, None where there is none.

    `names` holds the usual column names of each field. `headless` gives the fields, in order, of a table that has no
    header. JSON lists and objects stay as they are.
    """
    schema = Schema({field: [field, *usual] for field, usual in names.items()}, headless=headless)
    for path, stream in unpack(name, io.BytesIO(data)):
        with naming(path):
            for sheet in tabular_sheets(path, stream, schema):
                for place, row in _fields(sheet, schema):
                    yield ", ".join(filter(None, [path, sheet.title, place])), row


def _fields(sheet: Sheet, schema: Schema) -> Iterator[tuple[str, dict[str, Any]]]:
    by_position = {}
    if sheet.columns and not schema.score(sheet.columns):
        if not schema.headless:
            raise Refusal(f"No row names the columns. Add a header with names such as {', '.join(schema.names)}.")
        by_position = dict(zip(schema.headless, sheet.columns, strict=False))
    for number, row in sheet.rows():
        place = f"{sheet.unit} {number}"
        with naming(place):
            if isinstance(row, Broken):
                raise Refusal(row.reason)
            columns = by_position or schema.match(row)
            values = {field: _storable(row.get(columns.get(field, "\0"))) for field in schema.names}
        yield place, values


def _storable(value: Any, depth: int = 0) -> Any:
    if depth > limits.JSON_DEPTH:
        raise Refusal(f"It is nested more than {limits.JSON_DEPTH} levels deep.")
    if isinstance(value, list):
        return [_storable(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {plain(key): _storable(item, depth + 1) for key, item in value.items()}
    if isinstance(value, str) and UNREADABLE in value:
        raise Refusal(UNREADABLE_REASON)
    return plain(value).strip() if isinstance(value, str) else value
