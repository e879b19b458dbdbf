"""Fits a Network by stochastic gradient descent, to put its weight on the right answers among each question's."""

from dataclasses import dataclass

import numba
import numpy as np

from extraction.languages.chinese.network import Block, Network


@dataclass
class Lessons:
    """Questions, each a run of rows. An answer is a row and an output; `credit` says how right each one is."""

    features: np.ndarray
    size: int
    bounds: np.ndarray
    credit: np.ndarray
    weight: np.ndarray  # By question, as is `fold`.
    fold: np.ndarray

    @classmethod
    def of(
        cls, blocks: list[Block], question: np.ndarray, credit: np.ndarray, weight: np.ndarray, fold: np.ndarray
    ) -> "Lessons":
        firsts = np.cumsum([0] + [block.size for block in blocks]).tolist()
        columns = [
            (values.T if pick is None else np.ascontiguousarray(values.T)[pick]) + np.uint16(first)
            for (values, _, pick), first in zip(blocks, firsts, strict=False)
        ]
        order = np.argsort(question, kind="stable")
        bounds = np.searchsorted(question[order], np.arange(len(weight) + 1))
        answerable = np.bincount(question, credit.sum(axis=1), len(weight)) > 0
        features, credit = np.ascontiguousarray(np.hstack(columns)[order]), credit[order].astype(np.float32)
        return cls(features, firsts[-1], bounds, credit, weight * answerable, fold)

    @classmethod
    def of_classes(cls, blocks: list[Block], credit: np.ndarray, weight: np.ndarray, fold: np.ndarray) -> "Lessons":
        return cls.of(blocks, np.arange(len(credit)), credit, weight, fold)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    dropout: float = 0.2
    width: int = 32


def train(lessons: Lessons, schedule: Schedule, start: Network | None = None, without_fold: int = -1) -> Network:
    random = np.random.default_rng(0)
    if start is None:
        # Vectors of rare features start at zero, and most stay near it, which keeps the file small.
        common = np.bincount(lessons.features[::7].ravel(), minlength=lessons.size) > 50
        output = random.normal(0, 0.2, (lessons.credit.shape[1], schedule.width))
        start = Network(random.normal(0, 0.01, (lessons.size, schedule.width)) * common[:, None], output)
    vectors, output = start.vectors.astype(np.float32), start.output.astype(np.float32)
    questions = np.flatnonzero((lessons.weight > 0) & (lessons.fold != without_fold))
    order = np.concatenate([random.permutation(questions) for _ in range(schedule.epochs)])
    rates = (schedule.rate * np.linspace(1, 0, len(order)) * lessons.weight[order]).astype(np.float32)
    kept = random.random((4096, lessons.features.shape[1])) >= schedule.dropout
    _descend(vectors, output, (lessons.features, lessons.bounds, lessons.credit), order, rates, kept)
    return Network(vectors, output)


@numba.njit(fastmath=True, cache=True)
def _descend(
    vectors: np.ndarray,
    output: np.ndarray,
    lessons: tuple[np.ndarray, ...],
    order: np.ndarray,
    rates: np.ndarray,
    kept: np.ndarray,
) -> None:
    """`kept` holds masks of the features that dropout spares."""
    features, bounds, credit = lessons
    scale = np.float32(kept.size / kept.sum())
    for step, question in enumerate(order):
        first, last = bounds[question], bounds[question + 1]
        used = np.flatnonzero(kept[step % len(kept)])
        hidden = np.zeros((last - first, vectors.shape[1]), np.float32)
        for row in range(first, last):
            sums = hidden[row - first]
            for column in used:
                vector = vectors[features[row, column]]
                for unit in range(len(sums)):
                    sums[unit] += vector[unit]
        hidden = np.maximum(hidden * scale, np.float32(0))
        logits = hidden @ output.T
        chance = np.exp(np.maximum(logits - logits.max(), np.float32(-30)))
        credited = chance * credit[first:last]
        error = (credited / credited.sum() - chance / chance.sum()) * rates[step]
        back = (error @ output) * (hidden > 0) * scale
        output += np.float32(0.1) * (error.T @ hidden)
        for row in range(first, last):
            if np.abs(error[row - first]).max() > 0.002 * rates[step]:
                change = back[row - first]
                for column in used:
                    vector = vectors[features[row, column]]
                    for unit in range(len(change)):
                        vector[unit] += change[unit]
