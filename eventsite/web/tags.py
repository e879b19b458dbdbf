"""Tags and filters that every template has without loading them."""

import re
from typing import Any

from django import template
from django.conf import settings
from django.forms.models import ModelChoiceIteratorValue
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, to_locale

from eventsite.web import highlighting
from eventsite.web.translating import translated

register = template.Library()
register.filter("highlight", highlighting.highlight)
register.filter("translated", translated)

EXCERPT_LENGTH = 320
HAN = re.compile("[\u4e00-\u9fff]")


@register.simple_tag
def page_language() -> str:
    """For a `lang` attribute on the site's own words."""
    return to_locale(get_language() or settings.LANGUAGE_CODE).replace("_", "-")


@register.filter
def option_label(option: dict[str, Any]) -> str:
    """A row of the database, or an option that shows its own value as a column's does, is somebody's own text."""
    value, label = option["value"], str(option["label"])
    is_own = isinstance(value, ModelChoiceIteratorValue) or (value and label.partition(": ")[0] == value)
    return label if is_own else translated(label)


@register.simple_tag
def slot(name: str, value: object) -> SafeString:
    """A slot's value in its colour and with its label, since colour alone does not reach everyone."""
    return format_html(
        '<span class="chip slot-{0}{1}" lang="{3}"><small lang="{4}">{5}</small> {2}</span>',
        name,
        "" if value else " vacant",
        value or gettext("none"),
        lang(value) if value else page_language(),
        page_language(),
        translated(name),
    )


@register.simple_tag
def slot_legend(*names: str) -> SafeString:
    marks = format_html_join(" ", '<mark class="slot-{0}">{1}</mark>', ((name, translated(name)) for name in names))
    return format_html('<span class="legend" lang="{}">{}</span>', page_language(), marks)


@register.filter
def excerpt(text: str, query: str | None = "") -> SafeString:
    """The part of a text around the first match of a search, with the matches marked."""
    spans = highlighting.match_spans(text, query or "")
    start = spans[0][1] - 60 if spans and spans[0][2] > EXCERPT_LENGTH else 0
    start = max(start, 0)
    end = start + EXCERPT_LENGTH
    marked = highlighting.highlight(
        text[start:end], [(name, left - start, right - start) for name, left, right in spans]
    )
    return format_html("{}{}{}", "…" if start else "", marked, "…" if end < len(text) else "")


@register.filter
def listed(items: list[str]) -> str:
    """Unlike `join`, this leaves the text unescaped for the next filter."""
    return "; ".join(items)


@register.filter
def lang(text: object) -> str:
    """For a `lang` attribute, by which browsers choose the Chinese forms of characters and where lines may break."""
    return "zh-Hans" if HAN.search(str(text)) else "en"


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return gettext("Not available") if share is None else f"{share:.{digits}%}"
