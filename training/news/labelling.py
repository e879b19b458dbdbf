"""The teacher's reading of unlabelled sentences, kept as its last states. Its heads make soft labels of them."""

import random
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic

from extraction.languages.network.running import open_session
from training.news.batches import by_length
from training.news.teacher import STATE_WIDTH, Teacher

STEPS_PER_UNIT = 24  # States are normalised, and are kept as bytes.
SENTENCES_PER_FILE = 5000
BATCH_CHARACTERS = 1024


class Labelled(NamedTuple):
    text: str
    states: np.ndarray


def quantise(teacher: Teacher, path: Path) -> None:
    """In 8 bits the teacher labels about twice as much in the same time."""
    floats = path.with_suffix(".floats")
    axes = {"characters": {0: "sentence", 1: "character"}}
    sample = torch.tensor([[900, 901, 902], [900, 901, 0]])
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(teacher.eval(), (sample,), floats, input_names=list(axes), dynamic_axes=axes, dynamo=False)
    quantize_dynamic(floats, path, op_types_to_quantize=["MatMul"], per_channel=True)
    floats.unlink()


def label(teacher: Teacher, quantised: Path, sentences: list[str], folder: Path) -> None:
    """Goes on from where an earlier call stopped."""
    session = open_session(quantised)
    folder.mkdir(exist_ok=True)
    for first in range(0, len(sentences), SENTENCES_PER_FILE):
        path, texts = folder / f"{first:07}.npz", sentences[first : first + SENTENCES_PER_FILE]
        if path.exists():
            continue
        lengths = [len(text) for text in texts]
        starts = np.cumsum([0, *lengths])
        states = np.zeros((starts[-1], STATE_WIDTH), np.int8)
        for numbers in by_length(lengths, BATCH_CHARACTERS, random.Random(0)):
            batch = teacher.alphabet.batch([teacher.alphabet.encode(texts[number]) for number in numbers])
            [read] = session.run(None, {"characters": batch.characters.numpy()})
            for number, row in zip(numbers, (read * STEPS_PER_UNIT).round().clip(-127, 127), strict=True):
                states[starts[number] : starts[number + 1]] = row[: lengths[number]]
        np.savez(path, texts=np.array(texts), states=states)
        print(f"{first + len(texts)} sentences, {starts[-1]} more characters, {time.process_time():.0f} s", flush=True)


def read_labelled(folder: Path) -> Iterator[Labelled]:
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as arrays:
            texts = arrays["texts"].tolist()
            ends = np.cumsum([len(text) for text in texts])
            yield from map(Labelled, texts, np.split(arrays["states"], ends[:-1]))
