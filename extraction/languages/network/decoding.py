"""From pointers' log-probabilities to spans. Every array has a row for each trigger."""

import numpy as np

from extraction.languages.network.outputs import INSIDE_NAME, OUTSIDE_NAME

NEVER = -1e4
LONGEST_TRIGGER = 6


def covered(spans: np.ndarray, length: int) -> np.ndarray:
    places = np.arange(length)
    return (spans[:, :1] <= places) & (places < spans[:, 1:])


def trigger_spans(lasts: np.ndarray, at: np.ndarray, can_end: np.ndarray) -> np.ndarray:
    allowed = can_end & covered(np.column_stack([at, at + LONGEST_TRIGGER]), lasts.shape[1])
    last = np.where(allowed, lasts, NEVER).argmax(1)
    return np.column_stack([at, np.maximum(last, at) + 1])


def best_spans(firsts: np.ndarray, lasts: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The likeliest span that has no taken character; (0, 0) where none is possible."""
    # Each stretch between taken characters is lifted above those before it, so that a running maximum starts anew.
    lift = taken.cumsum(1) * (-10 * NEVER)
    lifted_firsts = np.where(taken, NEVER, firsts) + lift
    best_first_so_far = np.maximum.accumulate(lifted_firsts, axis=1) - lift
    totals = best_first_so_far + np.where(taken, NEVER, lasts)
    last = totals.argmax(1)
    first = np.where(np.arange(firsts.shape[1]) <= last[:, None], lifted_firsts, -np.inf).argmax(1)
    is_possible = totals.max(1) > NEVER / 2
    return np.column_stack([first, last + 1]) * is_possible[:, None]


def chance_of_none(firsts: np.ndarray, lasts: np.ndarray, at: np.ndarray) -> np.ndarray:
    rows = np.arange(len(at))
    return (np.exp(firsts[rows, at]) + np.exp(lasts[rows, at])) / 2


def chance_of_about(firsts: np.ndarray, lasts: np.ndarray, spans: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The chance that a span is right but for its modifiers: that each end is off by at most half its length."""
    slack = (spans[:, 1:] - spans[:, :1]) // 2
    places = np.arange(firsts.shape[1])
    near_first = (np.abs(places - spans[:, :1]) <= 2 * slack) & (places < spans[:, 1:]) & ~taken
    near_last = (np.abs(places + 1 - spans[:, 1:]) <= slack) & ~taken
    return (np.exp(firsts) * near_first).sum(1) * (np.exp(lasts) * near_last).sum(1)


def names_within(tags: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The first name in each span, from its characters' tags; (0, 0) for none."""
    inside = covered(spans, tags.shape[1])
    named = inside & (tags != OUTSIDE_NAME)
    first = named.argmax(1)
    stops = (np.arange(tags.shape[1]) > first[:, None]) & ~(inside & (tags == INSIDE_NAME))
    end = np.where(stops.any(1), stops.argmax(1), tags.shape[1])
    return np.column_stack([first, end]) * named.any(1)[:, None]
