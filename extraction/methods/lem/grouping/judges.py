"""The five small models that make the method's decisions. `training.posts.fit` fits them."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import expit

FILE = Path(__file__).parent / "judges.npz"
FARTHEST = 3.5  # Standard deviations. A cue beyond what the fitting saw counts as no more than this.


class Cases(Protocol):
    """Pairs of clusters, or single ones."""

    def __len__(self) -> int: ...

    def cues(self) -> dict[str, np.ndarray]: ...


class Judge(Protocol):
    @property
    def cut(self) -> float:
        """The chance from which the answer is yes."""

    def chances(self, cases: Cases) -> np.ndarray: ...


def standardised(table: np.ndarray, means: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """A cue that is missing counts as its mean."""
    return np.clip(np.nan_to_num((table - means) / scales), -FARTHEST, FARTHEST)


@dataclass(frozen=True)
class FittedJudge:
    """A judge with one hidden layer."""

    cue_names: np.ndarray
    means: np.ndarray
    scales: np.ndarray
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    weights: np.ndarray
    bias: float
    cut: float

    def chances(self, cases: Cases) -> np.ndarray:
        if not len(cases):
            return np.zeros(0)
        cues = cases.cues()
        return self.chances_from(np.array([cues[name] for name in self.cue_names.tolist()], np.float32).T)

    def chances_from(self, table: np.ndarray) -> np.ndarray:
        hidden = standardised(table, self.means, self.scales) @ self.hidden_weights + self.hidden_biases
        return expit(np.maximum(hidden, 0) @ self.weights + self.bias)


class Judges(NamedTuple):
    same_event: Judge  # Whether two clusters belong to one event, though perhaps to different developments of it.
    is_event: Judge  # Whether a cluster is a happening that no larger cluster tells of.
    same_story: Judge  # Whether an event is after all a part of a large one.
    same_development: Judge  # The first two questions, within a large event.
    is_development: Judge


def load(path: Path) -> Judges:
    with np.load(path) as file:
        parts = [field.name for field in fields(FittedJudge)]
        return Judges(*(FittedJudge(*(file[f"{judge}/{part}"] for part in parts)) for judge in Judges._fields))


@cache
def shipped() -> Judges:
    return load(FILE)
