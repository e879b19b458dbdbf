"""What an import would make of the start of its files."""

import datetime as dt
from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

from msgspec import Struct

from corpora.readers.documents import SOURCES_KEPT, Reader, nothing_read
from corpora.readers.options import Options
from corpora.readers.records import Record, Rejected
from corpora.readers.sheet_reader import Source
from eventsite.errors import Refusal

SHOWN = 8
READ_ROWS = 200  # Of each file.
DATE_ROWS = 100_000  # Looked through for a date that settles the order of day and month.


class Preview(Struct):
    sources: list[Source]
    documents: list[Record]
    rejected: list[Rejected]
    problem: str = ""  # Why the import would be refused.


def preview(files: Iterable[tuple[str, BinaryIO]], kind: str, options: Options, zone: dt.tzinfo) -> Preview:
    reader = Reader(kind, options, zone, DATE_ROWS)
    found = Preview(reader.sources, [], [])
    try:
        for name, stream in islice(files, SOURCES_KEPT):
            items = list(islice(reader.read(name, stream), READ_ROWS))
            found.documents += [item for item in items if isinstance(item, Record)][: 2 if found.documents else SHOWN]
            found.rejected += [item for item in items if isinstance(item, Rejected)][: SHOWN - len(found.rejected)]
        if not found.documents:
            raise nothing_read(next(iter(found.rejected), None))
    except Refusal as refusal:
        found.problem = str(refusal)
    return found
