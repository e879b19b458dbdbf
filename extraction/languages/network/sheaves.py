"""Many articles' sentences laid end to end for the network, and what it says of each article."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from extraction.languages.articles import Floors, Span
from extraction.languages.network.running import Network, Readings, Sentences

SHEAF_CHARACTERS = 1_000_000  # Read together: enough to fill the batches, and little memory.
LEAST_TRIGGER = 0.02  # Below this, every other character would be read as a trigger, whatever the floors.
LISTED_ONLY = Floors(opening=2.0, later=2.0)  # No probability reaches these.
LIKELY = 0.5


class Sentence(NamedTuple):
    span: Span
    number: int  # 0 in the title, and from 1 in the body.

    def floor(self, floors: Floors) -> float:
        return floors.opening if self.number <= floors.opening_sentences else floors.later


class Reading(NamedTuple):
    """What the network says of one trigger. Spans are in the passage's folded text; an empty one is none."""

    sentence: Sentence
    trigger: Span
    subject: Span
    object: Span
    date: Span
    place: Span
    subject_name: Span
    object_name: Span
    negated: float
    planned: float
    wished: float
    supposed: float
    probability: float

    @property
    def is_claimed(self) -> bool:
        """A condition or a question claims nothing."""
        return self.supposed < LIKELY

    @property
    def is_to_come(self) -> bool:
        return self.planned + self.wished >= LIKELY


class Readable(Protocol):
    folded: str  # As the network's text was in training.
    sentences: list[Sentence]


P = TypeVar("P", bound=Readable)


class Sheaf(Generic[P]):
    def __init__(self, passages: Sequence[P]) -> None:
        self.passages = passages
        self.starts = np.cumsum([0, *(len(passage.folded) for passage in passages)])
        self.codes = np.frombuffer(
            "".join(passage.folded for passage in passages).encode("utf-32-le", "replace"), "<u4"
        )
        self.sentences = [sentence for passage in passages for sentence in passage.sentences]
        self.owners = np.repeat(np.arange(len(passages)), [len(passage.sentences) for passage in passages])

    def read(
        self, network: Network, joined: np.ndarray, floors: Floors, triggers: Iterable[Iterable[Span]]
    ) -> Iterator[tuple[P, list[Reading]]]:
        """`joined` is beside `codes`. `triggers` are, for each passage, those to read however unlikely they are."""
        listed = np.zeros(len(self.codes), np.int16)
        for offset, spans in zip(self.starts.tolist(), triggers, strict=False):
            for start, end in spans:
                listed[offset + start] = end - start
        spans_in_passage = np.array([sentence.span for sentence in self.sentences], int).reshape(-1, 2)
        least = np.maximum([sentence.floor(floors) for sentence in self.sentences], LEAST_TRIGGER)
        sentences = Sentences(self.codes, joined, listed, spans_in_passage + self.starts[self.owners, None], least)
        return zip(self.passages, self._by_passage(network.read(sentences)), strict=True)

    def _by_passage(self, readings: Readings) -> Iterator[list[Reading]]:
        owners = self.owners[readings.sentence]
        spans = readings.spans - self.starts[owners, None, None]
        bounds = np.searchsorted(owners, np.arange(len(self.passages) + 1)).tolist()
        for first, after_last in itertools.pairwise(bounds):
            columns = (readings.sentence, spans, readings.marks, readings.probability)
            rows = zip(*(column[first:after_last].tolist() for column in columns), strict=True)
            yield [
                Reading._make((self.sentences[number], *map(tuple, slots), *marks, probability))
                for number, slots, marks, probability in rows
            ]


def sheaves(passages: Iterable[P]) -> Iterator[Sheaf[P]]:
    gathered: list[P] = []
    characters = 0
    for passage in passages:
        gathered.append(passage)
        characters += len(passage.folded)
        if characters >= SHEAF_CHARACTERS:
            yield Sheaf(gathered)
            gathered, characters = [], 0
    if gathered:
        yield Sheaf(gathered)


def sound_readings(readings: list[Reading], floors: Floors) -> list[Reading]:
    """Those that claim something of a subject, and reach their floor. Of triggers that overlap, the likeliest."""
    apart: list[Reading] = []
    for reading in readings:
        if not apart or apart[-1].trigger[1] <= reading.trigger[0]:
            apart.append(reading)
        elif reading.probability > apart[-1].probability:
            apart[-1] = reading
    likely = (reading for reading in apart if reading.probability >= reading.sentence.floor(floors))
    return [reading for reading in likely if reading.is_claimed and reading.subject[0] < reading.subject[1]]
