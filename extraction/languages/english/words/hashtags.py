"""Hashtags split into their words."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from string import digits

from extraction.languages.english.words.wordlist import wordlist

RUNS = re.compile(r"\d+|(?:Ma?c(?=[A-Z][a-z]))?[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![^\W\d_A-Z])")
MISLEADING_CAPITALS = re.compile(r"([A-Z]+)([A-Z])([a-z]{3,})")
EVERYDAY = 3.7
LONGEST_WORD = 18
# How common a word of each length must be to count as a part: almost any two or three letters are some rare word.
LEAST_COMMONNESS = {1: 7.0, 2: 4.0, 3: 3.9, 4: 3.2}


def split_hashtag(tag: str) -> list[tuple[int, int]]:
    """The spans of the words of "#PrayFor_peru2024", by its capitals and digits and then by the word list."""
    whole = [(int(tag[0] == "#"), len(tag))]
    if wordlist().commonness(tag[whole[0][0] :].lower()) >= 3:
        return whole
    spans = []
    for run in RUNS.finditer(MISLEADING_CAPITALS.sub(_mend, tag)):
        start = run.start()
        for length in _word_lengths(run.group().lower()) if run.group().isascii() else [len(run.group())]:
            spans.append((start, start + length))
            start += length
    return spans or whole


def split_letters(letters: str) -> list[str]:
    return [letters[start:end] for start, end in pairwise([0, *accumulate(_word_lengths(letters))])]


def is_run_together(word: str) -> bool:
    """Whether this is everyday words without spaces, as a hashtag is that has lost its sign."""
    if len(word) < 7 or not (word.isalnum() and word.islower() and word.isascii()):
        return False
    commonness = wordlist().commonness
    if commonness(word):
        return False
    letters = word.rstrip(digits)
    if not any(commonness(letters[-size:]) >= EVERYDAY for size in range(4, 11)):  # Far quicker than splitting.
        return False
    words = split_letters(letters)
    least = EVERYDAY if len(letters) > 10 else EVERYDAY + 0.6  # Many short names are two rarer words: "oakmoor".
    return len(words[-1]) > 3 and all(commonness(each) >= least for each in words)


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
    commonness, rows = wordlist().commonness, wordlist().rows
    if len(letters) < 5 or letters.isdigit() or commonness(letters):
        return (len(letters),)
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for start in range(len(letters)):
        if start not in best:
            continue
        cost, lengths = best[start]
        for end in range(start + 1, min(len(letters), start + LONGEST_WORD) + 1):
            part = letters[start:end]
            if part in rows and (common := commonness(part)) >= LEAST_COMMONNESS.get(end - start, 2.5):
                reading = (cost + 9 - common, (*lengths, end - start))
                best[end] = min(best.get(end, reading), reading)
    cost, lengths = best.get(len(letters), (0.0, ()))
    # Unknown names fall into scraps, each of them rare or short.
    return lengths if lengths and lengths[-1] > 1 and cost <= 1.35 * len(letters) else (len(letters),)
