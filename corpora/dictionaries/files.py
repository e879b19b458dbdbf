"""Importing and exporting a corpus's dictionaries."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict, StreamingHttpResponse

from corpora.cells import list_cell
from corpora.dictionaries.filters import ORDERINGS, EntryFilters
from corpora.dictionaries.kinds import KINDS, Kind
from corpora.dictionaries.reading import ANY_SEPARATOR, TOO_LARGE, read_terms
from corpora.dictionaries.services import Additions, add_terms, entries_of
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain
from eventsite.web.exports import download
from eventsite.web.filters import filtered
from eventsite.web.paging import chosen_ordering, in_order


def import_file(corpus: Corpus, kind: str, name: str, data: bytes) -> Additions:
    """Add a file's entries to a dictionary: all of them or, if any row is refused, none."""
    return add_terms(corpus, KINDS[kind], read_terms(KINDS[kind], name, data))


def import_upload(corpus: Corpus, kind: str, file: UploadedFile) -> Additions:
    if (file.size or 0) > limits.DICTIONARY_FILE_BYTES:
        raise Refusal(TOO_LARGE)
    return import_file(corpus, kind, plain(file.name or "The file"), file.read())


def export_entries(corpus: Corpus, kind: Kind, parameters: QueryDict, extension: str) -> StreamingHttpResponse:
    entries = filtered(EntryFilters(parameters, entries_of(corpus, kind)), also=["ordering"])
    columns = [*kind.columns, *(["count", "edited"] if kind.name == "names" else [])]
    rows = in_order(entries, chosen_ordering(parameters, ORDERINGS)).values(*columns).iterator()
    return download(
        f"{corpus.name} {kind.name}.{extension}", columns, rows if extension == "jsonl" else map(_flat, rows)
    )


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    return {**row, "aliases": list_cell(row.get("aliases", ()), ANY_SEPARATOR)}
