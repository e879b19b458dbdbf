"""The documents that an import would store, gathered in memory for callers that have no database."""

import datetime as dt
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from corpora.readers.documents import Reader, nothing_read
from corpora.readers.identity import digest_of
from corpora.readers.links import link_of
from corpora.readers.nesting import Finder
from corpora.readers.options import AUTOMATIC, Options
from corpora.readers.paths import files_at
from corpora.readers.records import Record, Rejected


class ReadDocument(Struct, gc=False):
    """The fields of a stored document, under the same names."""

    external_id: str
    digest: bytes
    text: str  # An article is its title, a line break and its body.
    title_length: int
    published_at: dt.datetime | None
    author: str
    category: str
    link: str


class Collected(Struct):
    documents: list[ReadDocument]  # In the order read, without second copies.
    rejected: list[Rejected]
    duplicates: int
    of_row: list[int | None]  # For each row, where its document is in `documents`.


def documents_at(
    paths: str | Path | Iterable[str | Path], kind: str, options: Options = AUTOMATIC, zone: dt.tzinfo = dt.UTC
) -> Collected:
    """Read files and folders for a corpus of one kind, "tweets" or "articles". `zone` is of times that name none."""
    reader = Reader(kind, options, zone)
    files = files_at([paths] if isinstance(paths, str | os.PathLike) else paths)
    return _collect(reader.read(name, stream) for name, stream in files)


def documents_in(
    rows: Iterable[Mapping[Any, Any] | str], kind: str, options: Options = AUTOMATIC, zone: dt.tzinfo = dt.UTC
) -> Collected:
    """Read dicts, or bare texts, as the same records in a JSON file would be read."""
    records = [_as_record(row) for row in rows]
    reader = Reader(kind, options, zone)
    collected = _collect([reader.read_values("The data", records)])
    # A row that is an API's response holds several records or none, and is given the first.
    finder, positions = Finder(reader.schema, options.records_path), iter(collected.of_row)
    held = ([next(positions) for _ in finder.records(record)] for record in records)
    collected.of_row = [documents[0] if documents else None for documents in held]
    return collected


def _as_record(row: Any) -> Any:
    if isinstance(row, Mapping):
        return {str(name): _as_value(value) for name, value in row.items()}
    return _as_value(row)


def _as_value(value: Any) -> Any:
    """A DataFrame's cell as Python has it: NumPy's values unwrapped, and each kind of missing value as None."""
    if isinstance(value, str):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "to_pydatetime"):
        return value.to_pydatetime(warn=False)
    return value.tolist() if hasattr(value, "tolist") else value


def _collect(files: Iterable[Iterator[Record | Rejected]]) -> Collected:
    positions: dict[tuple[str, bytes], int] = {}
    collected = Collected([], [], 0, [])
    for items in files:
        copies: Counter[tuple[str, bytes]] = Counter()
        for item in items:
            if isinstance(item, Rejected):
                collected.rejected.append(item)
                collected.of_row.append(None)
                continue
            document = _identified(item, copies)
            position = positions.setdefault((document.external_id, document.digest), len(positions))
            collected.of_row.append(position)
            if position == len(collected.documents):
                collected.documents.append(document)
            else:
                collected.duplicates += 1
    if not collected.documents:
        raise nothing_read(next(iter(collected.rejected), None))
    return collected


def _identified(record: Record, copies: Counter[tuple[str, bytes]]) -> ReadDocument:
    """Numbers a file's identical rows as an import does. That is done in SQL, for files too large for memory."""
    text, rounded = record.whole_text, record.has_rounded_id
    name, digest = record.id, digest_of(record, text, rounded)
    if rounded or not name:
        copies[name, digest] += 1
        copy = copies[name, digest]
        name = name or digest[:8].hex() + (f"-{copy}" if copy > 1 else "")
        digest += copy.to_bytes(8)
    link = link_of(name, record.time, record.metadata)
    return ReadDocument(name, digest, text, len(record.title), record.time, record.author, record.category, link)
