"""Hashtags split into their words."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from extraction.english.wordlist import wordlist

RUNS = re.compile(r"\d+|(?:Ma?c(?=[A-Z][a-z]))?[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![^\W\d_A-Z])")
MISLEADING_CAPITALS = re.compile(r"([A-Z]+)([A-Z])([a-z]{3,})")
LONGEST_WORD = 18
# How common a word of each length must be to count as a part: almost any two or three letters are some rare word.
LEAST_COMMONNESS = {1: 7.0, 2: 4.0, 3: 3.9, 4: 3.2}


def split_hashtag(tag: str) -> list[tuple[int, int]]:
    """The spans of the words of "#PrayFor_peru2024", by its capitals and digits and then by the word list."""
    if wordlist().commonness(tag[1:].lower()) >= 3:
        return [(1, len(tag))]
    spans = []
    for run in RUNS.finditer(MISLEADING_CAPITALS.sub(_mend, tag)):
        start = run.start()
        for length in _word_lengths(run.group().lower()) if run.group().isascii() else [len(run.group())]:
            spans.append((start, start + length))
            start += length
    return spans or [(1, len(tag))]


def split_letters(letters: str) -> list[str]:
    return [letters[start:end] for start, end in pairwise([0, *accumulate(_word_lengths(letters))])]


def is_run_together(word: str) -> bool:
    """Whether this is everyday words without spaces, like a hashtag that has lost its sign."""
    words = split_letters(word)
    return len(words) > 1 and all(wordlist().commonness(each) >= 4.5 for each in words)


def _mend(match: re.Match[str]) -> str:
    """Whether the last capital starts the word ("NYTimes") or ends the initials ("NYCmarathon")."""
    initials, capital, rest = match.groups()
    commonness = wordlist().commonness
    return (
        initials + capital + (rest.capitalize() if commonness(rest) > commonness(capital.lower() + rest) + 1 else rest)
    )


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
    # Unknown names fall into scraps, each of them rare or short.
    cost = best.get(len(letters), (0.0, ()))[0]
    return lengths if lengths and lengths[-1] > 1 and cost <= 1.35 * len(letters) else (len(letters),)
