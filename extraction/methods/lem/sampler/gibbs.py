"""The collapsed Gibbs sampler's compiled inner loops.

A tweet's weight for an event is kept relative to its weight for an empty event. A word then changes the weight of
only those events that hold it, so a sweep's time and the counts' memory follow the non-zero counts. A rare word lists
its events; a common one has a row over the events in use, which vectorises. Indices are unsigned, which spares numba
a test for negative ones at every access.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import njit

# Products of this many factors stay within float64. Longer posts are weighed in logarithms.
SHORT = 32
FIELDS = 4  # As in the paper. One pass over the events weighs them all.
UNPLACED = -1
ONE = np.uint64(1)
# Loops over events run in whole blocks of this many, so that no scalar loop has to finish them.
BLOCK = 16

# The kernels allocate nothing, so they do without numba's reference counting (`_nrt`).
OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
kernel = njit(cache=True, nogil=True, **OPTIONS)
inlined = njit(forceinline=True, **OPTIONS)


class Tokens(NamedTuple):
    offsets: np.ndarray  # Tweet m has the tokens from offsets[m] up to offsets[m + 1].
    splits: np.ndarray  # [tweet]: where its common words end and its rare ones start
    places: np.ndarray  # [token]: its word's row in `Counts.rows` or, if it is rare, where its list starts
    repeats: np.ndarray  # [token]: how often its tweet has its word
    scales: np.ndarray  # [token]: 1 / (its word's prior + the word's earlier uses in its tweet)
    lengths: np.ndarray  # [tweet, field]
    masses: np.ndarray  # [field]: the sum of its words' priors
    longest: np.ndarray  # [field]: its greatest length in a short post


class Counts(NamedTuple):
    labels: np.ndarray  # [tweet]: its event
    sizes: np.ndarray  # [event]: its tweets, plus their prior
    totals: np.ndarray  # [field, event]: its tokens
    dilutions: np.ndarray  # [field, length, event]: the posterior's denominator, as a factor,
    own_dilutions: np.ndarray  # and the same for a tweet that is already counted in the event.
    rows: np.ndarray  # [common word, event]
    events: np.ndarray  # For one rare word after another, the events that hold it,
    counts: np.ndarray  # and how often. A count of 0 ends each list.
    weights: np.ndarray  # [event]: room for the weights of the tweet in hand,
    logs: np.ndarray  # and for their logarithms if it is long.
    scatter: bool  # Whether the first sweep draws with no regard to the weights.


@inlined
def _count_rare(state: Counts, at: np.uint64, event: int, sign: int) -> None:
    while state.counts[at] and state.events[at] != event:
        at += ONE
    state.events[at] = event
    state.counts[at] += sign
    if not state.counts[at]:
        last = at
        while state.counts[last + ONE]:
            last += ONE
        state.events[at], state.counts[at] = state.events[last], state.counts[last]
        state.counts[last] = 0


@inlined
def _count_tweet(tokens: Tokens, state: Counts, tweet: int, event: int, sign: int) -> None:
    state.sizes[event] += sign
    for token in range(tokens.offsets[tweet], tokens.splits[tweet]):
        state.rows[tokens.places[token], event] += sign
    for token in range(tokens.splits[tweet], tokens.offsets[tweet + 1]):
        _count_rare(state, tokens.places[token], event, sign)
    for field in range(len(tokens.masses)):
        if tokens.lengths[tweet, field]:
            state.totals[field, event] += sign * tokens.lengths[tweet, field]
            mass, total, dilution, own_dilution = tokens.masses[field], state.totals[field, event], 1.0, 1.0
            for i in range(tokens.longest[field]):
                with_it, without = mass + total + i, mass + max(total - 1 - i, 0)
                both = (mass + i) / (with_it * without)  # One division serves the two tables.
                dilution *= both * without
                own_dilution *= both * with_it
                state.dilutions[field, i + 1, event] = dilution
                state.own_dilutions[field, i + 1, event] = own_dilution


@inlined
def _weigh_short(tokens: Tokens, state: Counts, tweet: int, used: int) -> None:
    """Most tweets stay in their event, so the tweet is left in the counts and only reckoned out of them."""
    own, weights, width = state.labels[tweet], state.weights, -(-used // BLOCK) * BLOCK
    stay, lengths, dilutions = state.sizes[own] - 1, tokens.lengths[tweet], state.dilutions
    for field in range(FIELDS):
        stay *= state.own_dilutions[field, lengths[field], own]
    first, second = dilutions[0, lengths[0]], dilutions[1, lengths[1]]
    third, fourth = dilutions[2, lengths[2]], dilutions[3, lengths[3]]
    for event in range(width):
        weights[event] = state.sizes[event] * first[event] * second[event] * third[event] * fourth[event]
    # Two words to a pass. An odd one out is paired with itself at a scale of 0.
    one, split = tokens.offsets[tweet], tokens.splits[tweet]
    while one < split:
        two = min(one + ONE, split - ONE)
        row, scale = tokens.places[one], tokens.scales[one]
        next_row, next_scale = tokens.places[two], tokens.scales[two] * (two != one)
        stay *= 1 + scale * (state.rows[row, own] - tokens.repeats[one])
        stay *= 1 + next_scale * (state.rows[next_row, own] - tokens.repeats[two])
        for event in range(width):
            weights[event] *= (1 + scale * state.rows[row, event]) * (1 + next_scale * state.rows[next_row, event])
        one = two + ONE
    if own != UNPLACED:
        weights[own] = stay
    for token in range(tokens.splits[tweet], tokens.offsets[tweet + 1]):
        at, repeats, scale = tokens.places[token], tokens.repeats[token], tokens.scales[token]
        while state.counts[at]:
            event = state.events[at]
            weights[event] *= 1 + scale * (state.counts[at] - repeats * (event == own))
            at += ONE


@inlined
def _weigh_long(tokens: Tokens, state: Counts, tweet: int, used: int) -> None:
    own, logs = state.labels[tweet], state.logs
    for event in range(used):
        logs[event] = math.log(state.sizes[event] - (event == own))
        for field in range(len(tokens.masses)):
            mass, length = tokens.masses[field], tokens.lengths[tweet, field]
            others = mass + state.totals[field, event] - length * (event == own)
            logs[event] += math.lgamma(mass + length) - math.lgamma(mass)
            logs[event] -= math.lgamma(others + length) - math.lgamma(others)
        for token in range(tokens.offsets[tweet], tokens.splits[tweet]):
            count = state.rows[tokens.places[token], event] - tokens.repeats[token] * (event == own)
            logs[event] += math.log(1 + tokens.scales[token] * count)
    for token in range(tokens.splits[tweet], tokens.offsets[tweet + 1]):
        at, repeats, scale = tokens.places[token], tokens.repeats[token], tokens.scales[token]
        while state.counts[at]:
            event = state.events[at]
            logs[event] += math.log(1 + scale * (state.counts[at] - repeats * (event == own)))
            at += ONE


@inlined
def _leave_logs(state: Counts, used: int, spare: float) -> float:
    """Turn the logarithms into weights, scaled so that none overflows. Gives `spare` on the same scale."""
    top = 0.0 if spare else state.logs[0]
    for event in range(used):
        top = max(top, state.logs[event])
    for event in range(used):
        state.weights[event] = math.exp(state.logs[event] - top)
    return spare * math.exp(-top) if spare else 0.0


@inlined
def _draw(weights: np.ndarray, used: int, own: int, spare: float, uniform: float) -> int:
    """An event in proportion to its weight. `used` stands for the events beyond, which together weigh `spare`."""
    total = spare
    for event in range(used):
        total += weights[event]
    left = uniform * total
    if own != UNPLACED:
        left -= weights[own]
        if left < 0:
            return own
    start = 0
    while start + BLOCK < used:
        block = -weights[own] if start <= own < start + BLOCK else 0.0
        for i in range(BLOCK):
            block += weights[np.uint64(start + i)]
        if left < block:
            break
        start, left = start + BLOCK, left - block
    for event in range(start, used):
        if event != own:
            left -= weights[event]
            if left < 0:
                return event
    return used if spare else max(own, 0)  # With no spare, only rounding leaves anything over.


@kernel
def sweep(tokens: Tokens, state: Counts, alpha: float, cap: int, used: int, uniforms: np.ndarray) -> tuple[int, float]:
    """Draw every tweet's event once. Events from `used` on are empty. Gives the new `used` and the gain in log p."""
    gain = 0.0
    for tweet in range(len(uniforms)):
        own, spare = state.labels[tweet], alpha * (cap - used)
        short = tokens.offsets[tweet + 1] - tokens.offsets[tweet] <= SHORT
        if short:
            _weigh_short(tokens, state, tweet, used)
        else:
            _weigh_long(tokens, state, tweet, used)
            spare = _leave_logs(state, used, spare)
        if own == UNPLACED and state.scatter:
            event = int(uniforms[tweet] * cap)
        else:
            event = _draw(state.weights, used, own, spare, uniforms[tweet])
        if event == own:
            continue
        # The joint probability changes by the ratio of the two weights, so the trace costs no pass of its own.
        if event == used:
            used += 1
            gain += math.log(alpha)
        else:
            gain += math.log(state.weights[event]) if short else state.logs[event]
        if own != UNPLACED:
            gain -= math.log(state.weights[own]) if short else state.logs[own]
            _count_tweet(tokens, state, tweet, own, -1)
        _count_tweet(tokens, state, tweet, event, 1)
        state.labels[tweet] = event
    return used, gain


@inlined
def _swap(table: np.ndarray, one: int, other: int) -> None:
    """Swap two events in a table whose last index is the event."""
    cells, width = table.flat, table.shape[-1]
    for row in range(0, table.size, width):
        cells[row + one], cells[row + other] = cells[row + other], cells[row + one]


@kernel
def close_gaps(state: Counts, used: int, alpha: float) -> int:
    """Renumber the events so that those with tweets come first, since sweeps weigh all the rest as one."""
    filled = 0
    for event in range(used):
        filled += state.sizes[event] > alpha + 0.5
    numbers, hole = state.logs, 0  # Between sweeps that room is free.
    for event in range(len(numbers)):
        numbers[event] = event
    for mover in range(filled, used):
        if state.sizes[mover] > alpha + 0.5:
            while state.sizes[hole] > alpha + 0.5:
                hole += 1
            numbers[mover] = hole
            _swap(state.sizes, hole, mover)
            _swap(state.totals, hole, mover)
            _swap(state.dilutions, hole, mover)
            _swap(state.own_dilutions, hole, mover)
            _swap(state.rows, hole, mover)
    for events in (state.labels.view(np.uint32), state.events):
        for at in range(len(events)):
            events[at] = numbers[events[at]]
    return filled
