"""What may be asked of a run's events. The events page, the API and exports all take these parameters."""

from collections.abc import Iterable
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from eventsite.errors import Refusal
from eventsite.web.api.serializers import IdField, Serializer
from eventsite.web.filters import refuse_unknown
from extraction.exploring.decisions import Verdict
from extraction.models import Event

ORDERINGS = {
    "rank": "Best first",
    "size": "Largest first",
    "-date": "Newest first",
    "date": "Oldest first",
    "first_reported": "In order of first report",
}
STATUSES = ["happened", "planned", "negated"]
VERDICTS = {
    "kept": "All but the rejected",
    "approved": "Approved only",
    "unjudged": "Not judged yet",
    Verdict.CORRECT.value: "Approved as found",
    **{verdict.value: verdict.label for verdict in Verdict if verdict != Verdict.CORRECT},
    "any": "Any verdict",
}
TAKING_SEVERAL = ("type",)
DAY = "An event without a date counts on the day of its most telling document."


class YesNoOrAny(serializers.BooleanField):
    NULL_VALUES = {"any"}


def _exact(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, trim_whitespace=False, help_text=help_text)


class EventFilters(Serializer):
    q = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Words that must all occur, each in any slot or post of the event, or in its sentence.",
    )
    entity = _exact("Exactly this entity.")
    location = _exact("This place, or one inside it.")
    keyword = _exact("One of the keywords.")
    subject = _exact("Exactly this subject, or this name in the subject.")
    trigger = _exact("Exactly this trigger.")
    object = _exact("Exactly this object, or this name in the object.")
    name = _exact("This name as the entity, subject, object or place.")
    counterpart = _exact("With `name`: the other party to the event.")
    type = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False),
        required=False,
        help_text="This type. Give it several times for any of several.",
    )
    category = _exact("The category of the most telling document.")
    since = serializers.DateField(required=False, help_text=f"The first day. {DAY}")
    until = serializers.DateField(required=False, help_text="The last day.")
    parent = _exact("The developments of the event with this key.")  # type: ignore[assignment]
    main = YesNoOrAny(required=False, allow_null=True, help_text="Whether it is its article's main event.")
    change = serializers.ChoiceField(Event.Change.choices, required=False, help_text="Since the previous run.")
    surged = serializers.BooleanField(required=False, help_text="Whether it has grown to several times its size.")
    new_since = IdField(required=False, help_text="Only what this other done run of the corpus did not find.")
    status = serializers.ChoiceField(STATUSES, required=False)
    verdict = serializers.ChoiceField(list(VERDICTS.items()), required=False, help_text="What people have decided.")
    corrected = serializers.BooleanField(required=False, help_text="Put people's corrections in place of the slots.")
    fold = serializers.BooleanField(required=False, help_text="Give only the best matching report of each news story.")
    ordering = serializers.ChoiceField(list(ORDERINGS.items()), required=False, help_text="By rank, unless given.")


def read_filters(parameters: QueryDict, also: Iterable[str] = ("cursor",)) -> dict[str, Any]:
    """The filters that are set. An empty one is not."""
    names = list(EventFilters().fields)
    refuse_unknown(parameters, [*names, *also])
    given: dict[str, Any] = {}
    for name, values in parameters.lists():
        if len(values) > 1 and name not in TAKING_SEVERAL:
            raise Refusal(f"“{name}” may be given only once.")
        if name in names and (filled := [value for value in values if value]):
            given[name] = filled if name in TAKING_SEVERAL else filled[0]
    filters = EventFilters(data=given)
    if not filters.is_valid():
        raise Refusal(" ".join(f"{name}: {_first(problems)}" for name, problems in filters.errors.items()))
    return dict(filters.validated_data)


def _first(problems: Any) -> str:
    """The problems of a list's items come by their places."""
    return _first(next(iter(problems.values()))) if isinstance(problems, dict) else str(problems[0])
