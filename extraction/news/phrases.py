"""Triples whose subjects and objects are phrases: one for each verb that may report an event."""

import numpy as np
from scipy.special import log_expit

from extraction.news import pointing
from extraction.news.constructions import Frames, frames
from extraction.news.features import Reading, Role
from extraction.news.network import Model
from extraction.news.tokens import following, previous
from extraction.news.triples import Triples

# They link, quote or qualify, and report nothing that happened.
NOT_EVENTS = frozenset(
    "是 为 有 没有 在 就是 还是 也是 不是 而是 作为 属于 包括 位于 如 像 说 称 表示 认为 指出 强调 获悉 了解 据悉 显示 "  # noqa: SIM905
    "表明 说道 写道 问 觉得 知道 要 会 能 能够 可 可以 可能 应 应该 应当 需 需要 必须 想 希望 将 拟 欲 打算 预计 有望 "
    "被 把 让 使 来 去 意味着".split()
)
# 会谈 in 举行会谈 says what happened, so with a partner the two are the trigger.
LIGHT_VERBS = ("举行", "进行", "展开", "予以", "给予", "表示")
COMPLEMENTS = ("为", "成", "到", "至", "给", "往", "于")
LEAST_TRIGGER_LOGIT = -2.5


def phrase_triples(reading: Reading, model: Model, is_trigger: np.ndarray, listed: np.ndarray) -> Triples:
    """`listed` tokens are triggers whatever they look like."""
    tokens = reading.tokens
    trigger = np.flatnonzero(is_trigger & pointing.possible_triggers(reading) & ~tokens.among(NOT_EVENTS) | listed)
    logits = model.networks["trigger"]([reading.view.at(trigger)])
    logit = logits[:, 1] - logits[:, 0]
    logit = np.where(listed[trigger], np.maximum(logit, 2), logit)
    trigger, logit = trigger[logit > LEAST_TRIGGER_LOGIT], logit[logit > LEAST_TRIGGER_LOGIT]

    frame = frames(reading, trigger)
    subject, subject_after, subject_certainty = _subjects(reading, model, trigger, frame)
    object_, object_after, last, object_certainty = _objects(reading, model, trigger, frame)
    subject_first, subject_extent = _beginnings(reading, model, trigger, subject, subject_after)
    object_first, object_extent = _beginnings(reading, model, trigger, object_, object_after)
    has_object = object_ != trigger
    inputs = {
        "trigger": log_expit(logit),
        "subject": subject_certainty,
        "object": object_certainty,
        "subject extent": subject_extent,
        "object extent": object_extent * has_object,
    }
    passive = (frame.passive > 0) & (frame.agent == 0)
    triples = Triples(subject_first, subject, trigger, last, object_first, object_, passive, inputs)
    # Without an object, words after the verb mean that a clause follows, which no triple can hold.
    complete = following(tokens.is_word & ~tokens.among("了过着的"))[trigger] >= tokens.clause.closing[trigger]
    return triples[(subject > 0) & (has_object | complete)]


def _subjects(reading: Reading, model: Model, trigger: np.ndarray, frame: Frames) -> tuple[np.ndarray, ...]:
    has_agent = frame.agent > 0
    after = np.where(has_agent, frame.agent_mark, reading.tokens.sentence.opening[trigger])
    before = np.where(has_agent, frame.agent + 1, np.where(frame.disposed > 0, frame.disposal, trigger))
    head, certainty = pointing.subjects(reading, trigger, after, before).best(model.networks["subject"])
    return head, after, certainty


def _objects(reading: Reading, model: Model, trigger: np.ndarray, frame: Frames) -> tuple[np.ndarray, ...]:
    """Each object's head, the token after which it may begin, the trigger's last token, and the certainty."""
    tokens = reading.tokens
    head, certainty = pointing.objects(reading, trigger).best(model.networks["object"])
    last = trigger + (tokens.among(COMPLEMENTS)[trigger + 1] & (head > trigger + 1) & (tokens.length[trigger] > 1))
    after = last.copy()

    def move(rows: np.ndarray, new_head: np.ndarray, new_after: np.ndarray) -> None:
        rows = rows & (new_head > 0)
        head[rows], after[rows] = new_head[rows], new_after[rows]

    # 研发并量产芯片: the first verb shares the object of the second.
    second = np.minimum(np.searchsorted(trigger, trigger + 2), len(trigger) - 1)
    joined = (trigger[second] == trigger + 2) & tokens.among(("并", "和", "及", "、", "或"))[trigger + 1]
    move(joined & (head == trigger) & (head > trigger)[second], head[second], after[second])

    light = tokens.among(LIGHT_VERBS)[trigger] & (head == trigger + 1) & (tokens.length[head] == 2)
    light &= frame.partner > 0
    last = np.where(light, head, last)
    move(head == trigger, frame.disposed, frame.disposal)
    move(light | (head == trigger), frame.partner, frame.partner_mark)

    undergone = np.flatnonzero((head == trigger) & (frame.agent > 0))
    opening = tokens.sentence.opening[trigger]
    patient = np.zeros_like(head)
    patient[undergone], certainty[undergone] = pointing.subjects(
        reading, trigger[undergone], opening[undergone], frame.agent_mark[undergone]
    ).best(model.networks["subject"])
    move(head == trigger, patient, opening)
    return head, after, last, certainty


def _beginnings(
    reading: Reading, model: Model, trigger: np.ndarray, head: np.ndarray, after: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    # A phrase never takes in its own trigger, nor a preposition that governs it.
    governor = previous(reading.tokens.among(("把", "被")) & (reading.role == Role.PREPOSITION))[head]
    after = np.maximum(after, governor * (reading.sums["de"][head] == reading.sums["de"][governor]))
    first, certainty = pointing.beginnings(reading, trigger, head, after).best(model.networks["beginning"])
    return np.where(first > 0, first, head), certainty
