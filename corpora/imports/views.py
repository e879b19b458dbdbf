from contextlib import suppress

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from corpora.access import Right, corpora_for, corpus_for
from corpora.imports import service
from corpora.imports.forms import OptionsForm, UploadForm
from corpora.models import Document, Import
from corpora.readers.options import Options
from corpora.readers.questions import question_in
from corpora.readers.records import Record
from eventsite.errors import Conflict
from eventsite.web.exports import download
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

ORDERINGS = {"-id": ["-id"], "id": ["id"]}
DOCUMENTS_SHOWN = 5
REJECTED_COLUMNS = ("file", "place", "reason", "content")


@require_safe
def history(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.VIEW)
    page = page_of(request.GET, corpus.imports.select_related("job", "created_by"), ORDERINGS)
    return render(request, "imports/history.html", {"corpus": corpus, "page": page})


def new(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    form = bound(UploadForm, request, corpus=corpus)
    if form.is_valid():
        with refusals_on(form):
            files = service.sent_files(request.FILES.getlist("file"), form.cleaned_data["text"] or "")
            begin = service.receive if "preview" in request.POST else service.start_import
            return redirect("import", begin(corpus, request.user, files).pk)
    return render(request, "imports/new.html", {"corpus": corpus, "form": form})


def detail(request: PageRequest, import_id: int) -> HttpResponse:
    """The preview while the import can still be started, and its progress and report afterwards."""
    posted = request.method == "POST"
    upload = service.import_for(request.user, import_id, Right.ANALYSE if posted else Right.VIEW)
    if "start" in request.POST:
        return _start(request, upload)
    if posted:
        service.keep_answers(upload, Options.among(request.POST))
        return redirect("import", upload.pk)
    if upload.can_start and corpora_for(request.user, Right.ANALYSE).filter(pk=upload.corpus_id).exists():
        return _preview(request, upload)
    context = {
        "corpus": upload.corpus,
        "upload": upload,
        "documents": upload.documents.defer("metadata")[:DOCUMENTS_SHOWN],
        "rejected": upload.rejections.all()[:10],
    }
    return render(request, "imports/report.html", context)


def _start(request: PageRequest, upload: Import) -> HttpResponse:
    with suppress(Conflict):  # A second click, or a stale page: the report says what became of it.
        service.start(upload, request.user, Options.among(request.POST))
    return redirect("import", upload.pk)


def _preview(request: PageRequest, upload: Import) -> HttpResponse:
    preview = service.preview_of(upload, upload.reading_options)
    problem = preview.problem or (upload.job.error if upload.job else "")
    question = question_in(problem)
    form = OptionsForm(upload.options, upload.corpus, preview.sources, question.option if question else "")
    context = {
        "corpus": upload.corpus,
        "upload": upload,
        "preview": preview,
        "documents": [_unsaved(record) for record in preview.documents],
        "problem": question.text if question else problem,
        "answer": form[question.option] if question and question.option in form.fields else None,
        "form": form,
    }
    return render(request, "imports/preview.html", context)


def _unsaved(record: Record) -> Document:
    return Document(
        external_id=record.id,
        text=record.whole_text,
        title_length=len(record.title),
        published_at=record.time,
        author=record.author,
        category=record.category,
    )


@require_POST
def cancel(request: PageRequest, import_id: int) -> HttpResponse:
    upload = service.import_for(request.user, import_id, Right.ANALYSE)
    service.cancel(upload)
    return redirect("import-new", upload.corpus_id)


@require_safe
def rejected(request: PageRequest, import_id: int, extension: str) -> StreamingHttpResponse:
    return rejected_rows(service.import_for(request.user, import_id, Right.VIEW), extension)


def rejected_rows(upload: Import, extension: str) -> StreamingHttpResponse:
    rows = upload.rejections.values(*REJECTED_COLUMNS).iterator()
    return download(f"rejected-{upload.pk}.{extension}", REJECTED_COLUMNS, rows)
