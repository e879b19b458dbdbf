"""Runs a shipped reader over many sentences, in batches of one length."""

import functools
import gzip
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from extraction.languages.network import decoding
from extraction.languages.network.outputs import (
    CLAUSE_MARKS,
    LENGTH_STEP,
    MARKS,
    PADDING,
    PARTIES,
    SPANS,
    TRIGGER_LAST,
    UNKNOWN,
    pair_numbers,
)

BATCH_CHARACTERS = 16_384  # Enough to spread the cost of each call, and few enough for the processor's cache.
LISTED_ODDS = 10  # How much likelier a word is to be a trigger for being listed as one.
SLOTS = ("trigger", *SPANS, "subject_name", "object_name")


class Sentences(NamedTuple):
    """Stretches of one long text."""

    codes: np.ndarray  # The text's code points, folded as the network's were in training.
    joined: np.ndarray  # Whether a character is of one word with the one before it, so that no phrase parts them.
    listed: np.ndarray  # The length of the listed trigger that starts at a character, or 0. It is always read.
    spans: np.ndarray  # [sentence, start or end]
    floors: np.ndarray  # For each sentence, the least probability of a trigger that is read.


class Readings(NamedTuple):
    """A row for each trigger, in the order of the text."""

    sentence: np.ndarray
    spans: np.ndarray  # [row, one of SLOTS, start or end] in the long text; an empty slot's are equal.
    marks: np.ndarray  # [row, one of MARKS]: probabilities.
    probability: np.ndarray


class Batch(NamedTuple):
    sentences: np.ndarray  # Their numbers. The rest are [sentence, character].
    characters: np.ndarray
    joined: np.ndarray
    listed: np.ndarray


class Network:
    def __init__(self, folder: Path) -> None:
        self.encoder, self.pointers = open_session(folder / "encoder.onnx"), open_session(folder / "pointers.onnx")
        alphabet = [ord(character) for character in gzip.decompress((folder / "alphabet.txt.gz").read_bytes()).decode()]
        self.numbers = np.full(max(alphabet) + 2, UNKNOWN, np.int16)
        self.numbers[alphabet] = np.arange(len(alphabet)) + UNKNOWN + 1
        self.ends_clause = np.zeros(len(alphabet) + UNKNOWN + 1, bool)
        self.ends_clause[self.numbers[[ord(mark) for mark in CLAUSE_MARKS]]] = True

    def read(self, sentences: Sentences) -> Readings:
        none = Readings(np.zeros(0, int), np.zeros((0, len(SLOTS), 2), int), np.zeros((0, len(MARKS))), np.zeros(0))
        parts = [part for batch in self._batches(sentences) if (part := self._read(batch, sentences.floors))]
        sentence, spans, marks, probability = map(np.concatenate, zip(none, *parts, strict=True))
        spans += sentences.spans[sentence, :1, None]
        order = np.argsort(spans[:, 0, 0])
        return Readings(sentence[order], spans[order], marks[order], probability[order])

    def _batches(self, sentences: Sentences) -> Iterator[Batch]:
        """A sentence's padding follows from its own length, so that no other sentence bears on its reading."""
        starts, ends = sentences.spans.T
        padded_lengths = -((starts - ends) // LENGTH_STEP) * LENGTH_STEP
        for length in np.unique(padded_lengths).tolist():
            alike = np.flatnonzero(padded_lengths == length)
            size = max(BATCH_CHARACTERS // length, 1)
            for numbers in np.split(alike, range(size, len(alike), size)):
                places = starts[numbers, None] + np.arange(length)
                present = places < ends[numbers, None]
                places *= present
                characters = self.numbers.take(sentences.codes[places], mode="clip").astype(np.int64) * present
                yield Batch(numbers, characters, sentences.joined[places] & present, sentences.listed[places] * present)

    def _read(self, batch: Batch, floors: np.ndarray) -> Readings | None:
        inputs = {"characters": batch.characters, "pairs": pair_numbers(batch.characters)}
        states, triggers, names = self.encoder.run(None, inputs)
        present = batch.characters != PADDING
        is_likely = (triggers[..., 0] >= floors[batch.sentences, None]) & present & ~batch.joined
        rows, at = np.nonzero(is_likely | (batch.listed > 0))
        if not len(rows):
            return None
        chance, listed = triggers[rows, at, 0].astype(float), batch.listed[rows, at]
        chance = np.where(listed > 0, LISTED_ODDS * chance / (1 + (LISTED_ODDS - 1) * chance), chance)
        pointers, marks = self._point(states, batch.characters, rows, at)

        in_clause = present & ~self.ends_clause[batch.characters]
        can_start = (in_clause & ~batch.joined)[rows]
        can_end = (in_clause & ~np.roll(batch.joined, -1, axis=1))[rows]
        trigger = decoding.trigger_spans(pointers[:, TRIGGER_LAST], at, can_end)
        trigger[:, 1] = np.where(listed > 0, at + listed, trigger[:, 1])
        phrases, certainty = decoding.phrases(pointers, trigger, can_start, can_end)

        tags = decoding.name_tags(names, batch.joined)
        name_spans = decoding.names_within(tags, rows[:, None], phrases[:, :PARTIES])
        spans = np.concatenate([trigger[:, None], phrases, name_spans], axis=1)
        return Readings(batch.sentences[rows], spans, marks, chance * certainty)

    def _point(self, states: np.ndarray, characters: np.ndarray, rows: np.ndarray, at: np.ndarray) -> list[np.ndarray]:
        wanted, rows = np.unique(rows, return_inverse=True)
        inputs = {
            "states": states,
            "clauses": self.ends_clause[characters].cumsum(1, dtype=np.int64),
            "present": characters != PADDING,
            "wanted": wanted,
            # A product with one row takes another path through the library, and may round differently.
            "rows": np.append(rows, 0),
            "at": np.append(at, 0),
        }
        return [output[:-1] for output in self.pointers.run(None, inputs)]


def open_session(path: Path) -> Any:
    # The library reports to its makers as it loads, before it can be asked not to, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


shipped_network = functools.cache(Network)
