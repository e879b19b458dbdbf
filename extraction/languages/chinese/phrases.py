"""Triples whose subjects and objects are phrases: one for each verb that may report an event."""

import re

import numpy as np
from scipy.special import log_expit

from extraction.languages.chinese import pointing
from extraction.languages.chinese.constructions import Frames, frames
from extraction.languages.chinese.extents import before_title, phrase_starts, with_conjuncts
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.tokens import Tokens, following
from extraction.languages.chinese.triples import Triples, best_of_each

# They link, quote or qualify, and report nothing that happened.
NOT_EVENTS = frozenset(
    "是 为 有 没有 在 就是 还是 也是 不是 而是 作为 属于 包括 位于 如 像 说 称 表示 认为 指出 强调 获悉 了解 据悉 显示 "  # noqa: SIM905
    "表明 说道 写道 问 觉得 知道 要 会 能 能够 可 可以 可能 应 应该 应当 需 需要 必须 想 希望 将 拟 欲 打算 预计 有望 "
    "被 把 让 使 使得 来 去 意味着 先是 共有 具有 题为 来自 犹如 相当于 现年 享年 绝非 并非 纯属".split()
)
ANNOUNCING = ("宣布", "官宣", "透露", "发现", "报道", "预测", "决定", "确定", "确认", "计划", "准备")
REPORTING = (*ANNOUNCING, "提出", "介绍", "明确", "规定", "要求", "建议", "回应")
# 会谈 in 举行会谈 says what happened, so with a partner the two are the trigger.
LIGHT_VERBS = ("举行", "进行", "展开", "实施", "予以", "给予", "表示")
COMPLEMENTS = ("为", "成", "到", "至", "给", "往", "于")
GOAL = re.compile(f".*[在向作{''.join(COMPLEMENTS)}]")
LEAST_TRIGGER_LOGIT, SURE_LOGIT = -2.0, 2.0
SURE_CHANCE = 0.7


def phrase_triples(reading: Reading, model: Model, is_trigger: np.ndarray, listed: np.ndarray) -> Triples:
    """`listed` tokens are triggers whatever they look like."""
    tokens = reading.tokens
    trigger, logit = _triggers(reading, model, is_trigger, listed)
    frame = frames(reading, trigger)
    subject, subject_after, subject_certainty = _subjects(reading, model, trigger, frame)
    object_, object_after, last, object_certainty = _objects(reading, model, trigger, frame, subject)
    subject_first, subject_extent = phrase_starts(reading, model, trigger, subject, subject_after)
    object_first, object_extent = phrase_starts(reading, model, trigger, object_, object_after)
    subject_first = with_conjuncts(reading, model, trigger, subject_first, subject_after)
    has_object = object_ != trigger
    inputs = {
        "trigger": log_expit(logit),
        "subject": subject_certainty,
        "object": object_certainty,
        "subject extent": subject_extent,
        "object extent": object_extent * has_object,
    }
    subject, object_ = before_title(tokens, subject_first, subject), before_title(tokens, object_first, object_)
    passive = (frame.passive > 0) & (frame.agent == 0)
    triples = Triples(subject_first, subject, trigger, last, object_first, object_, passive, inputs)
    return triples[(subject > 0) & _stands_alone(tokens, triples)]


def _stands_alone(tokens: Tokens, triples: Triples) -> np.ndarray:
    """Whether a triple is whole, and no worse telling of another."""
    trigger, chance = triples.trigger, np.exp(triples.inputs["trigger"])
    closing = tokens.clause.closing[trigger]
    # Without an object, words after the verb mean that a clause follows, which no triple can hold.
    complete = following(tokens.is_word & ~tokens.among("了过着的"))[trigger] >= closing
    complete &= ~tokens.among(REPORTING)[trigger] | tokens.sentence.marks[closing]
    sure = np.append(trigger[chance > SURE_CHANCE], len(tokens))
    next_sure = sure[np.searchsorted(sure, trigger, "right")]
    # In 审议通过条例 and 宣布影片将上映, the later verb says it all.
    serial = (triples.object_first == next_sure) & (triples.object > next_sure) & (next_sure == trigger + 1)
    clausal = tokens.among(ANNOUNCING)[trigger] & (next_sure < closing)
    # In 通过古城保护条例, 保护 is part of a likelier verb's object.
    likeliest = best_of_each(triples.object, chance, 1)
    phrase_first = np.zeros(len(tokens), np.int64)
    phrase_first[triples.object[likeliest]] = triples.object_first[likeliest]
    inside = (phrase_first[triples.object] < trigger) & (trigger < triples.object) & (chance < SURE_CHANCE)
    return np.where(triples.has_object, ~(serial | clausal | inside), complete)


