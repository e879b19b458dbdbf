"""What the student learns from: the teacher's labels, on each text as written and in other cases."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from extraction.languages.english.tagging import clues
from extraction.languages.english.words.tokens import Tokens, tokenise
from extraction.pipeline.arrays import offsets_of, owners


@dataclass
class Lessons:
    offsets: np.ndarray
    words: list[str]
    word: np.ndarray  # This and the rest have an item for each token.
    look: np.ndarray
    targets: np.ndarray  # A chance for each label.


def lower_case(text: str) -> str:
    return text.replace("İ", "I").lower()


def stripped(text: str) -> str:
    """As some collections are handed on."""
    return lower_case(text).replace("#", " ")


def as_headline(text: str) -> str:
    return re.sub(r"(?<!\S)(?!http)[a-z](?=\w\w)", lambda letter: letter.group().upper(), text)


def shouted(text: str) -> str:
    return re.sub(r"(?<!\S)(?!http)[A-Za-z]+", lambda word: word.group().upper(), text)


# Each change keeps a text's length. It is made to every n-th text, from the given one on.
CHANGES: list[tuple[Callable[[str], str], int, int]] = [
    (str, 1, 0),
    (lower_case, 2, 0),
    (stripped, 2, 1),
    (as_headline, 4, 0),
    (shouted, 15, 1),
]


def _positions(tokens: Tokens, text_numbers: np.ndarray) -> np.ndarray:
    return (text_numbers[owners(tokens.offsets)] << 32) + tokens.start


def lessons_from(texts: list[str], targets: np.ndarray) -> Lessons:
    """A changed text may fall into other tokens. Each has the target of the original token in which it starts."""
    numbers = np.arange(len(texts))
    changed = [change(text) for change, every, first in CHANGES for text in texts[first::every]]
    origins = np.concatenate([numbers[first::every] for _, every, first in CHANGES])
    tokens = tokenise(changed)
    original = np.searchsorted(_positions(tokenise(texts), numbers), _positions(tokens, origins), side="right") - 1
    words, word = clues.seen_words(tokens)
    sizes = np.diff(tokens.offsets)
    return Lessons(offsets_of(sizes[sizes > 0]), words, word, clues.looks(tokens), targets[original])
