"""What the taggers see of a token. Fitting and tagging share this, so that they cannot drift apart."""

import re
from enum import IntEnum

import numpy as np

from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.pipeline.arrays import owners, row_sums, shifted

REACH = (-2, -1, 0, 1, 2)  # The neighbours whose clues count.
WORD_CLUES = 12
NEAR_CLUES, FAR_CLUES = 7, 3  # How many of a word's clues are seen from one and two tokens away.
HANDLE, EDGE = "<handle>", "<edge>"
NAME_LISTS = (Listed.COMMON | Listed.PROPER | Listed.GIVEN_NAME | Listed.SURNAME | Listed.PLACE | Listed.IN_PLACE).value
DIGIT = re.compile(r"\d")
# A token's look: its text's style, its shape, whether it opens a sentence, its place in a hashtag, its usual case.
LOOKS = (3, len(Shape), 2, 3, 10)


class Style(IntEnum):
    SENTENCE = 0
    LOWER = 1
    HEADLINE = 2  # So many capitals that they say little.


def word_clues(word: str) -> list[str]:
    known = wordlist()
    row = known.rows.get(word, 0)
    if not word.isalpha():
        word = DIGIT.sub("0", word)
    lower, capital, fine_lower, fine_capital = known.clusters[row].tolist()
    listed, capitals, frequency = known.listed[row], known.capitals[row], known.english[row] // 5
    return [
        f"w={word}",
        f"l={lower}",
        f"c={capital}",
        f"L={fine_lower}",
        f"C={fine_capital}",
        f"n={listed & NAME_LISTS},{(capitals + 1) // 2}",
        f"p={listed & ~NAME_LISTS},{word[-1:] == 's'},{word[-2:] == 'ed'}",
        f"f={frequency},{capitals},{listed & 3}",
        f"s={word[-2:]}",
        f"S={word[-3:]}",
        f"b={word[:3]}",
        f"z={min(len(word), 9)},{frequency // 2}",
    ]


def seen_words(tokens: Tokens) -> tuple[list[str], np.ndarray]:
    """The words as the taggers see them, ending with EDGE, and each token's. Handles are all alike."""
    hidden = np.where(tokens.shape == Shape.HANDLE, len(tokens.words), tokens.word)
    used = np.bincount(hidden, minlength=len(tokens.words) + 1) > 0
    words = [word for word, use in zip([*tokens.words, HANDLE], used.tolist(), strict=True) if use]
    return [*words, EDGE], (np.cumsum(used) - 1)[hidden]


def styles(tokens: Tokens) -> np.ndarray:
    plain = tokens.hashtag == 0
    lower = row_sums(plain & (tokens.shape == Shape.LOWER), tokens.offsets)
    capital = row_sums(plain & np.isin(tokens.shape, (Shape.TITLE, Shape.UPPER)), tokens.offsets)
    return np.select([capital == 0, capital > 2 * lower], [Style.LOWER, Style.HEADLINE], Style.SENTENCE)


def openers(tokens: Tokens) -> np.ndarray:
    """The tokens that may have a capital just for opening a sentence."""
    stops = tokens.are(".", "!", "?", ":", "...", '"', "-", "|") | (tokens.shape >= Shape.LINK)
    return shifted(stops, tokens.offsets, -1, True)


def looks(tokens: Tokens) -> np.ndarray:
    known = wordlist()
    rows = [known.rows.get(word, 0) for word in tokens.words]
    usual = np.array([known.capitals[row] or (0, 8, 9, 8)[known.listed[row] & 3] for row in rows], np.int64)
    style = styles(tokens)[owners(tokens.offsets)]
    return np.ravel_multi_index((style, tokens.shape, openers(tokens), tokens.hashtag, usual[tokens.word]), LOOKS)


def look_clues(look: int) -> list[str]:
    style, shape, opens, hashtag, usual = np.unravel_index(look, LOOKS)
    return [f"x={style},{shape},{opens}", f"h={shape},{hashtag}", f"u={style},{shape},{opens},{usual},{hashtag > 0}"]
