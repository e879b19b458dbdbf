"""Search by substring, since PostgreSQL's full-text search cannot find a word inside unspaced Chinese."""

import re
from typing import Any

from django.db.models import F, Q
from django.db.models.expressions import Combinable
from django.db.models.functions import Collate, Lower
from django.db.models.lookups import Contains, Regex

from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

TERM = re.compile(r'["“]([^"”]+)["”]|(\S+)')


def search_terms(query: str) -> list[str]:
    """The words of a search, and its quoted phrases whole. The longest come first, since they rule out most."""
    if len(query) > limits.SEARCH_LENGTH:
        raise Refusal(f"A search can have at most {limits.SEARCH_LENGTH} characters.")
    return sorted((phrase or word for phrase, word in TERM.findall(plain(query))), key=len, reverse=True)


def matching(query: str, *fields: str | Combinable) -> Q:
    """Rows in which every term is found in one of the fields, in any case."""
    columns = [F(field) if isinstance(field, str) else field for field in fields]
    return Q(*(Q(*(_holds(column, term) for column in columns), _connector=Q.OR) for term in search_terms(query)))


def _holds(column: Any, term: str) -> Q:
    """Folding the case of all Unicode takes several times as long as the scan, so only fold what the term needs."""
    cased = [letter for letter in term if letter.lower() != letter.upper()]
    if not cased:
        return Q(Contains(column, term))
    if all(letter.isascii() for letter in cased):
        return Q(Contains(Lower(Collate(column, "C")), term.lower()))
    return Q(Regex(column, "".join(_either_case(letter) for letter in term)))


def _either_case(letter: str) -> str:
    forms = {form for form in (letter, letter.lower(), letter.upper(), letter.upper().lower()) if len(form) == 1}
    return "[" + "".join(f"\\U{ord(form):08x}" for form in sorted(forms)) + "]"
