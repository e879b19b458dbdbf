"""Showing scores and gold events."""

from typing import Any

from django import template

from annotation.gold.content import slots_of
from annotation.models import GoldEvent
from annotation.scoring.assessing import MEASURES

register = template.Library()

PHRASES_SHOWN = 3


@register.filter
def measure_name(measure: str) -> str:
    return MEASURES[measure]


@register.filter
def gold_slots(gold: GoldEvent) -> list[tuple[str, str]]:
    """Each filled slot's name, in the singular, with its first few wordings."""
    shown = 1 if gold.article_id else PHRASES_SHOWN  # In news the others are mostly parts of the first.
    names = {"entities": "entity", "keywords": "keywords"}
    return [
        (names.get(slot, slot[:-1]), ", ".join(map(str, values[:shown])) + "…" * (len(values) > shown > 1))
        for slot, values in slots_of(gold).items()
        if values
    ]


@register.filter
def change_from(after: float | None, before: float | None) -> str:
    return "" if after is None or before is None else f"{100 * (after - before):+.2f}".replace("-", "−")


@register.filter
def listed(value: Any) -> Any:
    return "; ".join(value) if isinstance(value, list) else value
