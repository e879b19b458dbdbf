"""Teaches the student what the teacher says of unlabelled sentences, and the labels themselves now and then."""

import functools
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from extraction.languages.network.outputs import LENGTH_STEP, SPANS
from training.news.batches import Batch
from training.news.examples import Example
from training.news.heads import Heads
from training.news.labelling import STEPS_PER_UNIT, Labelled
from training.news.optimisers import optimisers_for
from training.news.student import CHARACTER_WIDTH, WIDTH, Student
from training.news.supervision import MARK_WEIGHT, TRIGGER_WEIGHT, labelled_loss
from training.news.teacher import STATE_WIDTH, Teacher, rising_then_falling

Text = TypeVar("Text", Labelled, Example)

BATCH_CHARACTERS = 4096
LEAST_TRIGGER = 0.1  # Pointers are taught from the characters that are at least this likely to start a trigger.
STATE_NOISE = 0.01  # The variance that rounding to 8 bits adds.
STATE_WEIGHT, NAME_WEIGHT, LABELLED_WEIGHT = 0.5, 0.1, 0.4
POINTER_WEIGHTS = torch.tensor([*(1.0 if slot in ("subject", "object") else 0.4 for slot in SPANS for _ in "se"), 1.0])


def start_from_teacher(student: Student, teacher: Teacher) -> None:
    """The student's characters start as the principal components of the teacher's."""
    rows = [teacher.alphabet.numbers.get(c, teacher.alphabet.unknown) for c in student.alphabet.numbers]
    vectors = teacher.bert.embeddings.word_embeddings.weight.detach()[rows]
    components = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :CHARACTER_WIDTH]
    student.characters.weight.data[list(student.alphabet.numbers.values())] = components / components.std()


def distil(
    student: Student, teacher: Heads, soft: list[Labelled], labelled: Callable[[int], list[Example]], passes: int
) -> None:
    """`labelled` gives the labelled examples of each pass."""
    pick = random.Random(0)
    to_teacher, evened = nn.Linear(WIDTH, STATE_WIDTH), _evening(soft)
    optimisers = optimisers_for(student, to_teacher.parameters())
    weights = (*student.parameters(), *to_teacher.parameters())
    dense = [weight for weight in weights if weight is not student.pairs.weight]
    lessons: list[list[Labelled] | list[Example]] = []
    for number in range(passes):
        batches = [*_batches(soft, pick), *_batches(labelled(number), pick)]
        lessons += pick.sample(batches, len(batches))
    schedules = [rising_then_falling(optimiser, len(lessons)) for optimiser in optimisers]
    encode = functools.cache(student.alphabet.encode)
    student.train()
    total = 0.0
    for step, lesson in enumerate(lessons, 1):
        batch = student.alphabet.batch([encode(sentence.text) for sentence in lesson])
        with torch.autocast("cpu", torch.bfloat16):
            states = student(batch.characters)
            if examples := [sentence for sentence in lesson if isinstance(sentence, Example)]:
                loss = LABELLED_WEIGHT * labelled_loss(student.heads, states, batch, examples)
            else:
                wanted = _teacher_states([s for s in lesson if isinstance(s, Labelled)], states.shape[1])
                loss = _soft_loss(student.heads, states, teacher, wanted, batch)
                # Matching the states says something of every character, where few are triggers.
                errors = (to_teacher(states) - evened(wanted)).square().mean(-1)
                loss += STATE_WEIGHT * errors[batch.present].sum()
        (loss / BATCH_CHARACTERS).backward()
        nn.utils.clip_grad_norm_(dense, 1.0)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        total += loss.item() / BATCH_CHARACTERS
        if step % 250 == 0:
            print(f"step {step} of {len(lessons)}: loss {total / 250:.4f}, {time.process_time():.0f} s", flush=True)
            total = 0.0


def _evening(soft: list[Labelled]) -> Callable[[Tensor], Tensor]:
    """Half-way whitening. A few directions hold most of the states' variance, and the rest what words are like."""
    sample = torch.from_numpy(np.concatenate([sentence.states for sentence in soft[:2000]])).float() / STEPS_PER_UNIT
    mean = sample.mean(0)
    variances, directions = torch.linalg.eigh(sample.T.cov())
    scales = (variances + STATE_NOISE) ** -0.25
    scales /= (variances * scales**2).mean().sqrt()
    return lambda states: (states - mean) @ (directions * scales)


def _batches(sentences: Sequence[Text], pick: random.Random) -> Iterator[list[Text]]:
    """Sentences of one padded length, as they are read at run time."""
    by_length: dict[int, list[Text]] = {}
    for sentence in pick.sample(sentences, len(sentences)):
        by_length.setdefault(math.ceil(len(sentence.text) / LENGTH_STEP) * LENGTH_STEP, []).append(sentence)
    for length, alike in by_length.items():
        count = math.ceil(len(alike) * length / BATCH_CHARACTERS)
        yield from (alike[first::count] for first in range(count))


def _teacher_states(lesson: list[Labelled], length: int) -> Tensor:
    states = np.zeros((len(lesson), length, STATE_WIDTH), np.int8)
    for row, sentence in zip(states, lesson, strict=True):
        row[: len(sentence.text)] = sentence.states
    return torch.from_numpy(states).float() / STEPS_PER_UNIT


def _soft_loss(heads: Heads, states: Tensor, teacher: Heads, teacher_states: Tensor, batch: Batch) -> Tensor:
    present = batch.present
    with torch.no_grad():
        triggers = teacher.trigger(teacher_states).float().sigmoid()
        names = teacher.name(teacher_states).float().softmax(-1)
    logits = heads.trigger(states).float()
    by_style = functional.binary_cross_entropy_with_logits(logits[present], triggers[present], reduction="none")
    loss = TRIGGER_WEIGHT * (by_style[:, 0].sum() + by_style[:, 1:].sum() / 2)
    loss += NAME_WEIGHT * functional.cross_entropy(heads.name(states).float()[present], names[present], reduction="sum")

    likelihood = triggers.amax(-1) * present
    is_drawn = torch.rand(likelihood.shape) < likelihood.sqrt()
    rows, at = torch.nonzero(is_drawn & (likelihood >= LEAST_TRIGGER), as_tuple=True)
    if not len(rows):
        return loss
    with torch.no_grad():
        wanted_pointers, wanted_marks = teacher.point(teacher_states[rows], batch.clauses[rows], present[rows], at)
    pointers, marks = heads.point(states[rows], batch.clauses[rows], present[rows], at)
    pointer_loss = -(wanted_pointers.exp() * pointers).sum(-1)
    mark_loss = functional.binary_cross_entropy_with_logits(marks, wanted_marks.sigmoid(), reduction="none").sum(1)
    by_trigger = (pointer_loss * POINTER_WEIGHTS).sum(1) + MARK_WEIGHT * mark_loss
    return loss + by_trigger.sum()
