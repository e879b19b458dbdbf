"""Showing scores and gold events."""

from typing import Any

from django import template
from django.utils.translation import gettext

from annotation.gold.content import slots_of
from annotation.models import GoldEvent
from annotation.scoring.assessment import MEASURES
from eventsite.web.translating import translated
from extraction.exploring.settings import changes_of
from extraction.models import Run
from extraction.templatetags.events import figure

register = template.Library()

PHRASES_SHOWN = 3


@register.filter
def measure_name(measure: str) -> str:
    return translated(MEASURES[measure])


@register.filter
def set_up(run: Run) -> str:
    """What tells a run from the others: its preset, its changes to that, its days and its ranking."""
    changes = [
        f"{translated(name.replace('_', ' '))} {figure(value, 6).lower()}" for name, value in changes_of(run).items()
    ]
    days = [f"{word} {day}" for word, day in ((gettext("from"), run.since), (gettext("to"), run.until)) if day]
    ranking = [gettext("ranking %(pk)s") % {"pk": run.ranking_id}] if run.ranking_id else []
    return ", ".join([translated(run.preset), *changes, *days, *ranking])


@register.filter
def gold_slots(gold: GoldEvent) -> list[tuple[str, str]]:
    """Each filled slot's name, in the singular, with its first few wordings."""
    shown = 1 if gold.shape.in_one_sentence else PHRASES_SHOWN  # In news the others are mostly parts of the first.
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
