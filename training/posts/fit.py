"""Fit the five judges of the Latent Event Model's clusters.

python -m training.posts.fit DATA_FOLDER
"""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from extraction.methods.lem.grouping.happenings import find_developments, find_events, worth
from extraction.methods.lem.grouping.judges import FILE, Cases, Judge, Judges
from extraction.methods.lem.grouping.windows import Grouped, group_window, joined
from extraction.methods.lem.settings import TweetSettings
from training.posts import corpora
from training.posts.corpora import Corpus
from training.posts.examples import Examples, Recorder, Truth
from training.posts.networks import fitted, pooled
from training.posts.scores import stream_score

LEAST = TweetSettings().min_tweets
Lessons = dict[str, list[Examples]]  # By judge.
# How many times as much recall matters as precision. A wrong merge loses a happening, while the second row that a
# missed merge leaves may still be rejected.
BETAS = {"same_event": 0.5, "is_event": 1.0, "same_story": 0.7, "same_development": 0.8, "is_development": 1.0}
CUTS = np.arange(0.3, 0.86, 0.05)  # That are tried for a development's worth.
NEARLY_BEST = 0.96  # A gap harms a timeline more than a repeat does, so this share of the best F1 will do.


@dataclass
class Guess:
    """A crude judge, for the first pass. The fitted ones learn from the questions that it leads to."""

    answer: Callable[[dict[str, np.ndarray]], np.ndarray]
    cut: float = 0.5

    def chances(self, cases: Cases) -> np.ndarray:
        return self.answer(cases.cues())


def _alike(cue: str, needed: float) -> Judge:
    return Guess(lambda cues: cues[cue] + 0.5 - needed - 0.03 * np.nan_to_num(cues["gap"] - 1))


REPORTED = Guess(lambda cues: np.minimum(cues["reports"] + cues["voices"] / 10, 1))
NEARLY_JOINED = Guess(lambda cues: expit(cues["nearly joined"]))
GUESSES = Judges(_alike("cosine", 0.35), REPORTED, NEARLY_JOINED, _alike("cosine of rare terms", 0.35), REPORTED)


def grouped(corpus: Corpus, judges: Judges) -> Grouped:
    return joined([group_window(window, LEAST, judges) for window in corpus.windows])


def lessons_from(corpus: Corpus, judges: Judges) -> Lessons:
    truth = Truth(corpus)
    recorders = {question: Recorder(judge, truth, question) for question, judge in judges._asdict().items()}
    recording = Judges(**recorders)
    windows = grouped(corpus, recording)
    events = find_events(corpus.pool, windows.clusters, LEAST, recording)
    find_developments(corpus.pool, events, windows.fragments, LEAST, recording)
    return {question: recorder.noted for question, recorder in recorders.items()}


def _judges_from(lessons: Iterable[Lessons]) -> Judges:
    taught = list(lessons)
    examples = {question: pooled([part for one in taught for part in one[question]]) for question in BETAS}
    return Judges(**{question: fitted(examples[question], beta) for question, beta in BETAS.items()})


def _with_development_cut(judges: Judges, cut: float) -> Judges:
    return judges._replace(is_development=replace(judges.is_development, cut=cut))


def _scores_by_cut(stream: Corpus, judges: Judges) -> list[float]:
    """F1 of finding its core happenings. Developments are too many to show all, so minor ones earn nothing."""
    truth, windows = Truth(stream), grouped(stream, judges)
    events = find_events(stream.pool, windows.clusters, LEAST, judges)
    found = find_developments(stream.pool, events, windows.fragments, LEAST, _with_development_cut(judges, 0))
    of_events, of_developments = (truth.majority(one.labels, truth.happenings)[0] for one in (events, found))
    core, worths = stream.collection.core, worth(stream.pool, found)
    rows_by_cut = ([*of_events, *of_developments[worths >= cut]] for cut in CUTS)
    return [stream_score([truth.names[label] for label in rows], core).f1 for rows in rows_by_cut]


class Course:
    """The corpora, and what the first pass over each has given, which owes nothing to any other corpus."""

    def __init__(self, data: Path):
        self.tags: dict[tuple[str, str], bytes] = {}
        self.corpora = [corpora.read(collection, self.tags) for collection in corpora.for_fitting(data)]
        self.first_lessons = [lessons_from(corpus, GUESSES) for corpus in self.corpora]

    def fit(self, without: str = "") -> Judges:
        """Fits judges, lets them work, and fits them again on the questions that their own answers have led to."""
        kept = [number for number, corpus in enumerate(self.corpora) if corpus.collection.group != without]
        first = _judges_from(self.first_lessons[number] for number in kept)
        judges = _judges_from(lessons_from(self.corpora[number], first) for number in kept)
        streams = [self.corpora[number] for number in kept if self.corpora[number].collection.core]
        scores = np.mean([_scores_by_cut(stream, judges) for stream in streams], axis=0)
        lowest_good_cut = CUTS[scores >= NEARLY_BEST * scores.max()].min()
        return _with_development_cut(judges, round(float(lowest_good_cut), 2))


def save(judges: Judges, path: Path) -> None:
    arrays = {
        f"{name}/{part}": value for name, judge in judges._asdict().items() for part, value in asdict(judge).items()
    }
    np.savez_compressed(path, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    save(Course(parser.parse_args().data).fit(), FILE)
