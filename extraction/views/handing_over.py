"""A view of events as a briefing or a file."""

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from eventsite.web.requests import PageRequest
from extraction.exploring.briefing import briefing_of
from extraction.exploring.reading import done_run_for
from extraction.exploring.selection import Selection
from extraction.exploring.views import page_view
from extraction.exports import download_events, network


def _view(request: PageRequest, run_id: int) -> Selection:
    return page_view(done_run_for(request.user, run_id), request.GET)


@require_safe
def briefing(request: PageRequest, run_id: int) -> HttpResponse:
    return render(request, "extraction/briefing.html", briefing_of(_view(request, run_id)))


@require_safe
def events(request: PageRequest, run_id: int, extension: str) -> StreamingHttpResponse:
    return download_events(extension, _view(request, run_id))


@require_safe
def nodes(request: PageRequest, run_id: int, extension: str) -> StreamingHttpResponse:
    return network.download_nodes(extension, _view(request, run_id))


@require_safe
def edges(request: PageRequest, run_id: int, extension: str) -> StreamingHttpResponse:
    return network.download_edges(extension, _view(request, run_id))


@require_safe
def graph(request: PageRequest, run_id: int) -> StreamingHttpResponse:
    return network.download_graphml(_view(request, run_id))
