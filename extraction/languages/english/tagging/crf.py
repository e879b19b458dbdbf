"""The probability of each label under a linear-chain conditional random field, for many texts at once."""

import numpy as np

from extraction.pipeline.arrays import offsets_of


class Chains:
    """Tokens laid out as every text's first, then every text's second..., so that one product advances all texts."""

    def __init__(self, offsets: np.ndarray) -> None:
        sizes = np.diff(offsets)
        firsts = offsets[np.argsort(-sizes, kind="stable")]
        widths = len(sizes) - np.cumsum(np.bincount(sizes))[:-1]
        self.steps = [slice(start, start + width) for start, width in zip(offsets_of(widths), widths, strict=False)]
        self.order = np.concatenate([offsets[:0], *(firsts[:width] + step for step, width in enumerate(widths))])

    def marginals(self, scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
        """Forward-backward, from each token's score for each label.

        In double precision, so that the other texts of a batch cannot sway a tag through rounding.
        """
        local = np.exp(scores[self.order]).astype(np.float64)
        moves, ones = np.exp(transitions.astype(np.float64)), np.ones((len(transitions), 1))
        forward, backward = local.copy(), np.ones_like(local)
        pairs = [
            (slice(a.start, a.start + b.stop - b.start), b) for a, b in zip(self.steps, self.steps[1:], strict=False)
        ]
        for before, here in pairs:
            forward[here] *= forward[before] @ moves
            forward[here] /= forward[here] @ ones
        for before, here in reversed(pairs):
            onward = (backward[here] * local[here]) @ moves.T
            backward[before] = onward / (onward @ ones)
        forward *= backward
        local[self.order] = forward / (forward @ ones)
        return local
