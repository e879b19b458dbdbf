"""Two linear models: whether a word is in a name, and whether a post reports a happening.

`training.chinese.posts` fits them, and counts the words that the file also holds.
"""

import math
from functools import cache, lru_cache
from itertools import chain, count, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
import rjieba
from scipy.sparse import csr_array
from scipy.special import expit

from extraction.languages.chinese.posts.words import COMPOUND, LISTED, Tokens
from extraction.pipeline.arrays import offsets_of, owners, shifted

FILE = Path(__file__).with_name("weights.npz")
OPENING = 40  # Tokens. A post says in its opening whether it is a report.
EVERYDAY = 4.0  # The commonness of an everyday word.
JIEBA_WORDS = 6e7  # The size of the text that its dictionary counts.
# These end a clause, as the edge of a post does. The models learn from headlines, which have few of them.
BREAKS = frozenset(" \n#【】。")
EDGE = " "


class Clues(NamedTuple):
    """A model's input is a sum of rows of `by_word`, which has one for each word and a last one for the edge."""

    by_word: csr_array
    names: list[str]

    def scores(self, weights: dict[str, float]) -> np.ndarray:
        return self.by_word @ np.fromiter(map(weights.get, self.names, repeat(0.0)), float, len(self.names))


class Model(NamedTuple):
    """Weights by clue. The bias is under the empty string."""

    own: dict[str, float]
    before: dict[str, float]
    after: dict[str, float]
    reporting: dict[str, float]
    commonness: dict[str, float]  # By word: log10 of its uses in a billion words of headlines.


@cache
def shipped() -> Model:
    with np.load(FILE) as file:
        keys = {name: file[f"{name}/keys"].tobytes().decode().split("\0") for name in Model._fields}
        return Model(*(dict(zip(keys[name], file[f"{name}/values"].tolist(), strict=True)) for name in Model._fields))


@lru_cache(maxsize=2**16)
def commonness(key: str) -> float:
    """Log10 of a word's uses in a billion, in headlines or in jieba's dictionary, whichever has more."""
    in_dictionary = math.log10(1e9 * rjieba.suggest_freq(key) / JIEBA_WORDS) if rjieba.has_word(key) else 0.0
    return max(in_dictionary, shipped().commonness.get(key, 0.0))


def word_clues(tokens: Tokens) -> Clues:
    words = [*tokens.keys, EDGE]
    rows = list(map(_clues_of, words, [*tokens.tags, "x"], [*tokens.words, EDGE]))
    numbers = dict(zip(dict.fromkeys(chain.from_iterable(rows)), count()))
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(rows)), np.int32)
    offsets = offsets_of(np.array(list(map(len, rows))))
    by_word = csr_array((np.ones(len(columns), np.float32), columns, offsets), shape=(len(rows), len(numbers)))
    return Clues(by_word, list(numbers))


def _clues_of(word: str, tag: str, written: str) -> tuple[str, ...]:
    if word in BREAKS:
        return ("break",)
    if tag == "m" and word[0].isdigit():
        return ("number",)
    if not word[0].isalnum():
        return (f"={word}",)
    if word.isascii():
        return f"={word}", f"latin {written[0].isupper()} {written.isupper()} {word.isalpha()}"
    tag = "nz" if tag in (LISTED, COMPOUND) else tag
    return f"={word}", f"{tag} {min(len(word), 4)} {rjieba.has_word(word)}", f"<{word[0]}", f">{word[-1]}"


def neighbours(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """For each token, the rows of the words before and after it."""
    edge = len(tokens.words)
    return shifted(tokens.word, tokens.offsets, -1, edge), shifted(tokens.word, tokens.offsets, 1, edge)


def name_chances(tokens: Tokens, clues: Clues) -> np.ndarray:
    """For each token, the chance that it is in the name of a person, a body or a place that acts."""
    model, (before, after) = shipped(), neighbours(tokens)
    scores = (
        clues.scores(model.own)[tokens.word] + clues.scores(model.before)[before] + clues.scores(model.after)[after]
    )
    return expit(scores + model.own[""]).astype(np.float32)


def openings(tokens: Tokens, counted: np.ndarray) -> csr_array:
    """Posts by words, for the first of the counted tokens. A long opening says more, but not in proportion."""
    posts, words = owners(tokens.offsets)[counted], tokens.word[counted]
    sizes = np.bincount(posts, minlength=len(tokens.offsets) - 1)
    early = np.arange(len(posts)) - offsets_of(sizes)[posts] < OPENING
    weights = (np.minimum(sizes, OPENING) + 4.0)[posts[early]] ** -0.5
    return csr_array((weights, (posts[early], words[early])), shape=(len(sizes), len(tokens.words) + 1))


def reporting(tokens: Tokens, clues: Clues, counted: np.ndarray) -> np.ndarray:
    weights = shipped().reporting
    return expit(openings(tokens, counted) @ clues.scores(weights) + weights[""]).astype(np.float32)
