"""The loss on labelled sentences."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from extraction.languages.articles import Span
from extraction.languages.network.outputs import INSIDE_NAME, MARKS, OUTSIDE_NAME, SPANS, STARTS_NAME, TRIGGER_LAST
from training.news.batches import Batch
from training.news.examples import STYLES, Example, Label
from training.news.heads import NEVER, Heads

MINOR_TARGET = 0.25  # A true triple that is no news is neither wanted nor wrong.
TRIGGER_WEIGHT, NAME_WEIGHT, MARK_WEIGHT = 2.0, 0.3, 1.5
POINTER_WEIGHTS = {"news": 1.0, "open": 0.5}
MOST_ANSWERS = 5
UNLABELLED = -100


def labelled_loss(heads: Heads, states: Tensor, batch: Batch, examples: Sequence[Example]) -> Tensor:
    """Summed over the batch."""
    targets, weights = _trigger_targets(examples, states.shape[1])
    logits = heads.trigger(states).float()
    loss = TRIGGER_WEIGHT * functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
    names = _name_targets(examples, states.shape[1]).flatten()
    loss += NAME_WEIGHT * functional.cross_entropy(heads.name(states).float().flatten(0, 1), names, reduction="sum")

    triples = [(row, label) for row, e in enumerate(examples) for label in e.labels if "subject" in label.slots]
    if not triples:
        return loss
    rows, labels = [row for row, _ in triples], [label for _, label in triples]
    at = [label.slots["trigger"][0][0] for label in labels]
    pointers, marks = heads.point(states[rows], batch.clauses[rows], batch.present[rows], torch.tensor(at))
    has_circumstances = torch.tensor([float(label.has_circumstances) for label in labels])
    style_weight = torch.tensor([POINTER_WEIGHTS[examples[row].style] for row in rows])
    for number, slot in enumerate(SPANS):
        answers = [label.slots.get(slot) or [(start, start + 1)] for label, start in zip(labels, at, strict=True)]
        weight = style_weight if slot in ("subject", "object") else has_circumstances / 2
        loss += weight @ _span_loss(pointers[:, 2 * number], pointers[:, 2 * number + 1], answers)
    trigger_lasts = torch.tensor([label.slots["trigger"][0][1] - 1 for label in labels])
    loss += style_weight @ functional.nll_loss(pointers[:, TRIGGER_LAST], trigger_lasts, reduction="none")
    marked = torch.tensor([[float(mark in label.marks) for mark in MARKS] for label in labels])
    mark_weights = MARK_WEIGHT * has_circumstances[:, None]
    return loss + functional.binary_cross_entropy_with_logits(marks, marked, mark_weights, reduction="sum")


def _span_loss(firsts: Tensor, lasts: Tensor, answers: list[list[Span]]) -> Tensor:
    """Half for missing every right span, and half for missing the best one."""
    padded = torch.tensor([(spans + [(0, 0)] * MOST_ANSWERS)[:MOST_ANSWERS] for spans in answers])
    starts, ends = padded.unbind(-1)
    log_probabilities = firsts.gather(1, starts) + lasts.gather(1, (ends - 1).clamp(min=0))
    log_probabilities = log_probabilities.masked_fill(ends == 0, NEVER)
    return -(log_probabilities.logsumexp(1) + log_probabilities[:, 0]) / 2


def _trigger_targets(examples: Sequence[Example], length: int) -> tuple[Tensor, Tensor]:
    targets, weights = np.zeros((2, len(examples), length, len(STYLES)), np.float32)
    for row, example in enumerate(examples):
        style = STYLES.index(example.style)
        weights[row, : len(example.text), style] = 1
        for label in example.labels:
            for start, _ in label.slots["trigger"][1:]:
                weights[row, start, style] = 0
        for label in sorted(example.labels, key=lambda label: not label.minor):
            start = label.slots["trigger"][0][0]
            targets[row, start, style] = MINOR_TARGET if label.minor else 1
            weights[row, start, style] = 1
    return torch.from_numpy(targets), torch.from_numpy(weights)


def _name_targets(examples: Sequence[Example], length: int) -> Tensor:
    targets = np.full((len(examples), length), UNLABELLED)
    for row, example in zip(targets, examples, strict=True):
        labels: list[Label] = [label for label in example.labels if label.has_names]
        for start, end in (span for label in labels for s in ("subject", "object") for span in label.slots.get(s, [])):
            row[start:end] = OUTSIDE_NAME
        for label in labels:
            for start, end in label.slots.get("subject_name", [])[:1] + label.slots.get("object_name", [])[:1]:
                row[start:end] = INSIDE_NAME
                row[start] = STARTS_NAME
    return torch.from_numpy(targets)
