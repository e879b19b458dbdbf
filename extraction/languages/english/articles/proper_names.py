"""Names as their capitals show them, where the network is not asked."""

import re
from collections.abc import Iterator

from extraction.languages.articles import Span
from extraction.languages.english.words.word_classes import CALENDAR_WORDS, STOP_WORDS, TITLES
from extraction.languages.english.words.wordlist import wordlist
from extraction.places.gazetteer import gazetteer, name_key

CAPITALISED = r"(?:(?:[A-Z]\.){2,}|[A-ZÀ-Þ][\w&-]*)"
RUN = re.compile(rf"(?<![\w.-]){CAPITALISED}(?: (?:(?:de|al|bin|van|von|&) )?{CAPITALISED})*")
NO_NAMES = STOP_WORDS | CALENDAR_WORDS | TITLES
LARGE_TOWN = 500_000


def proper_names(text: str, start: int, end: int) -> Iterator[Span]:
    """Runs of capitalised words, less the titles and small words that they start with."""
    for run in RUN.finditer(text, start, end):
        words = run[0].split(" ")
        while words and words[0].lower() in NO_NAMES and not words[0].isupper():
            del words[0]
        opens_sentence = run.start() == start or text[run.start() - 2] in '.!?"\0' or text[run.start() - 1] in "\n\0"
        is_plain_word = opens_sentence and " " not in run[0] and wordlist().is_ordinary(run[0].lower())
        if words and not is_plain_word:
            yield run.end() - len(" ".join(words)), run.end()


def place_size(name: str) -> str:
    """ "large" or "small"; empty for no place. Small towns share their names with common words and with people."""
    known = gazetteer()
    rows = known.readings.get(name_key(name))
    if not rows:
        return ""
    return "large" if known.levels[rows[0]] != "town" or known.populations[rows[0]] >= LARGE_TOWN else "small"
