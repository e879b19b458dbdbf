"""Whether a ranking fitted on verdicts would be better, told from verdicts that it was not fitted on. No Django."""

import math

import numpy as np
from msgspec import Struct

from extraction.learning.ordering import STRENGTH, Scale
from extraction.learning.taste import fit, folds

SUNK = math.log(2) / STRENGTH  # The doubt that puts an event twice as far down.
TRIAL_FOLDS = 5
BY_CHANCE = 0.05  # A gain that luck gives more often than this is none.


class Gain(Struct):
    approved: int
    rejected: int
    approved_sunk: int  # Held out, and put at least twice as far down.
    rejected_sunk: int
    order_before: float  # The share of pairs of an approved and a rejected event with the approved one first.
    order_after: float
    by_chance: float  # How often luck would sink so many of the rejected, by Fisher's exact test.

    @property
    def gains(self) -> bool:
        return self.order_after > self.order_before and self.by_chance < BY_CHANCE


def try_out(gram: np.ndarray, approved: np.ndarray, groups: np.ndarray, importance: np.ndarray, scale: Scale) -> Gain:
    """Each fold is moved by a model, its link included, that has seen only the other folds' verdicts.

    `importance` is the method's own.
    """
    from scipy.stats import fisher_exact

    doubts = np.zeros(len(approved))
    for held in folds(groups, TRIAL_FOLDS):
        fitted = fit(gram[np.ix_(~held, ~held)], approved[~held], groups[~held])
        doubts[held] = fitted.doubts(gram[np.ix_(held, ~held)])
    sunk = doubts >= SUNK
    approved_sunk, rejected_sunk = int(sunk[approved].sum()), int(sunk[~approved].sum())
    approved_count, rejected_count = int(approved.sum()), int((~approved).sum())
    table = [[rejected_sunk, rejected_count - rejected_sunk], [approved_sunk, approved_count - approved_sunk]]
    return Gain(
        approved_count,
        rejected_count,
        approved_sunk,
        rejected_sunk,
        order_before=_pairs_in_order(importance, approved),
        order_after=_pairs_in_order(scale.lowered(importance, doubts), approved),
        by_chance=float(fisher_exact(table, alternative="greater").pvalue),
    )


def _pairs_in_order(importance: np.ndarray, approved: np.ndarray) -> float:
    """The area under the ROC curve. A tie counts half."""
    signs = np.sign(importance[approved, None] - importance[None, ~approved])
    return float(signs.mean() + 1) / 2
