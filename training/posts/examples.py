"""The questions that the method puts to its judges on a labelled corpus, with the answers that the labels give."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from extraction.methods.lem.grouping.candidates import Candidates
from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Cases, Judge
from extraction.methods.lem.grouping.pairs import Pairs
from extraction.methods.lem.grouping.stories import Parts
from extraction.methods.lem.tweets import NONE, count_pairs
from training.posts.corpora import Corpus
from training.posts.labelled import NOTHING

UNKNOWN = -1
LABELLED_SHARE = 0.4  # A cluster with fewer of its posts labelled teaches nothing.
# An event of so many posts has developments, whether or not its labels part them from the rest.
HAS_DEVELOPMENTS = 600
HANDFUL, REMARKS = 10, 0.2  # Posts; and how far, at most, remarks report on average.
LOST_HAPPENING = 10  # How much more a wrong merge costs if it swallows a whole event or development.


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

    def at_stake(self, clusters: Clusters, question: str) -> np.ndarray:
        """Roughly, the share of its event's or development's posts that each cluster holds. None for chatter."""
        about = self._events_of(clusters) if question == "same_event" else self._developments_of(clusters)
        return clusters.sizes / np.bincount(about + 1, clusters.sizes)[about + 1] * (about != self.nothing)

    def same_event(self, pairs: Pairs) -> np.ndarray:
        events = self._events_of(pairs.clusters)
        return self._same(events[pairs.small], events[pairs.large])

    def same_story(self, parts: Parts) -> np.ndarray:
        """It does not matter whether chatter is taken into a story, where it is judged once more."""
        is_chatter = self._events_of(parts.pairs.clusters)[parts.pairs.small] == self.nothing
        return np.where(is_chatter, UNKNOWN, self.same_event(parts.pairs))

    def is_event(self, candidates: Candidates) -> np.ndarray:
        """A handful of remarks cannot tell what happened, so they are no event whatever they are about."""
        clusters = candidates.clusters
        happenings, is_main = self._of_clusters(clusters)
        tells = (clusters.sizes > HANDFUL) | (clusters.reporting >= REMARKS)
        return np.where(happenings == UNKNOWN, UNKNOWN, (happenings != self.nothing) & is_main & tells)

    def _of_parents(self, clusters: Clusters) -> np.ndarray:
        parents, _ = self.majority(clusters.pool.scopes, self.event_of[self.happenings[clusters.pool.rows]])
        return parents[clusters.scopes]

    def _developments_of(self, clusters: Clusters) -> np.ndarray:
        """A post on the event as a whole is to its developments what chatter is to events."""
        happenings, _ = self._of_clusters(clusters)
        general = happenings == self._of_parents(clusters)
        return np.where(general & (happenings != UNKNOWN), self.nothing, happenings)

    def same_development(self, pairs: Pairs) -> np.ndarray:
        developments = self._developments_of(pairs.clusters)
        return self._same(developments[pairs.small], developments[pairs.large])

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
        weights = np.maximum(cues["voices" if isinstance(cases, Candidates) else "small voices"], 0.5)
        if isinstance(cases, Pairs):
            lost = self.truth.at_stake(cases.clusters, self.question)[cases.small] * (answers == 0)
            weights *= 1 + LOST_HAPPENING * lost
        self.noted.append(Examples(list(cues), table[known], answers[known], weights[known]))
        return self.judge.chances(_Known(cues))
