"""The shipped model: word classes and a few small networks over categorical features, all plain arrays."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

MODEL_FILE = Path(__file__).with_name("model.npz")
FINE_CLUSTERS, COARSE_CLUSTERS, VERB_SHARES = 400, 60, 8
COMMON_WORDS = 12_000

Feature = tuple[np.ndarray, int]  # Values, and how many there can be. Larger values count as the largest.


class Block(NamedTuple):
    """Features, numbered through. Where `pick` is given, example n has row `pick[n]`, so rows can be shared."""

    rows: np.ndarray
    size: int
    pick: np.ndarray | None = None

    @classmethod
    def of(cls, features: Sequence[Feature]) -> "Block":
        columns = np.empty((len(features), len(features[0][0])), np.uint16)
        size = 0
        for column, (values, count) in zip(columns, features, strict=True):
            np.minimum(values, count - 1, out=column, casting="unsafe")
            column += size
            size += count
        return cls(np.ascontiguousarray(columns.T), size)

    def at(self, examples: np.ndarray) -> "Block":
        used = np.zeros(len(self.rows), bool)
        used[examples] = True
        return Block(self.rows[used], self.size, (np.cumsum(used) - 1)[examples])


@dataclass
class Network:
    """One hidden layer, which is the sum of a vector for each feature."""

    vectors: np.ndarray
    output: np.ndarray

    def __call__(self, blocks: Sequence[Block]) -> np.ndarray:
        hidden, first = np.float32(0), 0
        for rows, size, pick in blocks:
            bounds = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
            chosen = csr_array((np.ones(rows.size, np.float32), rows.ravel(), bounds), (len(rows), size))
            sums = chosen @ self.vectors[first : first + size]
            hidden = hidden + (sums if pick is None else sums.take(pick, axis=0))
            first += size
        return np.maximum(hidden, 0) @ self.output  # type: ignore[no-any-return]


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
        lists = {"words": self.words, "characters": self.characters, "inputs": self.weights}
        for name, names in (lists | {"additions": map(" ".join, self.additions)}).items():
            arrays[name] = np.frombuffer("\n".join(names).encode(), np.uint8)
        for name, network in self.networks.items():
            # The step is folded into the output layer, which the rectifier allows.
            step = np.abs(network.vectors).max() / 63
            arrays[f"{name}.vectors"] = np.round(network.vectors / step).astype(np.int8)
            arrays[f"{name}.output"] = network.output * step
        np.savez_compressed(path, **arrays)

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
                {n: Network(arrays[f"{n}.vectors"].astype(np.float32), arrays[f"{n}.output"]) for n in names},
                dict(zip(inputs, arrays["weights"].tolist(), strict=True)),
            )


def numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, 1)}


@functools.cache
def shipped_model() -> Model:
    return Model.load(MODEL_FILE)
