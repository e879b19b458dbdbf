"""Filters and their values in the visitor's language."""

from typing import Any

from django.utils.translation import gettext, pgettext

from eventsite.web.translating import translated
from extraction.exploring.filters import VERDICTS
from extraction.methods.news.types import TYPES

# The filters whose values are the site's own words. The others' are people's text.
WITH_OWN_WORDS = ("change", "status")


def type_name(name: str) -> str:
    """A type that somebody has added keeps the name that they gave it."""
    return pgettext("event type", name) if name in TYPES else name


def value_name(name: str, value: Any) -> str:
    """A value of the filter `name`."""
    if value is None or isinstance(value, bool):
        return {True: gettext("yes"), False: gettext("no"), None: gettext("any")}[value]
    if name == "type":
        return type_name(value)
    return translated(value) if name in WITH_OWN_WORDS else str(value)


def described(name: str, value: Any) -> str:
    """A filter, for people."""
    if name == "parent":
        return gettext("developments of one event")
    if name == "verdict":
        return translated(VERDICTS[value]).lower()
    values = [value_name(name, one) for one in (value if isinstance(value, list) else [value])]
    label = translated("search" if name == "q" else name.replace("_", " "))
    return f"{label}: {gettext(' or ').join(values)}"
