import re
from collections.abc import Iterable
from itertools import pairwise

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from eventsite.web.search import search_terms
from eventsite.web.translating import translated

Span = tuple[str, int, int]  # A slot's name in lower case, and its start and end in code points.


def highlight(text: str, spans: Iterable[Span]) -> SafeString:
    """`text` as HTML, with each span marked. Where spans overlap, the shorter is shown inside the longer."""
    inside = {(name, max(start, 0), min(end, len(text))) for name, start, end in spans if start < len(text)}
    shortest_first = sorted(inside, key=lambda span: (span[2] - span[1], span))
    edges = sorted({0, len(text), *(max(edge, 0) for _, start, end in inside for edge in (start, end))})
    pieces = []
    for left, right in pairwise(edges):
        piece = escape(text[left:right])
        for name, start, end in shortest_first:
            if start <= left and right <= end:
                piece = format_html('<mark class="slot-{0}" title="{1}">{2}</mark>', name, translated(name), piece)
        pieces.append(piece)
    return mark_safe("".join(pieces))


def match_spans(text: str, query: str) -> list[Span]:
    terms = "|".join(re.escape(term) for term in search_terms(query))
    return [("match", *found.span()) for found in re.finditer(terms, text, re.IGNORECASE)] if terms else []
