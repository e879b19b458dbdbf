"""A run's events as a file, for downloads and for the command line alike."""

from collections.abc import Iterator
from pathlib import Path

from django.http import StreamingHttpResponse
from django.utils.text import slugify

from eventsite.errors import Refusal
from eventsite.web import exports
from extraction.exploring.selection import Selection
from extraction.exploring.views import view_with
from extraction.exports import briefing, geojson, ntriples
from extraction.exports.rows import rows_of
from extraction.models import Run

CONTENT_TYPES = {name: known.content_type for name, known in exports.FORMATS.items()} | {
    "nt": "application/n-triples",
    "geojson": "application/geo+json",
    "html": "text/html",
}


def extension_of(name: str | Path) -> str:
    """Which format a file's name asks for. Call it before any long work, since it refuses one that there is not."""
    extension = Path(name).suffix[1:].lower()
    if extension not in CONTENT_TYPES:
        raise Refusal(f"“{Path(name).name}” must end in one of: {', '.join(f'.{known}' for known in CONTENT_TYPES)}.")
    return extension


def file_stem(run: Run) -> str:
    return f"{slugify(run.corpus.name, allow_unicode=True)[:60] or 'corpus'}-run-{run.pk}"


def save_events(path: Path, run: Run) -> None:
    """Write all the run's events, best first. A briefing has those that the events page opens on."""
    extension = extension_of(path)
    chunks = _chunks(extension, view_with(run, {}) if extension == "html" else Selection(run, {}))
    with path.open("wb") as file:
        file.writelines(chunks)


def download_events(extension: str, selection: Selection) -> StreamingHttpResponse:
    name = f"{file_stem(selection.run)}.{extension}"
    extension = extension_of(name)
    return exports.attachment(name, CONTENT_TYPES[extension], _chunks(extension, selection))


def _chunks(extension: str, selection: Selection) -> Iterator[bytes]:
    if extension == "html":
        return briefing.chunks(selection)
    run, rows = selection.run, rows_of(selection, selection.ranks())
    if extension == "nt":
        return ntriples.chunks(run.corpus_id, rows)
    if extension == "geojson":
        return geojson.chunks(rows)
    return exports.FORMATS[extension].chunks(list(run.shape.columns), rows)
