"""An event's most telling sentence, as lists show it."""

import re
import unicodedata
from itertools import accumulate

from django.utils.text import Truncator

LONGEST = 300
OPENING = 2_000  # Characters in which to look for a first sentence.
RETWEET_MARKS = re.compile(r"^(?:(?:RT|MT)\s+@\w+:?\s+)+")
# From the start of a line to a full stop, which in English is one that ends a word of some length.
FIRST_SENTENCE = re.compile(r"^.{20,}?(?:。[”’]?|(?<=[a-z]{3})\.[”’\"]?(?!\S))", re.MULTILINE)
LINK_STARTS = ("http://", "https://", "pic.twitter.com/")


def trimmed(sentence: str) -> str:
    """On one line, without the marks of a retweet before it or the links after it. No word is changed."""
    words = RETWEET_MARKS.sub("", sentence).split()
    while len(words) > 1 and words[-1].startswith(LINK_STARTS) and words[-1].isascii():
        words.pop()
    return Truncator(" ".join(words)).chars(LONGEST)


def opening_of(body: str) -> str:
    """An article's first sentence. Lines with no full stop, such as a byline or the title again, are passed over."""
    found = FIRST_SENTENCE.search(body, 0, OPENING)
    return trimmed(found[0]) if found else ""


def narrowed(text: str, width: int) -> str:
    """Cut to the width of so many Latin letters. A Chinese character is as wide as two."""
    ends = list(accumulate(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text))
    if not ends or ends[-1] <= width:
        return text
    return f"{text[: sum(end < width for end in ends)]}…"
