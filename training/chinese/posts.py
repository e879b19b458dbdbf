"""Fit the two models of Chinese posts on what `training.chinese.lessons` has written.

python -m training.chinese.posts LESSONS.json
"""

import argparse
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression

from extraction.languages.chinese.posts.model import BREAKS, FILE, Clues, Model, neighbours, openings, word_clues
from extraction.languages.chinese.posts.words import Part, Tokens, all_folded, joined, segment
from extraction.pipeline.arrays import owners
from training.chinese.lessons import Lesson

FEWEST_USES = 4  # A clue with fewer is left out.
LEAST_WEIGHT = 0.02
HAPPENING, NO_HAPPENING = 0.6, 0.3  # The reader's probabilities.
# The reader marks names only in subjects and objects, so a word outside those is weak evidence against being one.
IN_NAME, IN_PHRASE, ELSEWHERE = 2.0, 1.0, 0.3
LIFESTYLE = {"baby", "culture", "discovery", "essay", "fashion", "food", "history", "regimen", "story", "travel"}
COUNTED = 20  # Uses from which a word's commonness is kept.

Weights = dict[str, float]


def _fitted(blocks: list[csr_array], names: list[str], truth: np.ndarray, weights: np.ndarray) -> list[Weights]:
    """For each block of columns. The first has the bias."""
    table = hstack(blocks, format="csr")
    (kept,) = np.nonzero(np.bincount(table.indices, minlength=table.shape[1]) >= FEWEST_USES)
    table = table[:, kept]
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)
    fitted = LogisticRegression(C=1, solver="liblinear", dual=True, tol=0.1, intercept_scaling=3, random_state=0)
    fitted.fit(table, truth, weights)
    found: list[Weights] = [{} for _ in blocks]
    for column, weight in zip(kept.tolist(), fitted.coef_[0].tolist(), strict=True):
        block, clue = divmod(column, len(names))
        if abs(weight) >= LEAST_WEIGHT:
            found[block][names[clue]] = weight
    found[0][""] = float(fitted.intercept_[0])
    return found


def fit_names(lessons: list[Lesson], tokens: Tokens, clues: Clues, starts: np.ndarray) -> list[Weights]:
    in_name, in_phrase = np.zeros((2, starts[-1]), bool)
    for lesson, shift in zip(lessons, starts.tolist(), strict=False):
        for marked, spans in ((in_name, lesson.names), (in_phrase, lesson.phrases)):
            for start, end in spans:
                marked[shift + start : shift + end] = True
    texts = owners(tokens.offsets)
    firsts, lasts = starts[texts] + tokens.start, starts[texts] + tokens.end - 1
    truth = in_name[firsts] & in_name[lasts]
    weights = np.select([truth, in_phrase[firsts]], [IN_NAME, IN_PHRASE], ELSEWHERE)
    is_read = np.array([lesson.happening >= HAPPENING for lesson in lessons])[texts]
    rows = np.flatnonzero((is_read | truth) & (tokens.parts != Part.MARK))
    blocks = [clues.by_word[words[rows]] for words in (tokens.word, *neighbours(tokens))]
    return _fitted(blocks, clues.names, truth[rows], weights[rows])


def fit_reporting(lessons: list[Lesson], tokens: Tokens, clues: Clues) -> Weights:
    """A report is news in which the reader finds a happening. Lifestyle headlines stand for the talk of posts."""
    happening = np.array([lesson.happening for lesson in lessons])
    is_lifestyle = np.array([lesson.category in LIFESTYLE for lesson in lessons])
    truth = (happening >= HAPPENING) & ~is_lifestyle
    (rows,) = np.nonzero(truth | (happening < np.where(is_lifestyle, HAPPENING, NO_HAPPENING)))
    table = openings(tokens, ~tokens.among(BREAKS))[rows] @ clues.by_word
    return _fitted([table], clues.names, truth[rows], np.where(is_lifestyle[rows], 2.0, 1.0))[0]


def count_words(tokens: Tokens) -> Weights:
    counts = Counter[str]()
    for key, uses in zip(tokens.keys, np.bincount(tokens.word, minlength=len(tokens.keys)).tolist(), strict=True):
        counts[key] += uses
    return {key: np.log10(1e9 * uses / len(tokens.word)) for key, uses in counts.items() if uses >= COUNTED}


def fit(lessons: list[Lesson]) -> None:
    text, starts = joined([lesson.text for lesson in lessons])
    tokens = segment(text, "\0".join(all_folded([text])), starts)
    clues = word_clues(tokens)
    own, before, after = fit_names(lessons, tokens, clues, starts)
    model = Model(own, before, after, fit_reporting(lessons, tokens, clues), count_words(tokens))
    arrays = {}
    for name, weights in model._asdict().items():
        print(f"{name}: {len(weights):,}")
        arrays[f"{name}/keys"] = np.frombuffer("\0".join(weights).encode(), np.uint8)
        arrays[f"{name}/values"] = np.array(list(weights.values()), np.float16)
    np.savez_compressed(FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=Path)
    fit(msgspec.json.decode(parser.parse_args().lessons.read_bytes(), type=list[Lesson]))
