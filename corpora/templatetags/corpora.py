from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext

from corpora.access import Right, membership_for
from corpora.imports.service import BATCH, PASTED
from corpora.models import Corpus, Import
from eventsite.web.translating import translated

register = template.Library()

# A section's page, its label, and who sees it.
SECTIONS = [
    ("corpus", "Overview", Right.VIEW),
    ("documents", "Documents", Right.VIEW),
    ("latest-events", "Events", Right.VIEW),
    ("runs", "Runs", Right.VIEW),
    ("watches", "Monitoring", Right.VIEW),
    ("dictionaries", "Dictionaries", Right.VIEW),
    ("judging", "Judging", Right.ANNOTATE),
    ("gold", "Gold", Right.ENTER),
    ("scores", "Scores", Right.VIEW),
    ("members", "Members", Right.MANAGE),
    ("corpus-settings", "Settings", Right.MANAGE),
]


class Tab(NamedTuple):
    label: str
    href: str
    current: bool


@register.filter
def import_name(upload: Import) -> str:
    """As `str(upload)`. The names of people's files are left as they are."""
    first, *others = [file["name"] for file in upload.files] or [gettext("Nothing")]
    first = translated(first) if first in (BATCH, PASTED) else first
    return gettext("%(first)s and %(more)s more") % {"first": first, "more": len(others)} if others else first


@register.simple_tag(takes_context=True)
def rights(context: template.Context, corpus: Corpus) -> dict[str, Any]:
    """The visitor's `role`, and whether they may `view`, `annotate`, `analyse` and `manage`."""
    role = membership_for(context["user"], corpus.pk, Right.ENTER).role
    return {"role": role, **{right.name.lower(): role in right.value for right in Right}}


@register.simple_block_tag(takes_context=True)
def tabs(context: template.Context, content: str, corpus: Corpus) -> str:
    """The sections that the visitor may open, with the one named by `content` marked."""
    role = rights(context, corpus)["role"]
    found = [
        Tab(label, reverse(name, args=[corpus.pk]), name == content.strip())
        for name, label, right in SECTIONS
        if role in right.value
    ]
    return render_to_string("parts/tabs.html", {"tabs": found})
