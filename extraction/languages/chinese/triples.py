"""Candidate triples as columns of token numbers, and the paper's way of finding them."""

from dataclasses import dataclass, field, fields

import numpy as np

from extraction.languages.chinese.tokens import TAG, Tokens, pairs

ELEMENT_TAGS = ("nr", "nrfg", "nrt", "ns", "t", "date", "period")
NEAREST_ELEMENTS = 10  # On each side of a trigger; it bounds the work on a list of a thousand names.


@dataclass
class Triples:
    """A phrase runs from its first token to its head. A triple with no object has its trigger in that place."""

    subject_first: np.ndarray
    subject: np.ndarray
    trigger: np.ndarray
    trigger_last: np.ndarray
    object_first: np.ndarray
    object: np.ndarray
    passive: np.ndarray  # The subject undergoes the trigger, which is therefore shown with 被.
    inputs: dict[str, np.ndarray] = field(default_factory=dict)  # What the score is made from.

    def __len__(self) -> int:
        return len(self.trigger)

    def __getitem__(self, rows: np.ndarray) -> "Triples":
        columns = {f.name: getattr(self, f.name)[rows] for f in fields(self) if f.name != "inputs"}
        return Triples(**columns, inputs={name: values[rows] for name, values in self.inputs.items()})

    @property
    def has_object(self) -> np.ndarray:
        return self.object != self.trigger


def element_tags(tokens: Tokens) -> np.ndarray:
    """Tags as the paper has them: jieba's three for people are one, and so are times."""
    tags = np.where(tokens.tagged("nrfg", "nrt"), TAG["nr"], tokens.tag)
    return np.where(tokens.tagged("date", "period"), TAG["t"], tags)


def word_triples(tokens: Tokens, is_trigger: np.ndarray) -> Triples:
    """Every name, place or time word before a trigger with every one after it."""
    element, trigger = tokens.tagged(*ELEMENT_TAGS) & ~is_trigger, np.flatnonzero(is_trigger)
    count = np.cumsum(element)
    earliest = np.searchsorted(count, count[trigger] - NEAREST_ELEMENTS, side="right")
    owner, subject = pairs(np.maximum(tokens.sentence.opening[trigger], earliest), trigger, element)
    trigger = trigger[owner]
    latest = np.searchsorted(count, count[trigger] + NEAREST_ELEMENTS)
    owner, object_ = pairs(trigger, np.minimum(tokens.sentence.closing[trigger], latest), element)
    subject, trigger = subject[owner], trigger[owner]
    return Triples(subject, subject, trigger, trigger, object_, object_, np.zeros(len(trigger), bool))


def best_of_each(group: np.ndarray, score: np.ndarray, most: int) -> np.ndarray:
    """The rows with each group's highest scores, in their first order. Of equals, the earlier wins."""
    order = np.lexsort((-score, group))
    place = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    return np.sort(order[place < most])
