"""Fit the weights by which an event's headline is chosen, and measure them with each collection left out in turn.

python -m training.posts.headlines DATA_FOLDER
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from extraction.methods.lem import extended, headlines
from extraction.methods.lem.evidence import slot_items
from extraction.methods.lem.grouping.judges import Judges, shipped
from extraction.methods.lem.tweets import NONE
from extraction.pipeline.arrays import offsets_of, owners
from training.posts import corpora
from training.posts.corpora import Corpus
from training.posts.fit import LEAST, grouped
from training.posts.labelled import UNSCORED, halves, unscored
from training.posts.sources import GradedRow, headline_labels

EVENT_CUT, DEVELOPMENT_CUT = 0.35, 0.15  # Below the shipped ones, which gives more rows to learn from.
GRADE_ODDS = 2.0  # The log of how much more a post should be chosen for being one grade better.
PENALTY = 5.0
TELLS, FIT_TO_PRINT = 2, 3


class Choice(NamedTuple):
    """The graded posts of one row."""

    group: str  # Choices that share posts or events are left out together.
    cue_names: list[str]
    table: np.ndarray  # Posts by cues.
    lateness: np.ndarray  # What each post loses besides.
    grades: np.ndarray


def _lenient(judges: Judges) -> Judges:
    return judges._replace(
        is_event=replace(judges.is_event, cut=EVENT_CUT),
        is_development=replace(judges.is_development, cut=DEVELOPMENT_CUT),
    )


def choices_in(corpus: Corpus, graded_rows: Sequence[GradedRow]) -> Iterator[Choice]:
    """Refitted judges find other rows than were graded, so each keeps those of its posts that are still together."""
    collection, tweets, judges = corpus.collection, corpus.pool.tweets, _lenient(shipped())
    events = extended.conclude(corpus.pool, grouped(corpus, judges), LEAST, judges, lambda _: None)
    assert events.developments
    numbers = {collection.posts[row].id: number for number, row in enumerate(tweets.features.ids.tolist())}
    group = collection.name if collection.group == UNSCORED else collection.group
    levels = [
        (events, headlines.Kin(developments=events.developments.labels)),
        (events.developments, headlines.Kin(parents=events.labels)),
    ]
    for outcome, kin in (level for level in levels if level[0].events):
        cues = headlines.cues(tweets, outcome.labels, slot_items(tweets, outcome.events, outcome.labels), kin)
        table = np.array(list(cues.values()), float).T
        lateness = headlines.lateness(tweets, outcome.labels, kin)
        for row in graded_rows:
            if (row.collection, row.is_development) == (collection.name, outcome is not events):
                grades = {numbers[post]: grade for post, grade in row.grades.items() if post in numbers}
                if together := _most_together(list(grades), outcome.labels):
                    yield Choice(
                        group,
                        list(cues),
                        table[together],
                        lateness[together],
                        np.array([grades[post] for post in together]),
                    )


def _most_together(posts: list[int], labels: np.ndarray) -> list[int]:
    held = Counter(labels[post] for post in posts if labels[post] != NONE)
    return [post for post in posts if held and labels[post] == held.most_common(1)[0][0]]


def fit(choices: Sequence[Choice]) -> np.ndarray:
    """A softmax over each row's posts, which should favour them as their grades do."""
    table = np.concatenate([choice.table for choice in choices])
    scales = table.std(axis=0) + 1e-9
    inputs = (table - table.mean(axis=0)) / scales
    wanted = np.concatenate([softmax(GRADE_ODDS * choice.grades) for choice in choices])
    offsets = offsets_of(np.array([len(choice.grades) for choice in choices]))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(inputs @ weights)
        chances = odds / np.add.reduceat(odds, offsets[:-1])[owners(offsets)]
        gradient = inputs.T @ (chances - wanted) + 2 * PENALTY * weights
        return -wanted @ np.log(chances) + PENALTY * weights @ weights, gradient

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x / scales


def grades_left_out(choices: Sequence[Choice]) -> Iterator[int]:
    """The grade of each row's chosen post, by weights that were fitted without its group."""
    for group in sorted({choice.group for choice in choices}):
        weights = fit([choice for choice in choices if choice.group != group])
        for choice in (choice for choice in choices if choice.group == group):
            yield choice.grades[np.argmax(choice.table @ weights - choice.lateness)]


def main(data: Path) -> None:
    graded_rows = headline_labels()
    collections = [*unscored(data), *halves(data, "noisy"), *halves(data, "lower")]
    tags: dict[tuple[str, str], bytes] = {}
    choices = [choice for one in collections for choice in choices_in(corpora.read(one, tags), graded_rows)]
    grades = np.array(list(grades_left_out(choices)))
    tell, are_fit = (np.mean(grades >= least) for least in (TELLS, FIT_TO_PRINT))
    print(f"Of {len(grades)} rows' headlines, {tell:.0%} tell what happened and {are_fit:.0%} are fit to print.")
    np.savez_compressed(headlines.FILE, cues=np.array(choices[0].cue_names), weights=fit(choices).round(3))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
