"""Linear models over named features, and the file of plain arrays that holds a language's."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

Features = dict[str, float]
Columns = dict[str, np.ndarray]  # The features of many examples that all have the same ones.


def present(cues: Iterable[str]) -> Features:
    return dict.fromkeys(cues, 1.0)


def feature_matrix(examples: Sequence[Features], columns: Mapping[str, int]) -> csr_array:
    """A row for each example. Features without a column share one more, after the last."""
    bounds = np.cumsum([0, *map(len, examples)])
    names = itertools.chain.from_iterable(examples)
    values = itertools.chain.from_iterable(example.values() for example in examples)
    column = np.fromiter(map(columns.get, names, itertools.repeat(len(columns))), np.int32, bounds[-1])
    return csr_array((np.fromiter(values, float, bounds[-1]), column, bounds), (len(examples), len(columns) + 1))


@dataclass
class Linear:
    features: list[str]
    outputs: list[str]
    weights: np.ndarray  # A row for each feature, and a last row of zeros for unknown ones. A column for each output.

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}

    def sums(self, examples: Sequence[Features]) -> np.ndarray:
        """For each example and output, the sum of its features' values times their weights."""
        return feature_matrix(examples, self.rows) @ self.weights

    def values(self, examples: Sequence[Features]) -> np.ndarray:
        """The sums of a model with one output."""
        return self.sums(examples)[:, 0]

    def column_values(self, columns: Columns) -> np.ndarray:
        """As `values`, for examples that are given a feature at a time."""
        weights = self.weights[[self.rows.get(name, -1) for name in columns], 0]
        return (np.array(list(columns.values()), float) * weights[:, None]).sum(axis=0)

    def chances(self, choices: Sequence[Sequence[Features]]) -> list[list[float]]:
        """For each choice, the probability of each of its options. No choice may be without one."""
        if not choices:
            return []
        sizes = [len(options) for options in choices]
        starts = np.cumsum([0, *sizes[:-1]])
        sums = self.values([option for options in choices for option in options])
        odds = np.exp(sums - np.repeat(np.maximum.reduceat(sums, starts), sizes))
        shares = (odds / np.repeat(np.add.reduceat(odds, starts), sizes)).tolist()
        return [shares[start : start + size] for start, size in zip(starts.tolist(), sizes, strict=True)]

    def classes(self, examples: Sequence[Features]) -> np.ndarray:
        """For each example, the probability of each output."""
        return softmax(self.sums(examples), axis=1)


def save_models(path: Path, models: Mapping[str, Linear]) -> None:
    arrays = {}
    for name, model in models.items():
        arrays[f"{name}.features"] = np.frombuffer("\0".join(model.features).encode(), np.uint8)
        arrays[f"{name}.outputs"] = np.array(model.outputs)
        arrays[f"{name}.weights"] = model.weights.astype(np.float16)
    np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def load_models(path: Path) -> dict[str, Linear]:
    with np.load(path, allow_pickle=False) as arrays:
        return {
            name: Linear(
                arrays[f"{name}.features"].tobytes().decode().split("\0"),
                arrays[f"{name}.outputs"].tolist(),
                arrays[f"{name}.weights"].astype(float),
            )
            for name in sorted({key.partition(".")[0] for key in arrays.files})
        }