def _triggers(reading: Reading, model: Model, is_trigger: np.ndarray, listed: np.ndarray) -> tuple[np.ndarray, ...]:
    tokens = reading.tokens
    possible = pointing.possible_triggers(reading) & ~tokens.among(NOT_EVENTS)
    candidates = np.flatnonzero(possible)
    logit = np.full(len(tokens), -np.inf)
    logit[candidates] = np.diff(model.networks["trigger"]([reading.view.at(candidates)]), axis=0)[0]
    # 到 in 迁到 is part of the verb before it, and speaks for it.
    complement = np.flatnonzero(tokens.among(COMPLEMENTS) & np.roll(possible & (reading.verbal > 0.5), 1))
    logit[complement - 1], logit[complement] = np.maximum(logit[complement - 1], logit[complement]), -np.inf
    # 把 and its object are always followed by the predicate.
    sure = listed.copy()
    sure[candidates] |= (frames(reading, candidates).disposed > 0) & (reading.verbal[candidates] > 0.8)
    logit[sure] = np.maximum(logit[sure], SURE_LOGIT)
    trigger = np.flatnonzero(is_trigger & (logit > LEAST_TRIGGER_LOGIT) | listed)
    return trigger, logit[trigger]


def _is_light(tokens: Tokens, trigger: np.ndarray) -> np.ndarray:
    return tokens.among(LIGHT_VERBS)[trigger] & (tokens.length[trigger + 1] == 2)


def _subjects(reading: Reading, model: Model, trigger: np.ndarray, frame: Frames) -> tuple[np.ndarray, ...]:
    has_agent = frame.agent > 0
    after = np.where(has_agent, frame.agent_mark, reading.tokens.sentence.opening[trigger])
    # What follows 把, 对 or 同 is never the subject, while 甲与乙 may be one.
    governs = (
        ~reading.tokens.among("与和")[frame.partner_mark]
        | _is_light(reading.tokens, trigger) & reading.tokens.tagged("nr", "nrfg", "nrt")[frame.partner_mark - 1]
    )
    governs &= frame.partner > 0
    before = np.select(
        [has_agent, frame.disposed > 0, governs], [frame.agent + 1, frame.disposal, frame.partner_mark], trigger
    )
    head, certainty = pointing.subjects(reading, trigger, after, before).best(model.networks["subject"])
    return head, after, certainty


def _objects(
    reading: Reading, model: Model, trigger: np.ndarray, frame: Frames, subject: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Each object's head, the token after which it may begin, the trigger's last token, and the certainty."""
    tokens = reading.tokens
    head, certainty = pointing.objects(reading, trigger).best(model.networks["object"])
    last = trigger + (tokens.among(COMPLEMENTS)[trigger + 1] & (head > trigger + 1))
    after = last.copy()

    def move(rows: np.ndarray, new_head: np.ndarray, new_after: np.ndarray) -> None:
        rows = rows & (new_head > 0)
        head[rows], after[rows] = new_head[rows], new_after[rows]

    # 研发并量产芯片: the first verb shares the object of the second.
    second = np.minimum(np.searchsorted(trigger, trigger + 2), len(trigger) - 1)
    joined = (trigger[second] == trigger + 2) & tokens.among(("并", "和", "及", "、", "或"))[trigger + 1]
    move(joined & (head == trigger) & (head > trigger)[second], head[second], after[second])

    light = _is_light(tokens, trigger) & (head == trigger + 1)
    light &= (frame.partner > 0) & (subject < frame.partner_mark)
    last = np.where(light, head, last)
    # 把总部迁到上海 reads best with its goal as the object, 把公路列入计划 with what is disposed of.
    disposed = (frame.disposed > 0) & ((head == trigger) | ~tokens.matching(GOAL)[last])
    move(disposed, frame.disposed, frame.disposal)
    move((light | (head == trigger)) & (subject < frame.partner_mark), frame.partner, frame.partner_mark)

    undergone = np.flatnonzero((head == trigger) & (frame.agent > 0))
    opening = tokens.sentence.opening[trigger]
    patient = np.zeros_like(head)
    patient[undergone], certainty[undergone] = pointing.subjects(
        reading, trigger[undergone], opening[undergone], frame.agent_mark[undergone]
    ).best(model.networks["subject"])
    move(head == trigger, patient, opening)
    return head, after, last, certainty
