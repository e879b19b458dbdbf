"""The dictionary entries that a run saw."""

from django.db.models import Func, IntegerField
from django.http import StreamingHttpResponse

from eventsite.web.exports import download
from extraction.models import Run, Snapshot


def count_entries(run: Run) -> int:
    length = Func("terms", function="jsonb_array_length", output_field=IntegerField())
    return Snapshot.objects.filter(run=run).values_list(length, flat=True).get()


def download_entries(run: Run, extension: str) -> StreamingHttpResponse:
    columns = ["kind", "text", "type", "aliases", "count", "edited"]
    return download(f"dictionaries-of-run-{run.pk}.{extension}", columns, run.snapshot.terms)
