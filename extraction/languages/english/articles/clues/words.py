"""The words of a text that carry meaning, each in one form, and the parts of a phrase."""

import functools
import re

from extraction.languages.english.articles.pieces import SPELLED_OUT
from extraction.languages.english.articles.verbs import base_form
from extraction.languages.english.words.word_classes import COMPANY_ENDINGS, STOP_WORDS
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

WORD = re.compile(r"(?:[A-Z]\.){2,}|\d+(?:[.,]\d+)*(?!\w)|[^\W_]{2,}|[^\W_]&[^\W_]")
EMPTY_WORDS = STOP_WORDS | COMPANY_ENDINGS | {"say", "says", "said"}
AFTER_HEAD = re.compile(r"(?i) (?:of|in|on|for|to|at|with|from|by|as|over|against|that|who|which) |, ")
LONGEST_INITIALS = 4
TAGGED_NAMES = 2
REMEMBERED = 200_000


@functools.lru_cache(maxsize=REMEMBERED)
def _usual_form(word: str) -> str:
    """Without inflection, and with a capital only if it is a name. "Greek" is Greece. Empty for a small word."""
    if word in ("US", "U.S."):
        return "US"
    known, lowered = wordlist(), word.lower().replace(".", "") if word[0].isalpha() else word
    lowered = SPELLED_OUT.get(lowered, lowered)
    if lowered in EMPTY_WORDS:
        return ""
    if lowered in gazetteer().demonyms:
        return gazetteer().names[gazetteer().demonyms[lowered]]
    singular = lowered.removesuffix("s")
    if known.is_ordinary(lowered) or known.is_ordinary(singular):
        return base_form(lowered) or (singular if known.has(singular, Listed.NOUN) else lowered)
    return lowered.upper() if len(lowered) <= LONGEST_INITIALS and word.isupper() else lowered.capitalize()


def meaningful_words(text: str) -> list[str]:
    return list(filter(None, map(_usual_form, WORD.findall(text))))


def headline_words(headline: str) -> list[str]:
    """Its first names count twice, the second time as a tag: reports of one story share those more than any verb."""
    words = meaningful_words(headline)
    names = [word for word in words if word[0].isupper()]
    return words + [f"#{name}" for name in names[:TAGGED_NAMES]]


@functools.lru_cache(maxsize=REMEMBERED)
def head(phrase: str) -> str:
    """The last word before any preposition."""
    words = meaningful_words(AFTER_HEAD.split(phrase, maxsplit=1)[0])
    return words[-1] if words else phrase.lower()


@functools.lru_cache(maxsize=REMEMBERED)
def pieces(phrase: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(meaningful_words(phrase) or phrase.lower().split()))
