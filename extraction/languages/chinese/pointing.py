"""The questions that the networks answer about a trigger, each a choice among tokens. Fitting asks the same ones."""

from typing import NamedTuple

import numpy as np

from extraction.languages.chinese.features import Reading, Role, distance
from extraction.languages.chinese.network import VERB_SHARES, Block, Network
from extraction.languages.chinese.tokens import pairs

# In tokens.
SUBJECT_REACH, OBJECT_REACH, PHRASE_LENGTH = 60, 30, 22
NOMINAL = (Role.SUBJECT, Role.OBJECT, Role.GOVERNED, Role.MODIFIER, Role.NOUN, Role.AMOUNT)
GRAMMATICAL = (Role.MARK, Role.PREPOSITION, Role.DE, Role.AND, Role.PARTICLE)
# Nouns that stand before a verb to say when or how.
CIRCUMSTANCES = (
    "同比",
    "环比",
    "主场",
    "客场",
    "其中",
    "同时",
    "目前",
    "日前",
    "近日",
    "此前",
    "当天",
    "当日",
    "赛后",
    "赛前",
    "场均",
    "期间",
)


class Choices(NamedTuple):
    """For each of a number of questions, the tokens that might answer it."""

    questions: int
    question: np.ndarray
    token: np.ndarray
    features: list[Block]

    def best(self, network: Network) -> tuple[np.ndarray, np.ndarray]:
        """Each question's likeliest token and its log-probability; token 0 where there is no choice."""
        token, certainty = np.zeros(self.questions, np.int64), np.zeros(self.questions)
        logits = network(self.features)[0]
        top = np.full(self.questions, -np.inf, logits.dtype)
        np.maximum.at(top, self.question, logits)
        behind = logits - top[self.question]
        winners = np.flatnonzero(behind == 0)
        answered = self.question[winners]
        token[answered] = self.token[winners]
        certainty[answered] = -np.log(np.bincount(self.question, np.exp(behind))[answered])
        return token, certainty


def possible_triggers(reading: Reading) -> np.ndarray:
    tokens = reading.tokens
    verb_like = (reading.verbal > 0.05) | (reading.words.verb_share > VERB_SHARES // 2 + 1)
    return verb_like & tokens.is_word & ~tokens.tagged("work", "date", "period", "number", "eng")


def _can_end(reading: Reading) -> np.ndarray:
    return reading.tokens.is_word & ~np.roll(reading.tokens.tagged("link"), -1)


def subjects(reading: Reading, trigger: np.ndarray, after: np.ndarray, before: np.ndarray) -> Choices:
    """Which token, between two, is the head of the subject?"""
    allowed = _can_end(reading) & (reading.chance(*NOMINAL) > 0.05) & (reading.chance(Role.MODIFIER) < 0.995)
    allowed &= ~reading.tokens.among(CIRCUMSTANCES) & ~reading.tokens.tagged("date", "period")
    question, head = pairs(np.maximum(after + 1, trigger - SUBJECT_REACH), before - 1, allowed)
    return Choices(len(trigger), question, head, reading.link(trigger[question], head))


def objects(reading: Reading, trigger: np.ndarray) -> Choices:
    """Which token is the head of the object? The trigger itself stands for there being none."""
    allowed = _can_end(reading) & (reading.chance(*GRAMMATICAL, Role.ADVERB) < 0.9)
    last = np.minimum(reading.tokens.clause.closing[trigger], trigger + OBJECT_REACH)
    question, head = pairs(trigger + 1, last, allowed)
    question, head = np.append(np.arange(len(trigger)), question), np.append(trigger, head)
    return Choices(len(trigger), question, head, reading.link(trigger[question], head))


def beginnings(reading: Reading, trigger: np.ndarray, head: np.ndarray, after: np.ndarray) -> Choices:
    """At which token, past a given one, does the phrase with this head begin?"""
    tokens = reading.tokens
    allowed = tokens.is_word & ~np.roll(tokens.tagged("link"), 1) & ~tokens.tagged("uj", "ul", "uz", "ug")
    after = np.maximum.reduce([after, tokens.clause.opening[head], head - PHRASE_LENGTH])
    question, first = pairs(after + 1, head, allowed)
    trigger, head = trigger[question], head[question]
    side = Block.of(
        [
            (head > trigger, 2),
            distance(np.abs(first - trigger) * (head > trigger)),
            distance((tokens.end[head] - tokens.start[first]) // 2),
        ]
    )
    return Choices(len(after), question, first, [*reading.link(head, first), side])
