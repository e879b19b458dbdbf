"""The languages by code, and telling which one a collection is in."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from extraction.languages.chinese.language import CHINESE
from extraction.languages.english.language import ENGLISH
from extraction.languages.interface import Language

LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}

SAMPLE_DOCUMENTS, OPENING = 500, 600  # So many texts are enough to tell by, and so many characters of each.
IN_NO_LANGUAGE = re.compile(r"https?://[!-~]+|@[\w-]+")


def tell_language(texts: Iterable[str]) -> Language | None:
    """The one whose script most of the texts are mostly in. A reader later leaves out those that it cannot read."""
    votes: Counter[str] = Counter()
    for text in islice(texts, SAMPLE_DOCUMENTS):
        opening = IN_NO_LANGUAGE.sub(" ", text[:OPENING])
        words = {code: len(re.findall(language.word_pattern, opening)) for code, language in LANGUAGES.items()}
        if any(words.values()):
            votes[max(words, key=words.__getitem__)] += 1
    return LANGUAGES[max(LANGUAGES, key=votes.__getitem__)] if votes else None
