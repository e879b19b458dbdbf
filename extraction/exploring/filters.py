"""What may be asked of a run's events. The events page, the API and exports all take these parameters."""

from collections.abc import Iterable
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from eventsite.errors import Refusal
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.filters import refuse_unknown
from extraction.models import Event

ORDERINGS = {"rank": "Best first", "size": "Largest first", "-date": "Newest first", "date": "Oldest first"}
STATUSES = ["happened", "planned", "negated"]
DAY = "An event without a date counts on the day of its most telling document."


def _exact(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, trim_whitespace=False, help_text=help_text)


class EventFilters(Serializer):
    q = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Words that must all occur in the slots or, for posts, in one of the most telling posts.",
    )
    entity = _exact("Exactly this entity.")
    location = _exact("Exactly this place.")
    keyword = _exact("One of the keywords.")
    subject = _exact("Exactly this subject.")
    trigger = _exact("Exactly this trigger.")
    object = _exact("Exactly this object.")
    name = _exact("This name as the entity, subject, object or place.")
    category = _exact("The category of the most telling document.")
    since = serializers.DateField(required=False, help_text=f"The first day. {DAY}")
    until = serializers.DateField(required=False, help_text="The last day.")
    change = serializers.ChoiceField(Event.Change.choices, required=False, help_text="Since the previous run.")
    new_since = IdField(required=False, help_text="Only what this other done run of the corpus did not find.")
    status = serializers.ChoiceField(STATUSES, required=False)
    fold = serializers.BooleanField(required=False, help_text="Give only the best matching report of each news story.")
    ordering = serializers.ChoiceField(list(ORDERINGS.items()), default="rank")


def read_filters(parameters: QueryDict, also: Iterable[str] = ("cursor",)) -> dict[str, Any]:
    """The filters that are set. An empty one is not."""
    names = list(EventFilters().fields)
    refuse_unknown(parameters, [*names, *also])
    for name in parameters:
        if len(parameters.getlist(name)) > 1:
            raise Refusal(f"“{name}” may be given only once.")
    filters = EventFilters(data={name: parameters[name] for name in names if parameters.get(name)})
    if not filters.is_valid():
        raise Refusal(" ".join(f"{name}: {problems[0]}" for name, problems in filters.errors.items()))
    return dict(filters.validated_data)
