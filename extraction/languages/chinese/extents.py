"""Where a subject or object begins and ends, once its head is known."""

import re

import numpy as np

from extraction.languages.chinese import pointing
from extraction.languages.chinese.features import Reading, Role
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.tokens import Tokens, following, previous

TITLES = ("主席", "总书记", "总统", "总理", "副总理", "委员长", "首相", "同志", "先生", "女士", "教授", "院士")
BODY = re.compile(".*[国会委协联局党盟亚兰尼坦]")  # jieba tags many a country and council as a person.
LONG_PHRASE = 18  # In characters.


def phrase_starts(
    reading: Reading, model: Model, trigger: np.ndarray, head: np.ndarray, after: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    # A phrase never takes in its own trigger, nor a preposition that governs it.
    governor = previous(reading.tokens.among(("把", "被")) & (reading.role == Role.PREPOSITION))[head]
    after = np.maximum(after, governor * (reading.sums["de"][head] == reading.sums["de"][governor]))
    first, certainty = pointing.beginnings(reading, trigger, head, after).best(model.networks["beginning"])
    return _shortened(reading.tokens, np.where(first > 0, first, head), head), certainty


def with_conjuncts(
    reading: Reading, model: Model, trigger: np.ndarray, first: np.ndarray, after: np.ndarray
) -> np.ndarray:
    """A subject that is the last of 甲和乙 takes in the one before it."""
    tokens = reading.tokens
    opening = np.maximum(after, tokens.clause.opening[first])
    other = previous((reading.verbal > 0.5) | (reading.role == Role.PREPOSITION) | tokens.clause.marks)
    joins = tokens.among(("和", "与", "及", "以及")) & np.roll(reading.chance(*pointing.NOMINAL) > 0.5, 1)
    rows = np.flatnonzero(joins[first - 1] & (other[first - 1] <= opening) & (first - 2 > opening))
    first = first.copy()
    first[rows] = phrase_starts(reading, model, trigger[rows], first[rows] - 2, after[rows])[0]
    return first


def _shortened(tokens: Tokens, first: np.ndarray, head: np.ndarray) -> np.ndarray:
    """A long phrase drops the description before its first 的, if a good part of it is left."""
    rest = np.minimum(following(tokens.tagged("uj"))[first] + 1, head)
    whole, left = (tokens.end[head] - tokens.start[token] for token in (first, rest))
    listing = previous(tokens.among("、和与及“”"))[rest] >= first
    return np.where((whole > LONG_PHRASE) & tokens.tagged("uj")[rest - 1] & (3 * left >= whole) & ~listing, rest, first)


def before_title(tokens: Tokens, first: np.ndarray, head: np.ndarray) -> np.ndarray:
    """The head of 习近平主席 is the name."""
    name = tokens.tagged("nr", "nrfg", "nrt") & (tokens.length > 1) & ~tokens.matching(BODY)
    return head - (tokens.among(TITLES)[head] & name[head - 1] & (first < head))
