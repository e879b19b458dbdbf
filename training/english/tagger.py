"""Fit the shipped tagger: `python -m training.english.tagger DATA_FOLDER CACHE_FOLDER`.

It takes about a quarter of an hour on one core with bfloat16. The cache, 2 GB, spares a second fit most of that.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from extraction.languages.english.tagging.tagger import FILE
from training.english import student, teacher
from training.english.labelled import FITTED_SETS, read_set
from training.english.lessons import Lessons, lessons_from
from training.english.meanings import meanings
from training.english.unlabelled import unlabelled_texts


def taught(data: Path, cache: Path) -> Lessons:
    examples = [example for source in FITTED_SETS for example in read_set(data, source) if not example.held_out]
    labelled, unlabelled = [example.text for example in examples], unlabelled_texts(data)
    print(f"{len(labelled):,} labelled texts and {len(unlabelled):,} others", flush=True)
    states = teacher.states(labelled, cache)
    head = teacher.fit_head(examples, states)
    of_labelled = teacher.soft_labels(head, labelled, states, teacher.allowed_labels(examples))
    states = teacher.states(unlabelled, cache)
    of_unlabelled = teacher.with_news_labels(teacher.soft_labels(head, unlabelled, states), states)
    return lessons_from(labelled + unlabelled, np.concatenate([of_labelled, of_unlabelled]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    lessons = taught(arguments.data, arguments.cache)
    lexicon = student.Lexicon(lessons)
    learner = student.Student(lexicon, meanings(lexicon.with_vectors))
    student.fit(learner, lessons)
    student.save(learner, FILE)


if __name__ == "__main__":
    main()
