"""When two English names, or two keywords, are the same."""

import re
import unicodedata
from functools import lru_cache

from extraction.languages.english.words.word_classes import PLAIN_TITLES

# What a name may have or lack and still be the same: a title, or the word for a company, a club or a storm.
TITLES = PLAIN_TITLES | {"corp", "inc", "fc", "hurricane", "storm", "superstorm"}
# Longest first. The stems are cruder than Porter's on purpose: "winner" and "winning" should both be "win".
ENDINGS = ["ations", "ation", "ments", "ings", "ions", "ment", "ers", "ied", "ies", "ing", "ion", "ed", "er", "es", "s"]
WORD = re.compile(r"[^\W_]+")
DROPPED = re.compile(r"['’]s\b|[.’\u0300-\u036f]")  # Possessives, dots and accents.
SHORTEST_STEM = 3
NAME_LENGTH = 200  # As much of a name's key as is used to look it up.


def _words(text: str) -> list[str]:
    words = WORD.findall(DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return words[1:] if len(words) > 1 and words[0] == "the" else words


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """The name without case, accents, spaces, punctuation, a possessive or a leading "the"."""
    return "".join(_words(name)) or name.strip()


@lru_cache(maxsize=2**16)
def name_forms(name: str) -> frozenset[str]:
    """Its keys with and without titles, since a name with "President" in front is still that name."""
    untitled = "".join(word for word in _words(name) if word not in TITLES)
    return frozenset(filter(None, [name_key(name), untitled]))


@lru_cache(maxsize=2**16)
def stem(keyword: str) -> str:
    word = name_key(keyword)
    ending = next((end for end in ENDINGS if word.endswith(end) and len(word) - len(end) >= SHORTEST_STEM), "")
    word = word.removesuffix(ending)
    if len(word) > SHORTEST_STEM and word[-1] in "eiy":
        word = word[:-1]
    return word[:-1] if word[-2:-1] == word[-1:] else word
