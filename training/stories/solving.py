"""Linear models fitted by L-BFGS, each with a penalty on the sum of its squared weights."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_softmax

from extraction.methods.news.linear import Features, Linear, feature_matrix

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]  # From the sums: the loss, and its gradient in them.
Choice = tuple[list[Features], list[bool]]  # Options, and which of them are right.

MOST_STEPS = 250
NEGLIGIBLE = 0.005  # Smaller weights are stored as zeros, which pack well.


def _solve(examples: Sequence[Features], outputs: list[str], loss: Loss, penalty: float, least_uses: int) -> Linear:
    uses = Counter(name for example in examples for name in example)
    features = sorted(name for name, count in uses.items() if count >= least_uses)
    matrix: csr_array = feature_matrix(examples, {name: column for column, name in enumerate(features)})[:, :-1]
    transposed = matrix.T.tocsr()

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(matrix @ flat.reshape(len(features), len(outputs)))
        return value + penalty * (flat @ flat) / 2, (transposed @ gradient).ravel() + penalty * flat

    start = np.zeros(len(features) * len(outputs))
    options = {"maxiter": MOST_STEPS, "ftol": 1e-6, "maxcor": 5}
    weights = minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x.reshape(-1, len(outputs))
    weights[np.abs(weights) < NEGLIGIBLE] = 0
    return Linear(features, outputs, np.vstack([weights, np.zeros(len(outputs))]))


def fit_choices(choices: Sequence[Choice], penalty: float) -> Linear:
    """Makes the right options of each choice likely together: a conditional logit."""
    sizes = [len(options) for options, _ in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    right = np.concatenate([marks for _, marks in choices])

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(sums[:, 0] - np.repeat(np.maximum.reduceat(sums[:, 0], starts), sizes)) + 1e-300
        of_all, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        gradient = odds / np.repeat(of_all, sizes) - odds * right / np.repeat(of_right, sizes)
        return -np.log(of_right / of_all).sum(), gradient[:, None]

    return _solve([option for options, _ in choices for option in options], ["sum"], loss, penalty, least_uses=2)


def fit_yes_or_no(examples: Sequence[Features], answers: Sequence[bool], penalty: float) -> Linear:
    wanted = np.array(answers, float)[:, None]

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        return (np.logaddexp(0, sums) - wanted * sums).sum(), expit(sums) - wanted

    return _solve(examples, ["log-odds"], loss, penalty, least_uses=2)


def fit_amounts(examples: Sequence[Features], amounts: Sequence[float], penalty: float) -> Linear:
    wanted = np.array(amounts, float)[:, None]
    return _solve(examples, ["amount"], lambda sums: (((sums - wanted) ** 2).sum() / 2, sums - wanted), penalty, 2)


def fit_classes(
    examples: Sequence[Features], answers: Sequence[str], shares: Sequence[float], penalty: float
) -> Linear:
    """`shares` say how much each example counts."""
    outputs = sorted(set(answers))
    wanted = np.eye(len(outputs))[[outputs.index(answer) for answer in answers]]
    counted = np.array(shares)[:, None]

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        log_chances = log_softmax(sums, axis=1)
        return -(counted * wanted * log_chances).sum(), counted * (np.exp(log_chances) - wanted)

    return _solve(examples, outputs, loss, penalty, least_uses=1)
