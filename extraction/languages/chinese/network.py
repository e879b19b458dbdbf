"""The shipped model: word classes and a few small networks over categorical features, all plain arrays."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

MODEL_FILE = Path(__file__).with_name("model.npz")
FINE_CLUSTERS, COARSE_CLUSTERS, VERB_SHARES = 400, 60, 8
COMMON_WORDS = 12_000

Feature = tuple[np.ndarray, int]  # Values, and how many there can be. Larger values count as the largest.


class Block(NamedTuple):
    """A row for each feature, its values numbered through. Given `pick`, example n has column `pick[n]`."""

    values: np.ndarray
    size: int
    pick: np.ndarray | None = None

    @classmethod
    def of(cls, features: Sequence[Feature]) -> "Block":
        rows = np.empty((len(features), len(features[0][0])), np.uint16)
        size = 0
        for row, (values, count) in zip(rows, features, strict=True):
            np.minimum(values, count - 1, out=row, casting="unsafe")
            row += size
            size += count
        return cls(rows, size)

    def at(self, examples: np.ndarray) -> "Block":
        return self._replace(pick=examples)


@dataclass
class Network:
    """One hidden layer, which is the sum of a vector for each feature."""

    vectors: np.ndarray
    output: np.ndarray  # A row for each output.

    def __call__(self, blocks: Sequence[Block]) -> np.ndarray:
        """A row of logits for each output. A column that many examples pick is summed once."""
        examples = blocks[0].values.shape[1] if blocks[0].pick is None else len(blocks[0].pick)
        own, picks = [np.empty((0, examples), np.uint16)], np.empty((0, examples), np.int64)
        shared, first = self.vectors[:0], 0
        for values, size, pick in blocks:
            if pick is None:
                own.append(values + np.uint16(first) if first else values)
            else:
                used = np.bincount(pick, minlength=values.shape[1]) > 0
                picks = np.vstack([picks, len(shared) + np.cumsum(used)[pick] - 1])
                shared = np.vstack([shared, _sums(self.vectors[first:], values, np.flatnonzero(used))])
            first += size
        return _logits(self.vectors, own[1] if len(own) == 2 else np.vstack(own), shared, picks, self.output)


@numba.njit(cache=True, nogil=True, inline="always")
def _add(total: np.ndarray, vectors: np.ndarray, numbers: np.ndarray, column: int) -> None:
    for row in range(len(numbers)):
        number = numbers[row, column]
        for unit in range(len(total)):
            total[unit] += vectors[number, unit]


@numba.njit(cache=True, nogil=True)
def _sums(vectors: np.ndarray, values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(columns), vectors.shape[1]), np.float32)
    for number, column in enumerate(columns):
        _add(sums[number], vectors, values, column)
    return sums


@numba.njit(cache=True, nogil=True, fastmath=True)
def _logits(
    vectors: np.ndarray, own: np.ndarray, shared: np.ndarray, picks: np.ndarray, output: np.ndarray
) -> np.ndarray:
    logits, hidden = np.empty((len(output), own.shape[1]), np.float32), np.empty(vectors.shape[1], np.float32)
    for example in range(own.shape[1]):
        hidden[:] = 0
        _add(hidden, vectors, own, example)
        _add(hidden, shared, picks, example)
        for number in range(len(output)):
            logit = np.float32(0)
            for unit in range(len(hidden)):
                logit += max(hidden[unit], np.float32(0)) * output[number, unit]
            logits[number, example] = logit
    return logits


@dataclass(eq=False)
class Model:
    words: dict[str, int]  # Numbered from 1, commonest first.
    characters: dict[str, int]
    classes: np.ndarray  # By word number: two sizes of cluster, the usual role, and how often it is a verb.
    additions: list[tuple[str, str]]  # Words that jieba's dictionary lacks, with their tags.
    networks: dict[str, Network]
    weights: dict[str, float]  # The ranker's.

    def is_verb(self, word: str) -> bool:
        """Whether a word is common, and a verb more often than not."""
        number = self.words.get(word, 0)
        return number < COMMON_WORDS and self.classes[number, 3] > VERB_SHARES // 2

    def save(self, path: Path) -> None:
        arrays = {"classes": self.classes, "weights": np.array(list(self.weights.values()))}
        lists = {"words": [*self.words], "characters": [*self.characters], "inputs": [*self.weights]}
        for name, names in (lists | {"additions": [" ".join(entry) for entry in self.additions]}).items():
            arrays[name] = np.frombuffer("\n".join(names).encode(), np.uint8)
        for name, network in self.networks.items():
            step = np.abs(network.vectors).max() / 127
            arrays[f"{name}.vectors"] = np.round(network.vectors / step).astype(np.int8)
            arrays[f"{name}.output"] = network.output
            arrays[f"{name}.step"] = step
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path) as arrays:
            words, characters, inputs, additions = (
                arrays[name].tobytes().decode().split("\n") for name in ("words", "characters", "inputs", "additions")
            )
            names = [name.removesuffix(".output") for name in arrays if name.endswith(".output")]
            return cls(
                numbered(words),
                numbered(characters),
                arrays["classes"],
                [(word, tag) for word, tag in map(str.split, additions)],
                {n: Network(arrays[f"{n}.vectors"] * arrays[f"{n}.step"], arrays[f"{n}.output"]) for n in names},
                dict(zip(inputs, arrays["weights"].tolist(), strict=False)),
            )


def numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, 1)}


@functools.cache
def shipped_model() -> Model:
    return Model.load(MODEL_FILE)
