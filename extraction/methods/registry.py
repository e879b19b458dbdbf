"""The methods by name, and the languages that each reads."""

from typing import Any

from eventsite.errors import Refusal
from extraction.languages.interface import Language
from extraction.languages.registry import LANGUAGES
from extraction.methods.interface import Method
from extraction.methods.lem.method import TWEETS
from extraction.methods.news.method import NEWS

METHODS: dict[str, Method[Any]] = {TWEETS.name: TWEETS, NEWS.name: NEWS}


def method_named(name: str) -> Method[Any]:
    if name not in METHODS:
        raise Refusal(f"There is no method “{name}”. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name]


def method_for(kind: str) -> Method[Any]:
    """The method that runs on a corpus of this kind."""
    return next(method for method in METHODS.values() if method.kind == kind)


def language_for(method: Method[Any], code: str = "") -> Language:
    """The language of this code or, with none, the first that the method reads."""
    known = {language.code: language for language in LANGUAGES.values() if method.reads(language)}
    if code and code not in known:
        raise Refusal(f"The {method.name} method does not read the language “{code}”. It reads: {', '.join(known)}.")
    return known[code] if code else next(iter(known.values()))
