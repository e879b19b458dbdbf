"""Labelled articles as lessons for each network, asked in just the way that a run asks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from types import ModuleType
from typing import NamedTuple

import numpy as np

from benchmarks.news.labels import Article, Label, Span
from benchmarks.news.training import Lessons
from extraction.languages.chinese import pointing
from extraction.languages.chinese.features import VERBS, Reading, Role
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triples import Triples

# How far each source is trusted about a triple that it gives, and about a verb that it gives none for.
# The iFLYTEK sentences leave many events out.
TRUST = {"parser": (1.0, 1.0), "open": (0.6, 0.15), "four": (1.0, 1.0), "own": (1.0, 0.5)}
# For the ranker: a triple that iFLYTEK does not list, and one that is right but that `four` calls minor.
OPEN_SILENCE, MINOR_WEIGHT = 0.7, 0.2


class Answer(NamedTuple):
    """A label in tokens. A phrase is its first and last token, and how good an answer it is."""

    trigger: int
    subjects: list[tuple[int, int, float]]
    objects: list[tuple[int, int, float]]
    label: Label


class Course:
    """Labelled articles, and the same as tokens."""

    def __init__(self, articles: Sequence[Article], tokens: Tokens) -> None:
        self.articles, self.tokens = articles, tokens
        self.bounds = np.searchsorted(tokens.document, np.arange(len(articles) + 1)).tolist()
        self.starts, self.ends, self.is_word = tokens.start.tolist(), tokens.end.tolist(), tokens.is_word.tolist()
        self.fold = np.array([article.fold for article in articles])[tokens.document]
        self.trust, self.trust_in_silence = np.array([TRUST[a.source] for a in articles])[tokens.document].T
        self.labelled = np.zeros(len(tokens), bool)
        self.answers: list[Answer] = []
        for number, article in enumerate(articles):
            for sentence in article.labelled:
                first, last = self.covering(number, sentence)
                self.labelled[first : last + 1] = True
            self.answers += [answer for label in article.labels for answer in self._answers(number, label)]

    def covering(self, document: int, span: Span) -> tuple[int, int]:
        low, high = self.bounds[document : document + 2]
        first, last = bisect_right(self.ends, span[0], low, high), bisect_left(self.starts, span[1], low, high) - 1
        while first < last and not self.is_word[first]:
            first += 1
        while first < last and not self.is_word[last]:
            last -= 1
        return first, last

    def _phrases(self, document: int, spans: list[Span]) -> list[tuple[int, int, float]]:
        # A bare head such as 团队 is accepted but reads badly, so it earns little where there is a fuller phrase.
        longest = max((end - start for start, end in spans), default=0)
        lengths = [end - start for start, end in spans]
        credits = [1.0 if length == longest else 0.5 if length > 2 else 0.05 for length in lengths]
        return [(*self.covering(document, span), credit) for span, credit in zip(spans, credits, strict=True)]

    def _answers(self, document: int, label: Label) -> list[Answer]:
        subjects, objects = self._phrases(document, label.subjects), self._phrases(document, label.objects)
        answers = []
        for span in label.triggers:
            first, last = self.covering(document, span)
            trigger = max(range(first, last + 1), key=lambda t: (self.ends[t] - self.starts[t], t), default=0)
            if trigger and self.ends[trigger] - self.starts[trigger] <= span[1] - span[0] + 2:
                answers.append(Answer(trigger, subjects, objects, label))
        return answers

    def role_lessons(self, reading: Reading) -> Lessons:
        """Labels rule some roles out. Other tokens are taught what is believed already, so that it is kept."""
        possible = np.ones((len(self.tokens), len(Role)), bool)
        for _, subjects, objects, _ in self.answers:
            for first, last, _ in [phrase for phrase in subjects[:1] + objects[:1] if phrase[1] - phrase[0] < 8]:
                possible[first : last + 1, Role.PREDICATE] = False
        for trigger, subjects, objects, label in self.answers:
            head = max((last for _, last, _ in subjects if last < trigger), default=0)
            known = {head: [Role.SUBJECT]} if head > self.tokens.clause.opening[trigger] else {}
            known |= {last: [Role.OBJECT] for _, last, _ in objects[:1] if last > trigger}
            known[trigger] = [Role.PREDICATE] if label.core else list(VERBS)
            for token, roles in known.items():
                possible[token] = np.isin(np.arange(len(Role)), roles)
        likeliest = (reading.chances.T * possible).argmax(axis=1)
        weight = np.where(possible.all(axis=1), 0.3, self.trust)
        return Lessons.of_classes([reading.words.surroundings()], np.eye(len(Role))[likeliest], weight, self.fold)

    def trigger_lessons(self, reading: Reading) -> Lessons:
        token = np.flatnonzero(pointing.possible_triggers(reading) & self.labelled)
        right = np.isin(token, [answer.trigger for answer in self.answers])
        weight = np.where(right, 1, self.trust_in_silence[token])
        return Lessons.of_classes([reading.view.at(token)], np.column_stack([~right, right]), weight, self.fold[token])

    def _lessons(self, choices: pointing.Choices, trigger: np.ndarray, right: list[dict[int, float]]) -> Lessons:
        asked = zip(choices.question.tolist(), choices.token.tolist(), strict=True)
        credit = np.array([right[question].get(token, 0.0) for question, token in asked])[:, None]
        return Lessons.of(choices.features, choices.question, credit, self.trust[trigger], self.fold[trigger])

    def subject_lessons(self, reading: Reading) -> Lessons:
        trigger = np.array([answer.trigger for answer in self.answers])
        choices = pointing.subjects(reading, trigger, self.tokens.sentence.opening[trigger], trigger)
        return self._lessons(choices, trigger, [{last: 1.0 for _, last, _ in a.subjects} for a in self.answers])

    def object_lessons(self, reading: Reading) -> Lessons:
        trigger = np.array([answer.trigger for answer in self.answers])
        right = [{last: 1.0 for _, last, _ in a.objects if last > a.trigger} or {a.trigger: 1.0} for a in self.answers]
        return self._lessons(pointing.objects(reading, trigger), trigger, right)

    def beginning_lessons(self, reading: Reading) -> Lessons:
        questions: dict[tuple[int, int], dict[int, float]] = {}
        for answer in self.answers:
            subjects = [phrase for phrase in answer.subjects if phrase[1] < answer.trigger]
            for first, last, credit in subjects + [phrase for phrase in answer.objects if phrase[1] > answer.trigger]:
                questions.setdefault((answer.trigger, last), {})[first] = credit
        trigger, head = np.array([question for question, right in questions.items() if max(right.values()) > 0.1]).T
        choices = pointing.beginnings(reading, trigger, head, trigger * (head > trigger))
        return self._lessons(choices, trigger, [right for right in questions.values() if max(right.values()) > 0.1])

    def verdicts(self, triples: Triples, scorer: ModuleType) -> tuple[np.ndarray, np.ndarray]:
        """Whether each triple is a labelled event, and how much that is worth as a lesson."""
        right, weight = np.zeros(len(triples), bool), self.trust_in_silence[triples.trigger].copy()
        slots = (
            (triples.subject_first, triples.subject),
            (triples.trigger, triples.trigger_last),
            (triples.object_first, triples.object),
        )
        by_trigger: dict[int, list[Label]] = {}
        for answer in self.answers:
            by_trigger.setdefault(answer.trigger, []).append(answer.label)
        for row, trigger in enumerate(triples.trigger.tolist()):
            article = self.articles[self.tokens.document[trigger]]
            said = [article.text[self.starts[first[row]] : self.ends[last[row]]] for first, last in slots]
            event = {
                "subject": said[0],
                "trigger": said[1],
                "object": said[2] if triples.object[row] != trigger else "",
            }
            labels = by_trigger.get(trigger, [])
            hits = [label for label in labels if scorer.same_triple(event, _phrased(label, article.text))]
            right[row] = bool(hits)
            if article.source == "open":
                weight[row] = 1 if labels else OPEN_SILENCE
            if hits and not any(label.core for label in hits):
                weight[row] = MINOR_WEIGHT
        return right, weight


def _phrased(label: Label, text: str) -> dict[str, list[str]]:
    return {
        slot: [text[start:end] for start, end in getattr(label, slot)] for slot in ("subjects", "triggers", "objects")
    }
