"""How a phrase of an article is shown: whole, without asides, and as the corpus's dictionaries have it."""

import re
from collections.abc import Sequence

from corpora.lexicon import Term
from extraction.languages.chinese.patterns import ASIDE

ASIDES = re.compile(rf"\s*(?:{ASIDE})\s*(?![^《]*》)")
QUOTES = {"“": "”", "‘": "’", "「": "」"}
QUOTE = re.compile("[“”‘’「」]")
LONGEST_QUOTE = 20


class Wording:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.usual = {alias: term.text for term in terms if term.kind == "names" for alias in term.aliases}
        self.names = set(self.usual.values())
        self.not_places = {t.text for t in terms if t.kind == "names" and t.edited and t.type not in ("", "place")}
        self.blocked = {term.text.casefold() for term in terms if term.kind == "blocked"}

    def shown(self, phrase: str) -> str:
        phrase = ASIDES.sub("", phrase)
        return self.usual.get(phrase, phrase)

    def allows(self, *phrases: str) -> bool:
        return not self.blocked or self.blocked.isdisjoint(map(str.casefold, phrases))


def with_quotes(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the quotation marks that a phrase stands in or leaves open."""
    if not end or not QUOTE.search(text, max(start - 1, 0), end):
        return start, end
    for opening, closing in QUOTES.items():
        opened, closed = text.find(opening, start, end), text.find(closing, start, end)
        if text.rfind(opening, start, end) > text.rfind(closing, start, end):
            end = max(end, text.find(closing, end, end + LONGEST_QUOTE) + 1)
        elif opened < 0 and text[start - 1 : start] + text[end : end + 1] == opening + closing:
            start, end = start - 1, end + 1
        if closed >= 0 and not 0 <= opened < closed:
            opened = text.rfind(opening, max(start - LONGEST_QUOTE, 0), start)
            start = opened if opened >= 0 else start
    return start, end
