from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from corpora.access import Right, corpus_for
from corpora.dictionaries import files, services
from corpora.dictionaries.filters import ORDERINGS, EntryFilters
from corpora.dictionaries.fixes import apply_fix
from corpora.dictionaries.forms import EntryForm, FileForm, FixForm
from corpora.dictionaries.kinds import NAME_TYPES, Kind
from corpora.models import Corpus, Entry
from eventsite.errors import Conflict
from eventsite.jobs.models import Job
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, carry_version, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest

NOTES_SHOWN = 5


def _opened(request: PageRequest, corpus_id: int, kind: str, right: Right) -> tuple[Corpus, Kind]:
    corpus = corpus_for(request.user, corpus_id, right)
    return corpus, services.kind_in(corpus, kind)


@require_safe
def entries(request: PageRequest, corpus_id: int, kind: str = "names") -> HttpResponse:
    corpus, chosen = _opened(request, corpus_id, kind, Right.VIEW)
    rows = filtered(EntryFilters(request.GET, services.entries_of(corpus, chosen)))
    context = {
        "corpus": corpus,
        "kind": chosen,
        "sizes": services.sizes(corpus),
        "page": page_of(request.GET, rows, ORDERINGS),
        "types": NAME_TYPES,
        "build": corpus.jobs.filter(kind=Job.Kind.DICTIONARY).order_by("pk").last() if kind == "names" else None,
    }
    return render(request, "corpora/dictionaries/entries.html", context)


def edit(request: PageRequest, corpus_id: int, kind: str, entry_id: int | None = None) -> HttpResponse:
    corpus, chosen = _opened(request, corpus_id, kind, Right.ANALYSE)
    entry = None if entry_id is None else get_object_or_404(services.entries_of(corpus, chosen), pk=entry_id)
    form = bound(EntryForm, request, kind=chosen, entry=entry)
    if form.is_valid():
        with refusals_on(form):
            saved = _save(corpus, chosen, entry, form)
            messages.success(request, _told(f"“{saved.entry.text}” is saved. The next run will use it.", saved.notes))
            return _back(request, corpus, kind)
    context = {"corpus": corpus, "kind": chosen, "form": form, "entry": entry}
    return render(request, "corpora/dictionaries/entry.html", context)


@require_POST
def remove(request: PageRequest, corpus_id: int, kind: str, entry_id: int) -> HttpResponse:
    corpus, chosen = _opened(request, corpus_id, kind, Right.ANALYSE)
    entry = get_object_or_404(services.entries_of(corpus, chosen), pk=entry_id)
    services.remove_entry(corpus, chosen, entry, request.POST.get("version", ""))
    messages.success(request, f"“{entry.text}” is deleted.")
    return _back(request, corpus, kind)


@require_POST
def clear(request: PageRequest, corpus_id: int, kind: str) -> HttpResponse:
    services.clear(*_opened(request, corpus_id, kind, Right.ANALYSE))
    messages.success(request, "The dictionary is empty. Earlier runs keep the entries that they used.")
    return redirect("dictionary", corpus_id, kind)


def upload(request: PageRequest, corpus_id: int, kind: str) -> HttpResponse:
    corpus, chosen = _opened(request, corpus_id, kind, Right.ANALYSE)
    form = bound(FileForm, request)
    if form.is_valid():
        with refusals_on(form):
            done = files.import_upload(corpus, kind, form.cleaned_data["file"])
            counts = f"{done.added:,} added, {done.changed:,} changed, {done.unchanged:,} already there."
            messages.success(request, _told(counts, done.notes))
            return redirect("dictionary", corpus_id, kind)
    return render(request, "corpora/dictionaries/import.html", {"corpus": corpus, "kind": chosen, "form": form})


@require_safe
def export(request: PageRequest, corpus_id: int, kind: str, extension: str) -> StreamingHttpResponse:
    return files.export_entries(*_opened(request, corpus_id, kind, Right.VIEW), request.GET, extension)


@require_POST
def fix(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.ANALYSE)
    messages.success(request, f"{apply_fix(corpus, **cleaned(FixForm, request))} The next run will obey this.")
    return _back(request, corpus, "names")


def _save(corpus: Corpus, kind: Kind, entry: Entry | None, form: EntryForm) -> services.Saved:
    if entry is None:
        return services.save_entry(corpus, kind, **form.cleaned_data)
    try:
        return services.change_entry(corpus, kind, entry, **form.cleaned_data)
    except Conflict as conflict:
        carry_version(form, entry.version)
        raise Conflict(f"{conflict} Yours is not saved: save again to replace it.") from None


def _told(message: str, notes: list[str]) -> str:
    untold = len(notes) - NOTES_SHOWN
    rest = [f"{untold:,} more entries were merged or lost an alias."] if untold > 0 else []
    return " ".join([message, *notes[:NOTES_SHOWN], *rest])


def _back(request: PageRequest, corpus: Corpus, kind: str) -> HttpResponse:
    """To the page that the visitor came from, with its search and filters."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    return redirect(asked if is_ours else reverse("dictionary", args=[corpus.pk, kind]))
