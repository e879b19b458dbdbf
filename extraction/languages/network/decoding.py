"""From pointers' log-probabilities to spans. Arrays have a row for each trigger, unless they say otherwise."""

import numpy as np

from extraction.languages.network.outputs import INSIDE_NAME, OUTSIDE_NAME, PARTIES, SPANS, STARTS_NAME

NEVER = -1e4
LONGEST_TRIGGER = 6


def between(starts: np.ndarray, ends: np.ndarray, length: int) -> np.ndarray:
    places = np.arange(length, dtype=np.int16)  # Narrow numbers are compared several times faster.
    return (starts.astype(np.int16)[:, None] <= places) & (places < ends.astype(np.int16)[:, None])


def covered(spans: np.ndarray, length: int) -> np.ndarray:
    return between(spans[:, 0], spans[:, 1], length)


def trigger_spans(lasts: np.ndarray, at: np.ndarray, can_end: np.ndarray) -> np.ndarray:
    allowed = can_end & between(at, at + LONGEST_TRIGGER, lasts.shape[1])
    last = np.where(allowed, lasts, NEVER).argmax(1)
    return np.column_stack([at, np.maximum(last, at) + 1])


def phrases(
    pointers: np.ndarray, trigger: np.ndarray, can_start: np.ndarray, can_end: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """[trigger, one of SPANS, start or end], and the chance that subject and object are both right."""
    count, _, length = pointers.shape
    at_trigger = np.exp(pointers[np.arange(count), :, trigger[:, 0]])
    in_trigger = covered(trigger, length)
    spans, certainty = np.zeros((count, len(SPANS), 2), int), np.ones(count)
    for number, slot in enumerate(SPANS):
        first, last = 2 * number, 2 * number + 1
        chance = (at_trigger[:, first] + at_trigger[:, last]) / 2  # That there is none, until one is found.
        rows = np.flatnonzero((chance <= 0.5) | (slot == "subject"))
        firsts, lasts, taken = pointers[rows, first], pointers[rows, last], in_trigger[rows]
        if slot == "object":
            taken |= covered(spans[rows, SPANS.index("subject")], length)
        found = best_spans(np.where(can_start[rows], firsts, NEVER), np.where(can_end[rows], lasts, NEVER), taken)
        spans[rows, number] = found
        if number < PARTIES:
            chance[rows] = chance_of_about(firsts, lasts, found, taken)
            certainty *= chance
    return spans, np.sqrt(certainty)


def best_spans(firsts: np.ndarray, lasts: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The likeliest span that has no taken character; (0, 0) where none is possible.

    Nearly always it runs from the likeliest first to the likeliest last, so only the others are searched for.
    """
    rows, first, last = np.arange(len(taken)), firsts.argmax(1), lasts.argmax(1)
    spans = np.column_stack([first, last + 1])
    is_possible = (first <= last) & (firsts[rows, first] + lasts[rows, last] > NEVER / 2)
    others = np.flatnonzero(~is_possible | (taken & covered(spans, taken.shape[1])).any(1))
    if len(others):
        spans[others] = _searched(firsts[others], lasts[others], taken[others])
    return spans


def _searched(firsts: np.ndarray, lasts: np.ndarray, taken: np.ndarray) -> np.ndarray:
    # Each stretch between taken characters is lifted above those before it, so that a running maximum starts anew.
    lift = taken.cumsum(1) * (-10 * NEVER)
    lifted_firsts = np.where(taken, NEVER, firsts) + lift
    best_first_so_far = np.maximum.accumulate(lifted_firsts, axis=1) - lift
    totals = best_first_so_far + np.where(taken, NEVER, lasts)
    last = totals.argmax(1)
    first = np.where(np.arange(firsts.shape[1]) <= last[:, None], lifted_firsts, -np.inf).argmax(1)
    is_possible = totals.max(1) > NEVER / 2
    return np.column_stack([first, last + 1]) * is_possible[:, None]


def chance_of_about(firsts: np.ndarray, lasts: np.ndarray, spans: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The chance that a span is right but for its modifiers: that each end is off by at most half its length."""
    (starts, ends), length = spans.T, firsts.shape[1]
    slack = (ends - starts) // 2
    near_first = between(starts - 2 * slack, np.minimum(starts + 2 * slack + 1, ends), length) & ~taken
    near_last = between(ends - 1 - slack, ends + slack, length) & ~taken
    return (np.exp(firsts) * near_first).sum(1) * (np.exp(lasts) * near_last).sum(1)


def name_tags(logits: np.ndarray, joined: np.ndarray) -> np.ndarray:
    """For each [sentence, character]. A word is all inside a name or all outside, as its first character is."""
    outside, starts, inside = np.moveaxis(logits, -1, 0)
    # As `argmax`, which is slow along so short an axis.
    tags = ((starts > outside) | (inside > outside)) * (np.int8(STARTS_NAME) + (inside > starts))
    word_starts = np.maximum.accumulate(np.arange(tags.shape[1], dtype=np.int16) * ~joined, axis=1)
    rows, at = np.nonzero(joined)
    tags[rows, at] = np.where(tags[rows, word_starts[rows, at]] == OUTSIDE_NAME, OUTSIDE_NAME, INSIDE_NAME)
    return tags


def names_within(tags: np.ndarray, rows: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The first name in each span, whose sentence has that row of the tags; (0, 0) for none."""
    offsets = rows * tags.shape[1]
    starts, ends = spans[..., 0] + offsets, spans[..., 1] + offsets
    first = _next_where(tags != OUTSIDE_NAME, starts)
    end = np.minimum(_next_where(tags != INSIDE_NAME, first + 1), ends)
    return np.stack([first - offsets, end - offsets], axis=-1) * (first < ends)[..., None]


def _next_where(holds: np.ndarray, earliest: np.ndarray) -> np.ndarray:
    """Places are counted through all the rows. Where none is left, it is one after the last."""
    places = np.flatnonzero(holds)
    return np.append(places, holds.size)[places.searchsorted(earliest)]
