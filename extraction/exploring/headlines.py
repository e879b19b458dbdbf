"""An event's most telling sentence, as lists show it."""

import re
import unicodedata
from itertools import accumulate

from django.utils.text import Truncator

LONGEST = 300
RETWEET_MARKS = re.compile(r"^(?:(?:RT|MT)\s+@\w+:?\s+)+")
LINK_STARTS = ("http://", "https://", "pic.twitter.com/")


def trimmed(sentence: str) -> str:
    """On one line, without the marks of a retweet before it or the links after it. No word is changed."""
    words = RETWEET_MARKS.sub("", sentence).split()
    while len(words) > 1 and words[-1].startswith(LINK_STARTS) and words[-1].isascii():
        words.pop()
    return Truncator(" ".join(words)).chars(LONGEST)


def narrowed(text: str, width: int) -> str:
    """Cut to the width of so many Latin letters. A Chinese character is as wide as two."""
    ends = list(accumulate(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text))
    if not ends or ends[-1] <= width:
        return text
    return f"{text[: sum(end < width for end in ends)]}…"
