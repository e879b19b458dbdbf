"""The Latent Event Model: every tweet has one event, and every event a distribution over each field's words."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import gammaln

from extraction.methods.lem.sampler.gibbs import BLOCK, FIELDS, SHORT, UNPLACED, Counts, Tokens, close_gaps, sweep

# The chain has converged when the mean log-likelihood of this many sweeps is no better than that of those before.
PATIENCE = 10
# A word has a row over all events if that takes no more than this many cells for each tweet that uses it.
CELLS_PER_USE = 4


class Sampler:
    """A collapsed Gibbs sampler. The first sweep places the tweets; later sweeps move them."""

    labels: np.ndarray  # Each tweet's event, after `fit`.
    trace: list[float]  # The joint log-likelihood of words and labels after each sweep.

    def __init__(
        self, events: int, alpha: float, sweeps: int, random: np.random.Generator, tolerance: float | None = 1e-4
    ):
        """`tolerance` is the relative gain that counts as none. With None, every sweep is run."""
        self.events, self.alpha, self.sweeps, self.random, self.tolerance = events, alpha, sweeps, random, tolerance

    def fit(
        self,
        fields: Sequence[csr_array],
        priors: Sequence[float | np.ndarray],
        progress: Callable[[float], None] = lambda fraction: None,
        scatter: bool = False,
    ) -> "Sampler":
        """Each of up to four fields is a matrix of tweets by words. Its prior is one number, or one for each word.

        With `scatter` the chain starts from random events, as is usual, and not from the tweets placed one by one.
        """
        tokens, common, room = _lay_out(fields, priors, self.events)
        state = _empty_counts(tokens, common, room, self.events, self.alpha)._replace(scatter=scatter)
        self.labels, self.trace = state.labels, []
        likelihood, used = _likelihood_apart(tokens, self.events * self.alpha), self.events if scatter else 0
        while len(self.trace) < self.sweeps and not self._converged():
            used, gain = sweep(
                tokens, state, float(self.alpha), self.events, used, self.random.random(len(self.labels))
            )
            used = close_gaps(state, used, float(self.alpha))
            likelihood += gain
            self.trace.append(likelihood)
            progress(len(self.trace) / self.sweeps)
        return self

    def _converged(self) -> bool:
        if self.tolerance is None or len(self.trace) < 2 * PATIENCE:
            return False
        before, now = sum(self.trace[-2 * PATIENCE : -PATIENCE]), sum(self.trace[-PATIENCE:])
        return now - before <= self.tolerance * abs(now)


def _lay_out(fields: Sequence[csr_array], priors: Sequence[float | np.ndarray], events: int) -> tuple[Tokens, int, int]:
    """The tokens, the number of common words, and the room that the rare words' lists need."""
    matrix = hstack(fields, format="csr", dtype=np.int32)
    by_word = [np.full(field.shape[1], prior, dtype=float) for field, prior in zip(fields, priors, strict=True)]
    lengths, masses = np.zeros((matrix.shape[0], FIELDS), np.uint32), np.ones(FIELDS)
    for number, field in enumerate(fields):
        lengths[:, number], masses[number] = field.sum(axis=1), by_word[number].sum() or 1.0
    tweets = np.bincount(matrix.indices, minlength=matrix.shape[1])
    order = np.argsort(-tweets, kind="stable")
    matrix, tweets = matrix[:, order], tweets[order]
    matrix.sum_duplicates()
    common = int((tweets * CELLS_PER_USE >= events).sum())
    room = tweets[common:] + 1
    words = np.repeat(matrix.indices, matrix.data)
    earlier = np.arange(len(words)) - np.repeat(np.cumsum(matrix.data) - matrix.data, matrix.data)
    offsets = np.append(0, np.cumsum(lengths.sum(axis=1, dtype=int)))
    tokens = Tokens(
        offsets=offsets.astype(np.uint64),
        splits=(offsets[:-1] + matrix[:, :common].sum(axis=1)).astype(np.uint64),
        places=np.append(np.arange(common), np.cumsum(room) - room).astype(np.uint64)[words],
        repeats=np.repeat(matrix.data, matrix.data),
        scales=1 / (np.concatenate(by_word)[order][words] + earlier),
        lengths=lengths,
        masses=masses,
        longest=lengths[lengths.sum(axis=1) <= SHORT].max(axis=0, initial=0),
    )
    return tokens, common, room.sum()


def _empty_counts(tokens: Tokens, common: int, room: int, events: int, alpha: float) -> Counts:
    # An odd number of blocks, or the tables' rows would all compete for the same few lines of the processor's cache.
    width = (-(-events // BLOCK) | 1) * BLOCK
    tables = (len(tokens.masses), int(tokens.longest.max()) + 1, width)
    return Counts(
        labels=np.full(len(tokens.lengths), UNPLACED, np.int32),
        sizes=np.full(width, alpha, dtype=float),
        totals=np.zeros((len(tokens.masses), width)),
        dilutions=np.ones(tables),
        own_dilutions=np.ones(tables),
        rows=np.zeros((common, width), np.int32),
        events=np.zeros(room, np.uint32),
        counts=np.zeros(room, np.int32),
        weights=np.zeros(width),
        logs=np.zeros(width),
        scatter=False,
    )


def _likelihood_apart(tokens: Tokens, concentration: float) -> float:
    """The part of the joint log-likelihood that no label changes: what the sweeps' weights are relative to."""
    lengths = (gammaln(tokens.masses + tokens.lengths) - gammaln(tokens.masses)).sum()
    labels = gammaln(concentration + len(tokens.lengths)) - gammaln(concentration)
    return float(-np.log(tokens.scales).sum() - lengths - labels)
