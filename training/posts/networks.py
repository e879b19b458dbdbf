"""Fitting one judge to its examples."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.neural_network import MLPClassifier

from extraction.methods.lem.grouping.judges import FittedJudge, standardised
from training.posts.examples import Examples

Layers = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # Weights and biases: hidden, then output.
NETWORKS, WIDTH = 4, 10
PENALTY = 25.0
MOST_EXAMPLES = 12_000


def pooled(parts: list[Examples]) -> Examples:
    """All of them or, if they are too many, a sample drawn by weight."""
    table = np.concatenate([part.table for part in parts])
    answers = np.concatenate([part.answers for part in parts])
    weights = np.concatenate([part.weights for part in parts])
    chances = np.ones(len(weights))
    if len(weights) > MOST_EXAMPLES:
        chances = np.minimum(MOST_EXAMPLES * weights / weights.sum(), 1)
    drawn = np.random.default_rng(0).random(len(weights)) < chances
    return Examples(parts[0].cue_names, table[drawn], answers[drawn], (weights / chances)[drawn])


def _best_cut(cuts: np.ndarray, scores: np.ndarray) -> float:
    """The middle of the cuts whose score is nearly the best, which moves less by chance than the best one does."""
    nearly_best = cuts[scores >= 0.99 * scores.max()]
    return round(float(nearly_best.min() + nearly_best.max()) / 2, 2)


def _cut_by_f_score(chances: np.ndarray, examples: Examples, beta: float) -> float:
    precision, recall, cuts = precision_recall_curve(examples.answers, chances, sample_weight=examples.weights)
    scores = precision * recall / (beta**2 * precision + recall + 1e-9)
    return _best_cut(cuts, scores[:-1])


def _members(inputs: np.ndarray, examples: Examples) -> Iterator[Layers]:
    """Networks, and a logistic regression, which steadies them on corpora that are like none in the fitting."""
    weights = examples.weights / examples.weights.mean()
    for seed in range(NETWORKS):
        network = MLPClassifier([WIDTH], solver="lbfgs", alpha=PENALTY, max_iter=60, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(inputs, examples.answers, weights)
        yield network.coefs_[0], network.intercepts_[0], network.coefs_[1][:, 0], network.intercepts_[1]
    linear = LogisticRegression(C=0.1, max_iter=300).fit(inputs, examples.answers, weights)
    signs = np.array([1.0, -1.0])  # x = max(x, 0) - max(-x, 0), so two hidden units make it a network too.
    yield np.outer(linear.coef_, signs), np.zeros(2), signs, linear.intercept_


def fitted(examples: Examples, beta: float) -> FittedJudge:
    """The mean of the members' log-odds. `beta` is how many times as much recall matters as precision, for the cut."""
    means, scales = np.nanmean(examples.table, axis=0), np.nanstd(examples.table, axis=0) + 1e-3
    members = list(_members(standardised(examples.table, means, scales), examples))
    hidden_weights, hidden_biases, weights, biases = (
        np.hstack(parts, dtype=np.float32) for parts in zip(*members, strict=True)
    )
    layers = hidden_weights, hidden_biases, weights / len(members), float(biases.mean())
    network = FittedJudge(np.array(examples.cue_names), means, scales, *layers, cut=0.5)
    return replace(network, cut=_cut_by_f_score(network.chances_from(examples.table), examples, beta))
