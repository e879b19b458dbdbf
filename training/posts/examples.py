"""The questions that the method puts to its judges on a labelled corpus, with the answers that the labels give."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from extraction.methods.lem.grouping.candidates import Candidates
from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Cases, Judge
from extraction.methods.lem.grouping.pairs import Pairs
from extraction.methods.lem.tweets import NONE, count_pairs
from training.posts.corpora import Corpus
from training.posts.labelled import NOTHING

UNKNOWN = -1
LABELLED_SHARE = 0.4  # A cluster with fewer of its posts labelled teaches nothing.
# An event of so many posts has developments, whether or not its labels part them from the rest.
HAS_DEVELOPMENTS = 600
LOST_EVENT = 10  # How much more a wrong merge costs if it swallows a whole event.


@dataclass
class Examples:
    cue_names: list[str]
    table: np.ndarray  # Cases by cues.
    answers: np.ndarray
    weights: np.ndarray


class Truth:
    """A corpus's labels as numbers, beside its tweets."""

    def __init__(self, corpus: Corpus):
        posts, labels = corpus.collection.posts, corpus.collection.labels
        by_tweet = [labels.get(posts[row].id) for row in corpus.pool.tweets.features.ids.tolist()]
        found = {label for label in by_tweet if label}
        self.names = sorted({NOTHING, *found, *(label.partition("/")[0] for label in found)})
        numbers = {name: number for number, name in enumerate(self.names)}
        self.nothing = numbers[NOTHING]
        self.happenings = np.array([numbers[label] if label else UNKNOWN for label in by_tweet])
        # The last item lets UNKNOWN stand for itself.
        self.event_of = np.array([*(numbers[name.partition("/")[0]] for name in self.names), UNKNOWN])

    @cached_property
    def is_undivided(self) -> np.ndarray:
        """Which labels are of large events whose developments are not labelled."""
        sizes = np.bincount(self.happenings[self.happenings != UNKNOWN], minlength=len(self.event_of))
        divided = np.bincount(self.event_of[:-1], minlength=len(self.event_of)) > 1
        return (sizes >= HAS_DEVELOPMENTS) & ~divided & (np.arange(len(sizes)) != self.nothing)

    def majority(self, groups: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each group's commonest label, and whether no other group has more of that label's posts."""
        known, count = (groups != NONE) & (labels != UNKNOWN), groups.max(initial=NONE) + 1
        votes = count_pairs(groups[known], labels[known], (count, len(self.names))).toarray()
        commonest = votes.argmax(axis=1)
        is_main = votes.argmax(axis=0)[commonest] == np.arange(count)
        enough = votes.sum(axis=1) >= LABELLED_SHARE * np.bincount(groups[groups != NONE], minlength=count)
        return np.where(enough, commonest, UNKNOWN), is_main

    def _of_clusters(self, clusters: Clusters) -> tuple[np.ndarray, np.ndarray]:
        return self.majority(clusters.labels, self.happenings[clusters.pool.rows])

    def _same(self, small: np.ndarray, large: np.ndarray) -> np.ndarray:
        """It does not matter whether chatter joins chatter."""
        open_question = (small == UNKNOWN) | (large == UNKNOWN) | (small == self.nothing) & (large == self.nothing)
        return np.where(open_question, UNKNOWN, small == large)

    def _events_of(self, clusters: Clusters) -> np.ndarray:
        events, _ = self.majority(clusters.labels, self.event_of[self.happenings[clusters.pool.rows]])
        return events

    def part_of_its_event(self, clusters: Clusters) -> np.ndarray:
        """Roughly, the share of an event's posts that each cluster holds. Next to none for chatter."""
        events = self._events_of(clusters) + 1
        return clusters.sizes / np.bincount(events, clusters.sizes)[events] * (events - 1 != self.nothing)

    def same_event(self, pairs: Pairs) -> np.ndarray:
        events = self._events_of(pairs.clusters)
        return self._same(events[pairs.small], events[pairs.large])

    def is_event(self, candidates: Candidates) -> np.ndarray:
        happenings, is_main = self._of_clusters(candidates.clusters)
        return np.where(happenings == UNKNOWN, UNKNOWN, (happenings != self.nothing) & is_main)

    def _of_parents(self, clusters: Clusters) -> np.ndarray:
        parents, _ = self.majority(clusters.pool.scopes, self.event_of[self.happenings[clusters.pool.rows]])
        return parents[clusters.scopes]

    def same_development(self, pairs: Pairs) -> np.ndarray:
        happenings, _ = self._of_clusters(pairs.clusters)
        # A post on the event as a whole is to its developments what chatter is to events.
        general = happenings == self._of_parents(pairs.clusters)
        happenings = np.where(general & (happenings != UNKNOWN), self.nothing, happenings)
        return self._same(happenings[pairs.small], happenings[pairs.large])

    def is_development(self, candidates: Candidates) -> np.ndarray:
        happenings, is_main = self._of_clusters(candidates.clusters)
        is_new = (happenings != self.nothing) & (happenings != self._of_parents(candidates.clusters)) & is_main
        return np.where((happenings == UNKNOWN) | self.is_undivided[happenings], UNKNOWN, is_new)


@dataclass
class _Known:
    """Cases whose cues have been worked out."""

    known: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(next(iter(self.known.values())))

    def cues(self) -> dict[str, np.ndarray]:
        return self.known


@dataclass
class Recorder:
    """Lets a judge answer, and notes each question."""

    judge: Judge
    truth: Truth
    question: str  # A field of `Judges`, and the method of `Truth` that answers it.
    noted: list[Examples] = field(default_factory=list)

    @property
    def cut(self) -> float:
        return self.judge.cut

    def chances(self, cases: Cases) -> np.ndarray:
        if not len(cases):
            return np.zeros(0)
        cues, answers = cases.cues(), getattr(self.truth, self.question)(cases)
        known = answers != UNKNOWN
        table = np.array(list(cues.values()), np.float32).T
        # A mistake with a large cluster costs more.
        weights = np.maximum(cues["small voices" if isinstance(cases, Pairs) else "voices"], 0.5)
        if isinstance(cases, Pairs) and self.question == "same_event":
            weights *= 1 + LOST_EVENT * self.truth.part_of_its_event(cases.clusters)[cases.small] * (answers == 0)
        self.noted.append(Examples(list(cues), table[known], answers[known], weights[known]))
        return self.judge.chances(_Known(cues))
