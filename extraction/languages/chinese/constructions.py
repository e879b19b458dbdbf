"""Sentences whose subject or object is not where it usually is: 被 and 由, 把 and 将, 与, 同 and 对."""

import re
from typing import NamedTuple

import numpy as np

from extraction.languages.chinese.features import Reading, Role
from extraction.languages.chinese.pointing import NOMINAL
from extraction.languages.chinese.tokens import following, previous

PASSIVE = ("被", "遭", "遭到", "惨遭")
DISPOSAL = ("把", "将")
PARTNER = ("与", "同", "和", "跟", "对", "向")
CHANGE = re.compile(".*[到至]|[变改转升降调][为成]|转向")
# Nouns that say how something was done, where they could be taken for who did it: 被刑事拘留.
MANNER = (
    "刑事",
    "行政",
    "依法",
    "立案",
    "当场",
    "公开",
    "正式",
    "一致",
    "集体",
    "全票",
    "实名",
    "强制",
    "紧急",
    "重点",
)


class Frames(NamedTuple):
    """For each trigger, the token that opens each construction and the head of the phrase after it; 0 for none."""

    passive: np.ndarray
    agent_mark: np.ndarray
    agent: np.ndarray
    disposal: np.ndarray
    disposed: np.ndarray
    partner_mark: np.ndarray
    partner: np.ndarray


def frames(reading: Reading, trigger: np.ndarray) -> Frames:
    tokens = reading.tokens
    noun = (reading.chance(*NOMINAL) > 0.4) & tokens.is_word & ~tokens.among(MANNER) & ~tokens.tagged("date", "t")
    # A mark belongs to the first verb after it, unless that verb only describes a noun: 把新建的工厂卖掉.
    described = following(tokens.tagged("uj"))[previous(reading.verbal > 0.6)[trigger]] < trigger
    verb = np.where(described, 0, previous(reading.verbal > 0.6)[trigger])
    opening = np.maximum(tokens.clause.opening[trigger], verb)
    boundary = following((reading.role == Role.PREPOSITION) | tokens.among(DISPOSAL + PASSIVE))
    last_noun = previous(noun)

    def frame(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        mark = previous(marks)[trigger]
        mark = mark * (mark > opening)
        head = last_noun[np.minimum(boundary[mark], trigger)]
        return mark, head * ((mark > 0) & (head > mark))

    # 由 is also "from", as in 由3年缩短至2年.
    goal = following(tokens.matching(CHANGE))
    by = tokens.among("由") & (goal >= tokens.clause.closing)
    # 将 is also "will", and 和 also "and".
    preposition = reading.chance(Role.PREPOSITION) > 0.5
    return Frames(
        frame(tokens.among(PASSIVE))[0],
        *frame(tokens.among(PASSIVE) | by),
        *frame(tokens.among(["把"]) | (tokens.among(DISPOSAL) & preposition)),
        *frame(tokens.among(PARTNER) & (preposition | tokens.among("与同对向"))),
    )
