"""Where an event took place, when its sentence says so with 在 or 于."""

import re

import numpy as np

from extraction.languages.chinese.features import Reading, Role
from extraction.languages.chinese.pointing import NOMINAL
from extraction.languages.chinese.tokens import following, previous
from extraction.languages.chinese.triples import Triples

SITE = re.compile(
    r".*(?:[省市县州镇乡村岛湾港馆堂宫园厦寺]|[新城地园景区山治政发]区|(?:体育|[球机广农])场|中心|剧院|医院|影院|酒店|饭店|大学|学校|[车铁]站|口岸|基地)"
)
NOT_SITES = ("上市", "股市", "楼市", "城市", "农村", "乡村", "地区", "中心", "基地", "市", "省")
NOT_NAMES = re.compile(".里|.*(?:赛季|城市|市场)")  # jieba tags them as places.
# 在王芳陪同下 names a person.
ESCORTS = ("陪同", "见证", "带领", "率领", "主持", "支持", "帮助", "领导", "邀请", "看来")
SHORT_NAMES = {"京": "北京", "沪": "上海", "津": "天津", "渝": "重庆", "穗": "广州", "港": "香港", "华": "中国"}
AT = re.compile("[将正拟]?[在于]")
AT_SHORT_NAME = re.compile(f"在[{''.join(SHORT_NAMES)}]")


def place_tokens(reading: Reading, triples: Triples) -> tuple[np.ndarray, np.ndarray]:
    """The first and last token of each triple's place; 0 where the sentence gives none."""
    tokens, trigger, here = reading.tokens, triples.trigger, reading.words.here
    named = tokens.tagged("ns") & ~tokens.matching(NOT_NAMES) | tokens.among(SHORT_NAMES)
    foreign = tokens.tagged("nr", "nrt", "nrfg", "nz")
    noun = (named | foreign | (reading.chance(*NOMINAL) > 0.5)) & tokens.is_word & (reading.role != Role.LOCALISER)
    noun[trigger] = False
    # The nouns after each 在, as far as they go: 在北京人民大会堂 is a place, 在美国总统 is not.
    last = following(~noun) - 1
    site = tokens.matching(SITE) & ~(
        tokens.among(NOT_SITES) & ~np.roll(named | foreign, 1) & (previous(named) < previous(~noun))
    )
    after = np.minimum(last + 1, len(tokens) - 1)
    name_before_verb = foreign[last] & np.isin(after, trigger)
    escort = tokens.among(ESCORTS)[after] & (np.roll(tokens.among("下"), -1) | tokens.among(["看来"]))[after]
    opens = tokens.matching(AT) & (last > here) & ~escort & (named[last] | site[last] | name_before_verb)
    whole = tokens.matching(AT_SHORT_NAME)
    first, last = np.where(whole, here, here + 1), np.where(whole, here, last)

    before = previous(opens | whole)
    at = before[trigger]
    at = np.where((triples.subject_first <= at) & (at <= triples.subject), before[triples.subject_first], at)
    # A place in an earlier clause holds if it is the same subject's, or if it sets the scene for the sentence.
    scene = at == tokens.clause.opening[at] + 1
    found = (at > tokens.sentence.opening[trigger]) & (
        (at > np.minimum(triples.subject, tokens.clause.opening[trigger])) | scene
    )
    at = np.where(opens[trigger + 1], trigger + 1, at * found)
    return first[at] * (at > 0), last[at] * (at > 0)


def place_name(text: str) -> str:
    return SHORT_NAMES.get(text.removeprefix("在"), text)
