"""Hashtags split into their words."""

import re
from functools import lru_cache

from extraction.english.wordlist import wordlist

RUNS = re.compile(r"\d+|(?:Ma?c(?=[A-Z][a-z]))?[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![^\W\d_A-Z])")
LONGEST_WORD = 18
# How common a word of each length must be to count as a part: almost any two or three letters are some rare word.
LEAST_COMMONNESS = {1: 7.0, 2: 5.0, 3: 3.9, 4: 3.2}


def split_hashtag(tag: str) -> list[tuple[int, int]]:
    """The spans of the words of "#PrayFor_peru2024", by its capitals and digits and then by the word list."""
    if wordlist().commonness(tag[1:].lower()) >= 3:
        return [(1, len(tag))]
    spans = []
    for run in RUNS.finditer(tag):
        start = run.start()
        for length in _word_lengths(run.group().lower()) if run.group().isascii() else [len(run.group())]:
            spans.append((start, start + length))
            start += length
    return spans or [(1, len(tag))]


@lru_cache(maxsize=50_000)
def _word_lengths(letters: str) -> tuple[int, ...]:
    """The likeliest way to read the letters as known words, or the letters whole if there is none."""
    commonness = wordlist().commonness
    if len(letters) < 5 or letters.isdigit() or commonness(letters):
        return (len(letters),)
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for start in range(len(letters)):
        if start not in best:
            continue
        cost, lengths = best[start]
        for end in range(start + 1, min(len(letters), start + LONGEST_WORD) + 1):
            common = commonness(letters[start:end])
            if common >= LEAST_COMMONNESS.get(end - start, 2.5):
                reading = (cost + 9 - common, (*lengths, end - start))
                best[end] = min(best.get(end, reading), reading)
    lengths = best.get(len(letters), (0.0, ()))[1]
    # Unknown names fall into many scraps.
    return lengths if lengths and len(letters) >= 3 * len(lengths) else (len(letters),)
