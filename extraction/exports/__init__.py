"""A run's events as a file, for downloads and for the command line alike."""

from collections.abc import Iterator
from pathlib import Path

from django.http import StreamingHttpResponse
from django.utils.text import slugify

from eventsite.errors import Refusal
from eventsite.web import exports
from extraction.exports import ntriples
from extraction.exports.rows import Ranks, rows_of
from extraction.models import Run

CONTENT_TYPES = {name: known.content_type for name, known in exports.FORMATS.items()} | {"nt": "application/n-triples"}


def extension_of(name: str | Path) -> str:
    """Which format a file's name asks for. Call it before any long work, since it refuses one that there is not."""
    extension = Path(name).suffix[1:].lower()
    if extension not in CONTENT_TYPES:
        raise Refusal(f"“{Path(name).name}” must end in one of: {', '.join(f'.{known}' for known in CONTENT_TYPES)}.")
    return extension


def save_events(path: Path, run: Run) -> None:
    """Write all the run's events, best first."""
    chunks = _chunks(extension_of(path), run, list(run.events.order_by("rank").values_list("rank", flat=True)))
    with path.open("wb") as file:
        file.writelines(chunks)


def download_events(extension: str, run: Run, ranks: Ranks) -> StreamingHttpResponse:
    """The events of these ranks, in this order."""
    name = f"{slugify(run.corpus.name, allow_unicode=True)[:60] or 'corpus'}-run-{run.pk}.{extension}"
    extension = extension_of(name)
    return exports.attachment(name, CONTENT_TYPES[extension], _chunks(extension, run, ranks))


def _chunks(extension: str, run: Run, ranks: Ranks) -> Iterator[bytes]:
    rows = rows_of(run, ranks)
    if extension == "nt":
        return ntriples.chunks(run.corpus_id, rows)
    return exports.FORMATS[extension].chunks(list(run.shape.columns), rows)
