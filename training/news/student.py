"""The network that ships: convolutions over characters, most of them at half the resolution."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import Tensor, nn

from extraction.languages.network.outputs import CLAUSE_MARKS, LENGTH_STEP, PADDING, PAIR_BUCKETS, UNKNOWN, pair_numbers
from training.news.batches import Alphabet
from training.news.heads import Heads

CHARACTER_WIDTH, PAIR_WIDTH = 96, 64
WIDTH, COARSE_WIDTH = 128, 192
COARSE_DILATIONS = (1, 2, 4, 8)
LEAST_USES = 3  # A rarer character is read as unknown.
COMMON_PAIRS = 40_000  # A rarer pair has no vector: the student would only learn its few sentences by heart.
PAIR_DROPOUT, CHARACTER_DROPOUT = 0.25, 0.02


def student_alphabet(sentences: Iterable[str], fold: Callable[[str], str]) -> Alphabet:
    uses = Counter(fold("".join(sentences) + CLAUSE_MARKS * LEAST_USES))
    characters = sorted(character for character, count in uses.items() if count >= LEAST_USES)
    numbers = {character: number for number, character in enumerate(characters, UNKNOWN + 1)}
    return Alphabet(numbers, UNKNOWN, fold, LENGTH_STEP)


def common_pairs(sentences: Iterable[str], alphabet: Alphabet) -> Tensor:
    """For each pair's number, its row among the student's vectors; 0 for a pair that has none."""
    characters = np.concatenate([np.append(alphabet.encode(sentence), PADDING) for sentence in sentences])
    uses = np.bincount(pair_numbers(characters[None].astype(np.int64))[0], minlength=PAIR_BUCKETS)
    rows = np.zeros(PAIR_BUCKETS, np.int64)
    rows[np.argsort(-uses, kind="stable")[:COMMON_PAIRS]] = np.arange(1, COMMON_PAIRS + 1)
    return torch.from_numpy(rows)


class Convolution(nn.Module):
    """Over [sentence, character, channel]. Its normalisation is folded into its weights when it is exported."""

    def __init__(self, inputs: int, outputs: int, size: int, dilation: int = 1, stride: int = 1) -> None:
        super().__init__()
        padding = dilation * (size - 1) // 2
        self.convolution = nn.Conv2d(inputs, outputs, (1, size), (1, stride), (0, padding), (1, dilation), bias=False)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.02)

    def forward(self, states: Tensor) -> Tensor:
        channels_first = states[:, None].permute(0, 3, 1, 2)
        return self.norm(self.convolution(channels_first)).permute(0, 2, 3, 1).squeeze(1)


class Block(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.gather, self.mix = Convolution(width, width, 3, dilation), Convolution(width, width, 1)
        nn.init.constant_(self.mix.norm.weight, 0.3)

    def forward(self, states: Tensor) -> Tensor:
        return states + self.mix(self.gather(states).relu())


class Student(nn.Module):
    """Padding is read like any character, so a sentence must always be padded to the same length."""

    def __init__(self, alphabet: Alphabet, pair_rows: Tensor) -> None:
        super().__init__()
        self.alphabet = alphabet
        self.pair_rows = nn.Buffer(pair_rows)
        self.characters = nn.Embedding(len(alphabet.numbers) + UNKNOWN + 1, CHARACTER_WIDTH)
        self.pairs = nn.Embedding(int(pair_rows.max()) + 1, PAIR_WIDTH, sparse=True)
        nn.init.zeros_(self.pairs.weight)
        self.stem = Convolution(CHARACTER_WIDTH + PAIR_WIDTH, WIDTH, 3)
        self.first = Block(WIDTH, 1)
        self.down = Convolution(WIDTH, COARSE_WIDTH, 4, stride=2)
        self.coarse = nn.Sequential(*(Block(COARSE_WIDTH, dilation) for dilation in COARSE_DILATIONS))
        self.up = Convolution(COARSE_WIDTH, 2 * WIDTH, 1)
        self.last = Block(WIDTH, 1)
        self.heads = Heads(WIDTH, pair_width=48)

    def forward(self, characters: Tensor) -> Tensor:
        if self.training:
            characters = characters.masked_fill(torch.rand(characters.shape) < CHARACTER_DROPOUT, UNKNOWN)
        rows = self.pair_rows[pair_numbers(characters.numpy())]
        if self.training:
            rows = rows * (torch.rand(rows.shape) >= PAIR_DROPOUT)
        pairs = self.pairs(rows)
        fine = self.first(self.stem(torch.cat([self.characters(characters), pairs], -1)).relu())
        context = self.up(self.coarse(self.down(fine))).reshape(fine.shape)
        return self.last(fine + context)
