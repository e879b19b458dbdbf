"""What the tagger sees of a token. Fitting and tagging share this, so that they cannot drift apart."""

import re
from enum import IntEnum

import numpy as np

from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.pipeline.arrays import owners, row_sums, shifted

HANDLE = "<handle>"
DIGIT = re.compile(r"\d")
LONG_WORD = 12  # Letters from which all lengths are alike.


class Style(IntEnum):
    SENTENCE = 0
    LOWER = 1
    HEADLINE = 2  # So many capitals that they say little.


# A token's look: its text's style, its shape, whether it opens a sentence, and its place in a hashtag.
LOOKS = (len(Style), len(Shape), 2, len(Hashtag))


def spelling_clues(word: str) -> tuple[str, str, str, str]:
    """All that is seen of a word that has no vector of its own. Digits are all alike."""
    if not word.isalpha():
        word = DIGIT.sub("0", word)
    return f"-{word[-2:]}", f"={word[-3:]}", f"+{word[:3]}", f"#{min(len(word), LONG_WORD)}"


def seen_words(tokens: Tokens) -> tuple[list[str], np.ndarray]:
    """The distinct words as the tagger sees them, and which of them each token is. Handles are all alike."""
    numbers = np.where(tokens.shape == Shape.HANDLE, len(tokens.words), tokens.word)
    used = np.bincount(numbers, minlength=len(tokens.words) + 1) > 0
    words = [word for word, is_used in zip([*tokens.words, HANDLE], used.tolist(), strict=True) if is_used]
    renumbered = np.cumsum(used) - 1
    return words, renumbered[numbers]


def styles(tokens: Tokens) -> np.ndarray:
    """Each text's `Style`."""
    in_prose = tokens.hashtag == Hashtag.NO
    lower = row_sums(in_prose & (tokens.shape == Shape.LOWER), tokens.offsets)
    capital = row_sums(in_prose & np.isin(tokens.shape, (Shape.TITLE, Shape.UPPER)), tokens.offsets)
    return np.select([capital == 0, capital > 2 * lower], [Style.LOWER, Style.HEADLINE], Style.SENTENCE)


def openers(tokens: Tokens) -> np.ndarray:
    """The tokens that may have a capital just for opening a sentence."""
    stops = tokens.are(".", "!", "?", ":", "...", '"', "-", "|") | (tokens.shape >= Shape.LINK)
    return shifted(stops, tokens.offsets, -1, True)


def looks(tokens: Tokens) -> np.ndarray:
    style = styles(tokens)[owners(tokens.offsets)]
    return np.ravel_multi_index((style, tokens.shape, openers(tokens), tokens.hashtag), LOOKS)
