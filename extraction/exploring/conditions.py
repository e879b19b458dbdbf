"""The rows of a run that each filter keeps."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from eventsite.errors import Refusal
from extraction.exploring.columns import NO_DAY, Columns, columns_of
from extraction.exploring.decisions import APPROVED, Decision, Verdict
from extraction.exploring.search import rows_matching
from extraction.models import Run

# The filters on a text, and the columns that each looks in. A facet offers the values of the first.
TEXT_COLUMNS = {
    **{name: [name] for name in ("entity", "trigger", "type", "category", "change")},
    "subject": ["entity_name", "entity"],
    "object": ["object_name", "object"],
    "keyword": ["keywords"],
    "name": ["entity_name", "entity", "object_name", "object", "location"],
}


def kept_by(run: Run, columns: Columns, name: str, filters: Mapping[str, Any]) -> np.ndarray:
    """Which rows pass the filter of this name. For `verdict`, see `with_verdict`."""
    value = filters[name]
    match name:
        case "q":
            return rows_matching(run, columns, value)
        case "location":
            return columns.places.within(value)
        case "since":
            return columns.day >= value.toordinal()
        case "until":
            return (columns.day <= value.toordinal()) & (columns.day != NO_DAY)
        case "main" | "surged":
            return np.asarray(getattr(columns, name) == value)
        case "status":
            happened = ~(columns.negated | columns.planned)
            return {"negated": columns.negated, "planned": columns.planned, "happened": happened}[value]
        case "parent":
            return np.isin(columns.parent, list(run.events.filter(key=value).values_list("rank", flat=True)))
        case "counterpart":
            return _between(run, columns, filters.get("name"), value)
        case "new_since":
            return _new_since(run, columns, value)
    texts = value if isinstance(value, list) else [value]
    return np.asarray(np.any([columns.holds(column, text) for column in TEXT_COLUMNS[name] for text in texts], axis=0))


def with_verdict(columns: Columns, decisions: Mapping[int, Decision], wanted: str) -> np.ndarray:
    def given(*verdicts: str) -> np.ndarray:
        return np.isin(columns.rank, [rank for rank, decision in decisions.items() if decision.verdict in verdicts])

    match wanted:
        case "any":
            return np.ones(len(columns.rank), bool)
        case "kept":
            return ~given(Verdict.WRONG)
        case "unjudged":
            return ~given(*Verdict.values)
        case "approved":
            return given(*APPROVED)
    return given(wanted)


def _between(run: Run, columns: Columns, name: str | None, counterpart: str) -> np.ndarray:
    if not name:
        raise Refusal("counterpart: give the `name` whose counterpart it is.")
    first, second = run.shape.parties
    forward = columns.holds(first, name) & columns.holds(second, counterpart)
    backward = columns.holds(first, counterpart) & columns.holds(second, name)
    return np.asarray(forward | backward)


def _new_since(run: Run, columns: Columns, other_id: int) -> np.ndarray:
    other = Run.objects.done().filter(corpus=run.corpus_id, pk=other_id).select_related("job").first()
    if other is None:
        raise Refusal(f"new_since: this corpus has no done run {other_id}.")
    found_before = np.isin(columns.key, columns_of(other).key)
    return ~np.isin(columns.story, columns.story[found_before])
