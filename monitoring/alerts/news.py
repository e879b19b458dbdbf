"""What is news in a view of a run: new events, new developments and surges, each story once."""

from typing import Any

import numpy as np

from extraction.exploring.columns import NO_PARENT, Columns
from extraction.exploring.counting import first_of_each
from extraction.exploring.headlines import trimmed
from extraction.exploring.selection import Selection
from extraction.lasting.history import added_reports
from extraction.models import Event, Mention
from extraction.shapes.shape import Shape
from monitoring.models import Alert


def is_news(columns: Columns) -> np.ndarray:
    return np.asarray(columns.holds("change", Event.Change.NEW.value) | columns.surged)


def ranks_of_news(view: Selection) -> list[int]:
    """Best first. A development that is new along with its story, or that surges along with it, is part of that."""
    columns = view.columns
    rows = view.matching()
    rows = rows[is_news(columns)[rows]]
    rows = rows[first_of_each(columns.story[rows])]

    stories, surged, parents = columns.story[rows], columns.surged[rows], columns.parent[rows]
    parent_stories = columns.story.take(np.searchsorted(columns.rank, parents), mode="clip")
    goes_with_parent = np.where(
        surged, np.isin(parent_stories, stories[surged]), np.isin(parent_stories, stories[~surged])
    )
    is_part = (parents != NO_PARENT) & (parent_stories != stories) & goes_with_parent
    return sorted(columns.rank[rows[~is_part]].tolist())


def alert_about(event: Event) -> Alert:
    """Unsaved, and for no watch yet. `event` comes with its most telling mention."""
    mention = event.telling[0]  # type: ignore[attr-defined]
    kind = Alert.Kind.NEW if event.parent is None else Alert.Kind.DEVELOPMENT
    if event.surged:
        kind = Alert.Kind.SURGE
        if not event.run.shape.in_one_sentence:  # Its best post may be of the preview, and the news is what came since.
            mention = added_reports(event).first() or mention
    return Alert(kind=kind, key=event.key, run_number=event.run_id, size=event.size, **quotation(event, mention))


def quotation(event: Event, mention: Mention) -> dict[str, Any]:
    """The fields of an alert that hold people's words."""
    slots = _slots(event, event.run.shape)
    return {"document": mention.document_id, "headline": trimmed(mention.sentence), "slots": slots}


def _slots(event: Event, shape: Shape) -> list[tuple[str, str]]:
    values = {slot: getattr(event, field) for slot, field in shape.slots.items()}
    values |= {"date": event.date, "location": event.location}
    values["status"] = [status for status in ("negated", "planned") if getattr(event, status)]
    filled = {slot: value for slot, value in values.items() if value}
    return [(slot, ", ".join(value) if isinstance(value, list) else str(value)) for slot, value in filled.items()]
