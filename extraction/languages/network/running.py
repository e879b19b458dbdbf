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
    INSIDE_NAME,
    LENGTH_STEP,
    MARKS,
    OUTSIDE_NAME,
    PADDING,
    SPANS,
    TRIGGER_LAST,
    UNKNOWN,
    pair_numbers,
)

BATCH_CHARACTERS = 4096  # Few enough for a layer's states to stay in the processor's cache.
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

        is_mark = self.ends_clause[batch.characters]
        can_start = present & ~batch.joined & ~is_mark
        can_end = present & ~np.roll(batch.joined, -1, axis=1) & ~is_mark
        trigger = decoding.trigger_spans(pointers[:, TRIGGER_LAST], at, can_end[rows])
        trigger[:, 1] = np.where(listed > 0, at + listed, trigger[:, 1])
        phrases, certainty = _phrases(pointers, trigger, can_start[rows], can_end[rows])

        tags = _name_tags(names[rows], batch.joined[rows])
        name_spans = [decoding.names_within(tags, phrases[slot]) for slot in ("subject", "object")]
        spans = np.stack([trigger, *phrases.values(), *name_spans], axis=1)
        return Readings(batch.sentences[rows], spans, marks, chance * certainty)

    def _point(self, states: np.ndarray, characters: np.ndarray, rows: np.ndarray, at: np.ndarray) -> list[np.ndarray]:
        # A product with one row takes another path through the library, and may round differently.
        rows, at = np.append(rows, 0), np.append(at, 0)
        clauses = self.ends_clause[characters].cumsum(1, dtype=np.int64)
        inputs = {"states": states[rows], "clauses": clauses[rows], "present": characters[rows] != PADDING, "at": at}
        return [output[:-1] for output in self.pointers.run(None, inputs)]


def _phrases(
    pointers: np.ndarray, trigger: np.ndarray, can_start: np.ndarray, can_end: np.ndarray
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Each of SPANS, and the chance that subject and object are both right."""
    length = pointers.shape[2]
    in_trigger = decoding.covered(trigger, length)
    phrases: dict[str, np.ndarray] = {}
    certainty = np.ones(len(trigger))
    for number, slot in enumerate(SPANS):
        firsts, lasts = pointers[:, 2 * number], pointers[:, 2 * number + 1]
        taken = in_trigger | decoding.covered(phrases["subject"], length) if slot == "object" else in_trigger
        allowed_firsts = np.where(can_start, firsts, decoding.NEVER)
        spans = decoding.best_spans(allowed_firsts, np.where(can_end, lasts, decoding.NEVER), taken)
        none = decoding.chance_of_none(firsts, lasts, trigger[:, 0])
        is_empty = (none > 0.5) & (slot != "subject")
        if slot in ("subject", "object"):
            certainty *= np.where(is_empty, none, decoding.chance_of_about(firsts, lasts, spans, taken))
        phrases[slot] = spans * ~is_empty[:, None]
    return phrases, np.sqrt(certainty)


def _name_tags(logits: np.ndarray, joined: np.ndarray) -> np.ndarray:
    """A word is all inside a name or all outside, as its first character is."""
    tags = logits.argmax(-1)
    word_starts = np.maximum.accumulate(np.arange(tags.shape[1]) * ~joined, axis=1)
    in_name = np.take_along_axis(tags, word_starts, axis=1) != OUTSIDE_NAME
    return np.where(joined, np.where(in_name, INSIDE_NAME, OUTSIDE_NAME), tags)


def open_session(path: Path) -> Any:
    # The library reports to its makers as it loads, before it can be asked not to, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


shipped_network = functools.cache(Network)
