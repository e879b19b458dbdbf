"""Whether a sentence says that an event happened, did not, is to come, or is only supposed."""

import re
from typing import NamedTuple

import numpy as np

from extraction.languages.chinese.constructions import frames
from extraction.languages.chinese.features import Reading, Role
from extraction.languages.chinese.tokens import Tokens, following, previous
from extraction.languages.chinese.triples import Triples

NEGATION = re.compile(
    r"[并尚从暂仍还均都也绝决毫永而却但]?(?:不|未|没有?)[能曾予再会得准许肯愿想可必用宜应该够以对向与被在获]{0,2}"
    r"|无法|无意|无需|无须|无力|无人|无一|难以|并非|不是"
    r"|拒绝|拒不|婉拒|取消|放弃|暂停|停止|终止|中止|暂缓|禁止|严禁|险些|差点儿?"
)
NEGATED_VERB = re.compile(r"(?:未|没(?!收)|不(?!敌)).+")
DENIALS = ("否认", "辟谣", "谎称", "误传", "造谣")
FALSEHOODS = ("不实", "失实", "不属实", "子虚乌有", "未果", "未遂", "被否", "告吹")
# A negation reaches no further than one of these.
TURNS = (
    "而是",
    "而",
    "但",
    "却",
    "就",
    "便",
    "即",
    "地",
    "后",
    "之后",
    "仍",
    "依然",
    "导致",
    "致使",
    "被迫",
    "已",
    "已经",
)

FUTURE = re.compile(
    r"[还也都均或又并预必即]?将[于在会要对向与为同]?|拟[于在对向以]?|愿[同与和]|欲|就要|明年|下周|下月|届时|有望|定于|择机"
)
INTENTIONS = frozenset(
    "计划 准备 打算 预计 预定 考虑 有意 力争 争取 试图 企图 寻求 承诺 愿 愿意 想 想要 要 应 应该 应当 须 必须 "  # noqa: SIM905
    "需 需要 会 可能 希望 期待 呼吁 建议 敦促 要求 提议 "
    "督促 提醒 鼓励 号召 正告 提名".split()
)
DONE = ("已", "已经", "曾", "曾经", "此前", "日前")
CONDITIONS = ("如果", "若", "倘若", "假如", "假设", "要是", "一旦", "只要", "除非", "即使", "若是", "万一")
QUESTIONS = ("是否", "能否", "会否", "可否", "如何", "会不会", "有没有", "无论", "不管", "仿佛")


class Modality(NamedTuple):
    negated: np.ndarray
    planned: np.ndarray
    supposed: np.ndarray  # In a condition or a question, where nothing is claimed.


def modality(reading: Reading, triples: Triples) -> Modality:
    return Modality(_negated(reading, triples), _planned(reading, triples), _supposed(reading.tokens, triples))


def _reaches(reading: Reading, triples: Triples, marks: np.ndarray) -> np.ndarray:
    """Whether a mark earlier in the clause bears on the trigger, and not on a noun: 在没有观众的球场举行."""
    tokens, trigger = reading.tokens, triples.trigger
    mark, opening = previous(marks)[trigger], tokens.clause.opening[trigger]
    closed = following(tokens.tagged("uj") | (reading.role == Role.LOCALISER))[mark] < trigger
    governed = previous(reading.role == Role.PREPOSITION)[mark] > np.maximum(opening, triples.subject)
    in_subject = (triples.subject_first <= mark) & (mark <= triples.subject)
    return (
        (mark > opening)
        & ~(closed & (governed | (mark < triples.subject)))
        & ~(in_subject & ~tokens.among(["没有"])[mark])
    )


def _negated(reading: Reading, triples: Triples) -> np.ndarray:
    tokens, trigger = reading.tokens, triples.trigger
    # Two negations cancel, as in 不能不.
    negation = tokens.matching(NEGATION)
    negation &= ~(np.roll(negation & tokens.among(("不能", "不得", "不会", "没有")), 1) & tokens.among("不"))
    negation &= ~(tokens.among(("不能", "不得", "不会", "没有")) & np.roll(tokens.among("不"), -1))
    turned = previous(tokens.among(TURNS))[trigger] > previous(negation)[trigger]
    denial = previous(tokens.among(DENIALS))[trigger]
    denied = denial > np.maximum(tokens.sentence.opening[trigger], tokens.clause.opening[trigger] - 2)
    false = tokens.among(FALSEHOODS) | tokens.among(("实", "属实")) & np.roll(tokens.among("不"), 1)
    false |= tokens.among(("谣言", "假消息")) & np.roll(tokens.among(("是", "系", "为", "属", "纯属")), 1)
    falsehood = following(false)[trigger]
    next_clause_closes = tokens.clause.closing[np.minimum(tokens.clause.closing[trigger] + 1, len(tokens) - 1)]
    refuted = falsehood < np.minimum(next_clause_closes, tokens.sentence.closing[trigger])
    return _reaches(reading, triples, negation) & ~turned | denied | refuted | tokens.matching(NEGATED_VERB)[trigger]


def _planned(reading: Reading, triples: Triples) -> np.ndarray:
    tokens, trigger = reading.tokens, triples.trigger
    future = tokens.matching(FUTURE)
    frame = frames(reading, trigger)
    future[frame.disposal[frame.disposed > 0]] = False
    marks = future | tokens.among(INTENTIONS) & (reading.verbal > 0.4)
    mark = previous(marks)[trigger]
    # 他将出席开幕式，并发表演讲: the plan goes on for as long as the subject does.
    carried = (mark > triples.subject) & (mark < tokens.clause.opening[trigger])
    carried &= (future | tokens.among(("计划", "要", "愿", "应", "应当")))[mark]
    carried &= reading.role[following(reading.verbal > 0.5)[mark]] != Role.RELATIVE
    done = tokens.tagged("ul", "ug")[trigger + 1] | (previous(tokens.among(DONE))[trigger] > mark)
    own = tokens.among(("计划", "准备", "考虑", "寻求", "力争"))[trigger]
    return (_reaches(reading, triples, marks) | carried) & ~done | own


def _supposed(tokens: Tokens, triples: Triples) -> np.ndarray:
    trigger = triples.trigger
    condition = previous(tokens.among(CONDITIONS))[trigger] > tokens.sentence.opening[trigger]
    asked = previous(tokens.among(QUESTIONS))[trigger] > tokens.clause.opening[trigger]
    return condition | asked | tokens.matching(re.compile(".*[?？].*"))[tokens.clause.closing[trigger]]
