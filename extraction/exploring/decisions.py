"""What people have decided of a run's events. `annotation` keeps the verdicts, and a setting names its function."""

import copy
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

import numpy as np
from django.conf import settings
from django.db.models import TextChoices
from django.utils.module_loading import import_string

from extraction.exploring.columns import RUNS_IN_MEMORY, Columns, Edition, joined, loaded, widened
from extraction.exploring.counting import EMPTY
from extraction.models import Run
from extraction.places.lookup import place_of_event
from extraction.shapes.shape import Shape

E = TypeVar("E")
Cell = tuple[int, str, Any]  # An event's rank, one of its fields, and the value that people gave that.


class Verdict(TextChoices):
    CORRECT = "correct", "Approved"
    KEYWORDS = "keywords", "Right event, wrong keywords"
    CORRECTED = "corrected", "Corrected"
    DISPUTED = "disputed", "Disputed"
    WRONG = "wrong", "Rejected"


APPROVED = (Verdict.CORRECT, Verdict.KEYWORDS, Verdict.CORRECTED)


class Decision(NamedTuple):
    verdict: str  # The value of a `Verdict`.
    corrections: Mapping[str, Any] = MappingProxyType({})  # By the field of an event.

    @property
    def label(self) -> str:
        return Verdict(self.verdict).label

    def corrections_by_slot(self, shape: Shape) -> dict[str, Any] | None:
        slots = {field: slot for slot, field in shape.slots.items()}
        return {slots.get(field, field): value for field, value in self.corrections.items()} or None

    def changes(self, shape: Shape) -> dict[str, Any]:
        """The corrections, and what follows from them: the name in a phrase, and where a location is."""
        changes = dict(self.corrections)
        for phrase, name in shape.names.items():
            if phrase in changes:
                changes[name] = changes[phrase]
        if "location" in changes:
            place = place_of_event(changes["location"])
            changes["place"] = place.id if place else ""
            changes["latitude"], changes["longitude"] = (place.latitude, place.longitude) if place else (None, None)
        return changes


def decisions_on(run: Run) -> Mapping[int, Decision]:
    """By rank."""
    source = getattr(settings, "EVENT_DECISIONS", None)
    return import_string(source)(run) if source else {}


def corrected(event: E, decision: Decision | None, shape: Shape) -> E:
    """A copy of an event or a record, with people's corrections in place of its slots."""
    if decision is None or not decision.corrections:
        return event
    changed = copy.copy(event)
    for field, value in decision.changes(shape).items():
        if hasattr(changed, field):
            setattr(changed, field, value)
    return changed


def corrected_columns(run: Run, decisions: Mapping[int, Decision]) -> Columns:
    """So that filters and facets go by what the rows show."""
    cells = frozenset(
        (rank, field, tuple(value) if isinstance(value, list) else value)
        for rank, decision in decisions.items()
        if decision.corrections
        for field, value in decision.changes(run.shape).items()
    )
    return _with_cells(Edition.of(run), cells) if cells else loaded(Edition.of(run))


@lru_cache(RUNS_IN_MEMORY)
def _with_cells(edition: Edition, cells: frozenset[Cell]) -> Columns:
    original = loaded(edition)
    columns = original.taken(np.arange(len(original.rank)))
    for rank, field, value in cells:
        row = columns.rank == rank
        if field == "date" and value:
            columns.day[row] = value.toordinal()
        elif field in columns.texts:
            texts = value if isinstance(value, tuple) else (value,)
            table = columns.texts[field] = widened(columns.texts[field], len(texts))
            table[row] = EMPTY
            table[row, : len(texts)] = np.arange(len(texts)) + len(columns.words)
            columns.words.extend(texts)
    return joined([columns])
