"""A view is the events page's query string, and so a plain value: it can be kept, and applied to a later run."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from extraction.exploring.columns import columns_of
from extraction.exploring.filters import read_filters
from extraction.exploring.selection import Selection
from extraction.models import Run

LOOKING_FOR_SOMETHING = {"q", "name"}


def page_view(run: Run, parameters: QueryDict) -> Selection:
    """What the events page lists for these parameters."""
    return view_with(run, read_filters(parameters))


def view_with(run: Run, chosen: Mapping[str, Any]) -> Selection:
    return Selection(run, usual_filters(run, chosen) | dict(chosen))


def usual_filters(run: Run, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """What a page does unless told otherwise. The API assumes none of it."""
    usual: dict[str, Any] = {"fold": True, "verdict": "kept", "corrected": True, "ordering": "rank"}
    if run.shape.in_one_sentence and chosen.get("fold", True):
        if not columns_of(run).has_main_events:
            usual["ordering"] = "size"  # Such a run's ranks say only how sure the reading of a sentence is.
        elif not LOOKING_FOR_SOMETHING & chosen.keys():
            usual["main"] = True
    return usual
