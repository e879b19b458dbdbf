"""What is known of words before any tweet is read. `training.english.wordlist` builds the file."""

from enum import IntFlag
from functools import cache
from pathlib import Path

import numpy as np

DATA = Path(__file__).parents[1] / "data"


class Listed(IntFlag):
    """Where a word is listed."""

    COMMON = 1  # In lower case, in a spelling dictionary.
    PROPER = 2  # With a capital.
    GIVEN_NAME = 4
    SURNAME = 8
    PLACE = 16
    IN_PLACE = 32  # One word of a large place's name.
    NOUN = 64
    VERB = 128
    ADJECTIVE = 256
    ADVERB = 512


class Wordlist:
    """Columns with a row for each word. Row 0 stands for every unknown word."""

    def __init__(self) -> None:
        with np.load(DATA / "words.npz") as file:
            self.rows = {word: row for row, word in enumerate(lines(file["words"]))}
            # Tenths of log10(uses in a billion words), by language, English first.
            self.frequencies: np.ndarray = file["frequencies"]
            self.english: list[int] = self.frequencies[:, 0].tolist()
            self.listed: list[int] = file["listed"].tolist()
            # From 1 (only ever in lower case) to 7 (only ever with a capital); 0 if unknown.
            self.capitals: list[int] = file["capitals"].tolist()
            # Coarse and fine classes of words of like meaning, for the lower-case and the capitalised word.
            self.clusters: np.ndarray = file["clusters"]
            capitals, common = file["capitals"], file["listed"] & Listed.COMMON.value > 0
            self._ordinary: list[bool] = ((common & (capitals <= 5)) | np.isin(capitals, (1, 2, 3, 4))).tolist()
            self.lemmas = dict(line.split() for line in lines(file["lemmas"]))
            # The types of well-known names, by plain phrase.
            self.famous = dict(line.split("\t") for line in lines(file["famous"]))
            self.compounds = frozenset(lines(file["compounds"]))  # Common nouns of two words.
            self.cased = {word.lower(): word for word in lines(file["cased"])}

    def commonness(self, word: str) -> float:
        return self.english[self.rows.get(word, 0)] / 10

    def has(self, word: str, listed: Listed) -> bool:
        return bool(self.listed[self.rows.get(word, 0)] & int(listed))

    def is_ordinary(self, word: str) -> bool:
        """Whether the word is in everyday use as something other than a name."""
        return self._ordinary[self.rows.get(word, 0)]


def lines(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")


@cache
def wordlist() -> Wordlist:
    return Wordlist()
