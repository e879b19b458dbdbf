"""The network of `extraction.languages.english.tagging.network`, in the form in which it is fitted."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn

from extraction.languages.english.tagging import clues
from extraction.languages.english.tagging.network import LARGEST_STEP, WINDOW
from extraction.languages.english.tagging.tagger import LABELS, Part
from extraction.languages.english.words.wordlist import wordlist
from training.english.lessons import Lessons
from training.english.teacher import batch_rows, log_chances

WIDTH, DEPTH = 48, 3
UNIT = 20  # What an activation of 1 is in the shipped whole numbers.
LARGEST_WEIGHT = 127
LEAST_COMMONNESS = 2.5  # From which a word of the word list has a vector.
LEAST_USES = 30  # From which a word of the lessons, where each text stands twice or more, has weights of its own.
# How often a word is shown by its spelling alone, and a word of a name swapped for another, so that context is learned.
HIDDEN_WORDS, HIDDEN_NAMES, SWAPPED_NAMES = 0.03, 0.1, 0.08
DROPOUT = 0.25
BATCH, EPOCHS = 128, 8


class Lexicon:
    """The words that will have vectors, followed by the lessons' other words."""

    def __init__(self, lessons: Lessons) -> None:
        known, uses = wordlist(), np.bincount(lessons.word)
        frequent = [word for word, count in zip(lessons.words, uses, strict=True) if count >= LEAST_USES]
        listed = [word for word in known.rows if known.commonness(word) >= LEAST_COMMONNESS]
        self.with_vectors = list(dict.fromkeys([*frequent, *listed]))
        self.rows = {word: row for row, word in enumerate(dict.fromkeys([*self.with_vectors, *lessons.words]))}
        self.frequent = len(frequent)
        clue_counts = Counter(clue for word in lessons.words for clue in clues.spelling_clues(word))
        self.clues = sorted(clue for clue, count in clue_counts.items() if count >= 4)
        clue_rows = {clue: row for row, clue in enumerate(self.clues)}
        self.spellings = torch.tensor(
            [[clue_rows.get(clue, len(self.clues)) for clue in clues.spelling_clues(word)] for word in self.rows]
        )


class Student(nn.Module):
    def __init__(self, lexicon: Lexicon, meanings: np.ndarray) -> None:
        super().__init__()
        self.lexicon, self.meanings = lexicon, torch.from_numpy(meanings)
        self.dropout = nn.Dropout(DROPOUT / 3)
        self.meaning = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(meanings.shape[1], 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )
        self.own = nn.Embedding(lexicon.frequent + 1, WIDTH, padding_idx=-1)
        self.clue = nn.Embedding(len(lexicon.clues) + 1, WIDTH, padding_idx=-1)
        self.look = nn.Embedding(math.prod(clues.LOOKS), WIDTH)
        for table in (self.own, self.clue, self.look):
            nn.init.zeros_(table.weight)
        self.layers = nn.ModuleList(nn.Linear(WINDOW * WIDTH, WIDTH) for _ in range(DEPTH))
        self.output = nn.Linear(WIDTH, len(LABELS))

    def vectors(self, word: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        distinct, which = word.unique(return_inverse=True)
        spelled = self.clue(self.lexicon.spellings[distinct]).sum(1)
        meant = self.meaning(self.meanings[distinct.clamp(max=len(self.meanings) - 1)])
        meant = meant + self.own(distinct.clamp(max=self.lexicon.frequent))
        shown = ~hidden & (word < len(self.meanings))
        return nn.functional.embedding(which + len(distinct) * shown, torch.cat([spelled, meant]))

    def forward(
        self, word: torch.Tensor, hidden: torch.Tensor, look: torch.Tensor, firsts: torch.Tensor
    ) -> torch.Tensor:
        state, goes_on = self.dropout(self.vectors(word, hidden)) + self.look(look), ~firsts[:, None]
        for layer in self.layers:
            windows = torch.cat([state.roll(1, 0) * goes_on, state, (state * goes_on).roll(-1, 0)], 1)
            state = state + nn.functional.hardtanh(layer(windows), 0, LARGEST_STEP / UNIT)
        return log_chances(self.output(state))


def _swapped(word: np.ndarray, label: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Some words of names give way to any other word that has had the same label."""
    word = word.copy()
    for name_label in np.unique(label[label > 0]):
        tokens = np.flatnonzero(label == name_label)
        chosen = tokens[random.random(len(tokens)) < SWAPPED_NAMES]
        word[chosen] = random.choice(np.unique(word[tokens]), len(chosen))
    return word


def fit(student: Student, lessons: Lessons) -> None:
    random, texts = np.random.default_rng(0), len(lessons.offsets) - 1
    true_word = np.array([student.lexicon.rows[word] for word in lessons.words])[lessons.word]
    name_label = lessons.targets[:, len(Part) :].argmax(axis=1)
    steps = texts // BATCH
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=EPOCHS * steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        word = _swapped(true_word, name_label, random)
        hidden = random.random(len(word)) < np.where(name_label > 0, HIDDEN_NAMES, HIDDEN_WORDS)
        total = 0.0
        for batch in np.array_split(random.permutation(texts), steps):
            rows, firsts = batch_rows(lessons.offsets, batch)
            chances = student(*map(torch.from_numpy, (word[rows], hidden[rows], lessons.look[rows], firsts)))
            losses = -(torch.from_numpy(lessons.targets[rows]) * chances).mean(0)
            loss = 0.5 * losses[: len(Part)].sum() + losses[len(Part) :].sum()  # Names matter more.
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"Pass {epoch + 1}: loss {total / steps:.4f}", flush=True)
    student.eval()


def _whole(values: torch.Tensor) -> np.ndarray:
    return values.round().clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT).to(torch.int8).numpy()


def _packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


@torch.no_grad()
def save(student: Student, path: Path) -> None:
    words = torch.arange(len(student.meanings))
    weights = torch.stack([layer.weight.T for layer in student.layers])
    scales = weights.abs().amax(dim=(1, 2)) / LARGEST_WEIGHT
    output_scale = student.output.weight.abs().max() / LARGEST_WEIGHT
    kernels = _whole(weights / scales[:, None, None])
    largest_activation = 5 * LARGEST_WEIGHT + (DEPTH - 1) * LARGEST_STEP  # Four clues, a look, and the layers before.
    if np.abs(kernels.astype(int)).sum(axis=1).max() * largest_activation >= 2**24:
        raise SystemExit("The kernels are too large for exact sums.")
    np.savez_compressed(
        path,
        words=_packed(student.lexicon.with_vectors),
        clues=_packed(student.lexicon.clues),
        word_vectors=_whole(UNIT * student.vectors(words, torch.zeros(len(words), dtype=torch.bool))),
        clue_vectors=_whole(UNIT * student.clue.weight),
        look_vectors=_whole(UNIT * student.look.weight),
        kernels=kernels,
        biases=torch.stack([UNIT * layer.bias for layer in student.layers]).numpy(),
        scales=scales.numpy(),
        output=_whole(student.output.weight / output_scale),
        output_bias=student.output.bias[:, None].numpy(),
        output_scale=(output_scale / UNIT).numpy(),
    )
