"""The tagger's network: a vector for each word and look, then convolutions over three neighbours at a time.

Weights and activations are whole numbers, held as floats for the speed of matrix products. Their sums stay under 2**24
and are therefore exact, so neither the other texts of a batch nor the processor can sway a tag through rounding.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np

from extraction.languages.english.tagging import clues
from extraction.languages.english.words.tokens import Tokens
from extraction.languages.english.words.wordlist import lines
from extraction.pipeline.arrays import owners

WINDOW = 3
LARGEST_STEP = 255  # That one layer may add to an activation.
TEXTS_AT_ONCE = 128  # So few that their activations stay in the processor's cache.


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self.word_rows = {word: row for row, word in enumerate(lines(file["words"]))}
            self.clue_rows = {clue: row for row, clue in enumerate(lines(file["clues"]))}
            self.word_vectors = file["word_vectors"]
            self.clue_vectors = file["clue_vectors"].astype(np.float32)  # The last is zeros, for unknown clues.
            self.look_vectors = file["look_vectors"].astype(np.float32)
            # By layer. A kernel has a row for each unit of the token before, of the token, and of the token after.
            self.kernels = file["kernels"].astype(np.float32)
            self.biases, self.scales = file["biases"], file["scales"]
            self.output = file["output"].astype(np.float32)
            self.output_bias, self.output_scale = file["output_bias"], file["output_scale"]

    def scores(self, tokens: Tokens) -> np.ndarray:
        """By label and token, in the units of a softmax."""
        words, word = clues.seen_words(tokens)
        vectors, look = self._vectors(words), clues.looks(tokens)
        text = owners(tokens.offsets)
        scores = np.empty((len(self.output), len(word)), np.float32)
        for start, end in pairwise(np.unique([*tokens.offsets[::TEXTS_AT_ONCE], len(word)]).tolist()):
            inputs = vectors.take(word[start:end], axis=0)
            inputs += self.look_vectors.take(look[start:end], axis=0)
            scores[:, start:end] = self.output @ self._convolved(inputs, text[start:end]).T
        scores *= self.output_scale
        scores += self.output_bias
        return scores

    def _vectors(self, words: list[str]) -> np.ndarray:
        rows = np.array([self.word_rows.get(word, -1) for word in words], np.int64)
        vectors = self.word_vectors[rows].astype(np.float32)
        unknown = np.flatnonzero(rows < 0)
        spellings = [clues.spelling_clues(words[number]) for number in unknown.tolist()]
        if spellings:
            clue_rows = [[self.clue_rows.get(clue, -1) for clue in spelling] for spelling in spellings]
            vectors[unknown] = self.clue_vectors[clue_rows].sum(axis=1)
        return vectors

    def _convolved(self, inputs: np.ndarray, text: np.ndarray) -> np.ndarray:
        """The texts are laid end to end with a row of zeros between them, which keeps each from seeing the next."""
        rows = np.arange(len(inputs)) + (text - text[0]) + 1
        width = inputs.shape[1]
        length = WINDOW * (int(rows[-1]) // WINDOW + 1)
        padded = np.zeros((length + WINDOW - 1, width), np.float32)
        padded[rows] = inputs
        gaps = np.flatnonzero(np.bincount(rows - 1, minlength=length) == 0)
        step = np.empty((length, width), np.float32)
        for kernel, bias, scale in zip(self.kernels, self.biases, self.scales, strict=True):
            # Every third window starts where the one before it ends, so those are one matrix without any copying.
            for phase in range(WINDOW):
                windows = padded[phase : phase + length].reshape(-1, WINDOW * width)
                np.matmul(windows, kernel, out=step[phase::WINDOW])
            step *= scale
            step += bias
            np.rint(step, out=step)
            step.clip(0, LARGEST_STEP, out=step)
            step[gaps] = 0
            padded[1:-1] += step
        return padded.take(rows, axis=0)
