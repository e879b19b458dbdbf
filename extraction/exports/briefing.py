"""The briefing as one HTML file, which needs nothing else to be shown."""

from collections.abc import Iterator
from pathlib import Path

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from extraction.exploring.briefing import briefing_of
from extraction.exploring.selection import Selection

STYLES = Path(__file__).parents[1] / "static" / "extraction" / "briefing.css"


def chunks(selection: Selection) -> Iterator[bytes]:
    context = briefing_of(selection) | {"styles": mark_safe(STYLES.read_text(encoding="utf-8"))}
    with timezone.override(selection.run.corpus.zone):
        return iter([render_to_string("extraction/briefing_file.html", context).encode()])
