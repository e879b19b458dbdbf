"""Sentences as tensors, in batches of a like length."""

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from extraction.languages.network.outputs import CLAUSE_MARKS


class Batch(NamedTuple):
    characters: Tensor  # [sentence, character]: numbers in an alphabet, and 0 past a sentence's end.
    clauses: Tensor  # How many clauses have ended before each character.

    @property
    def present(self) -> Tensor:
        return self.characters > 0


class Alphabet:
    def __init__(self, numbers: dict[str, int], unknown: int, fold: Callable[[str], str], step: int = 1) -> None:
        """Batches are padded to a multiple of `step` characters."""
        self.numbers, self.unknown, self.fold, self.step = numbers, unknown, fold, step

    def encode(self, text: str) -> np.ndarray:
        return np.array([self.numbers.get(character, self.unknown) for character in self.fold(text)], np.int32)

    def batch(self, sentences: Sequence[np.ndarray]) -> Batch:
        length = math.ceil(max(map(len, sentences)) / self.step) * self.step
        characters = np.zeros((len(sentences), length), np.int64)
        for row, sentence in zip(characters, sentences, strict=True):
            row[: len(sentence)] = sentence
        ends_clause = np.isin(characters, [self.numbers[mark] for mark in CLAUSE_MARKS])
        return Batch(torch.from_numpy(characters), torch.from_numpy(ends_clause.cumsum(1)))


def by_length(lengths: Sequence[int], characters: int, pick: random.Random) -> list[list[int]]:
    """The numbers of the sentences in each batch of about so many characters. The batches are shuffled."""
    batches: list[list[int]] = [[]]
    for number in sorted(range(len(lengths)), key=lambda number: lengths[number] + pick.random()):
        if batches[-1] and (len(batches[-1]) + 1) * lengths[number] > characters:
            batches.append([])
        batches[-1].append(number)
    pick.shuffle(batches)
    return batches
