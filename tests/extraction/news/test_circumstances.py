from datetime import date

import pytest

from corpora.lexicon import Term
from extraction.languages.chinese.dates import resolve
from extraction.pipeline.findings import Slot
from tests.extraction.news.running import event, run, triples

WEDNESDAY = "2024-01-03T09:00:00"
NEGATIONS = "没有 没 未 并未 尚未 从未 不会 不再 未能 没能 无法 拒绝 放弃 不打算 并没有 否认"


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"海川集团{word}收购远山公司。"
            for word in [
                "没有",
                "没",
                "未",
                "并未",
                "尚未",
                "从未",
                "不会",
                "不再",
                "未能",
                "没能",
                "无法",
                "拒绝",
                "放弃",
                "不打算",
                "并没有",
                "否认",
            ]
        ),
        "海川集团没有以很高的价格收购远山公司。",
        "海川集团否认曾经收购远山公司。",
        "没有一家企业收购远山公司。",
        "远山公司没有被海川集团收购。",
        "海川集团收购远山公司的消息不实。",
        "网传海川集团收购远山公司，纯属谣言。",
    ],
)
def test_an_event_that_did_not_happen_is_never_reported_as_having_happened(text):
    findings, _ = run([text], threshold=0.0)
    assert [finding for finding in findings if "收购" in finding.trigger and not finding.negated] == []


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_negated_event_is_kept_and_marked(preset):
    [found], _ = run(["王芳没有访问法国。"], preset)
    assert (found.trigger, found.negated) == ("访问", True)


@pytest.mark.parametrize(
    "text",
    [
        "海川集团不得不收购远山公司。",
        "海川集团不仅收购了远山公司。",
        "海川集团不顾反对收购了远山公司。",
        "海川集团在没有贷款的情况下收购了远山公司。",
        "从不亏损的海川集团收购了远山公司。",
        "海川集团没有建厂，而是收购了远山公司。",
        "海川集团按计划收购了远山公司。",
    ],
)
def test_a_negation_or_plan_that_bears_on_something_else_is_not_the_events(text):
    found = event(text, "收购")
    assert (found.negated, found.planned) == (False, False)


@pytest.mark.parametrize("words", ["将", "即将", "拟", "计划", "准备", "有望", "打算", "将于下月", "明天", "宣布将"])
def test_a_planned_event_is_marked(words):
    found = event(f"海川集团{words}收购远山公司。", "收购")
    assert (found.entity, found.planned) == ("海川集团", True)


def test_a_plan_goes_on_for_as_long_as_its_subject():
    assert event("王芳将出席开幕式，并发表演讲。", "发表").planned
    assert not event("王芳将出席开幕式，李明发表了声明。", "发表").planned


def test_将_before_an_object_is_no_plan():
    assert not event("警方将三名嫌疑人抓获。", "抓获").planned


@pytest.mark.parametrize(
    "text", ["如果海川集团收购远山公司，股价就会上涨。", "海川集团收购远山公司了吗？", "海川集团是否收购远山公司。"]
)
def test_a_condition_or_a_question_is_no_event(text):
    assert triples(text, threshold=0.0) == set()


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2015年9月22日，王芳访问法国。", date(2015, 9, 22)),
        ("二〇一五年九月二十二日，王芳访问法国。", date(2015, 9, 22)),
        ("王芳昨天访问法国。", date(2024, 1, 2)),
        ("王芳2日访问法国。", date(2024, 1, 2)),
        ("王芳30日访问法国。", date(2023, 12, 30)),
        ("王芳将于30日访问法国。", date(2024, 1, 30)),
        ("王芳１２月３０日访问法国。", date(2023, 12, 30)),
        ("王芳将于12月1日访问法国。", date(2024, 12, 1)),
        ("去年5月4日，王芳访问法国。", date(2023, 5, 4)),
        ("王芳周一访问法国。", date(2024, 1, 1)),
        ("王芳将于周一访问法国。", date(2024, 1, 8)),
        ("王芳上周五访问法国。", date(2023, 12, 29)),
        ("12月20日至22日，王芳访问法国。", date(2023, 12, 20)),
        ("1999年5月1日，王芳抵达欧洲，4日访问法国。", date(1999, 5, 4)),
        ("王芳1999年当选市长。同年5月4日，她访问法国。", date(1999, 5, 4)),
        ("王芳2日宣布将访问法国。", None),
        ("记者2日获悉，王芳访问了法国。", None),
        ("王芳2月30日访问法国。", None),
        ("王芳乘坐3号线访问法国。", None),
        ("王芳近日访问法国。", None),
    ],
)
def test_a_date_is_resolved_against_the_articles_own(text, day):
    assert event(text, "访问", WEDNESDAY).date == day


def test_an_undated_article_gives_only_full_dates():
    assert event("王芳昨天访问法国。", "访问").date is None
    assert event("2015年9月22日，王芳访问法国。", "访问").date == date(2015, 9, 22)


def test_an_event_dated_after_its_article_is_planned():
    assert event("王芳1月20日访问法国。", "访问", WEDNESDAY).planned


@pytest.mark.parametrize("text", ["0000年1月1日", "13月1日", "0日", "十十日", "明天", "下月1日"])
def test_an_impossible_date_is_no_date(text):
    assert resolve(text, date.max) is None


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("王芳在杭州会见德国客人。", "杭州"),
        ("王芳在北京人民大会堂会见德国客人。", "北京人民大会堂"),
        ("王芳在京会见德国客人。", "北京"),
        ("在上海，王芳会见德国客人。", "上海"),
        ("王芳在美国总统的陪同下会见德国客人。", ""),
        ("王芳在休息时会见德国客人。", ""),
        ("李明在上海发表演讲，王芳会见德国客人。", ""),
    ],
)
def test_a_place_is_given_when_the_sentence_says_where(text, place):
    assert event(text, "会见").location == place


def test_a_place_in_the_dictionary_is_a_place():
    assert (
        event("王芳在云上人家会见德国客人。", "会见", terms=[Term("names", "云上人家", "place")]).location == "云上人家"
    )


def test_what_a_person_said_is_no_place_is_none():
    terms = [Term("names", "云山市", "other", edited=True)]
    assert event("王芳在云山市会见德国客人。", "会见", terms=terms).location == ""


def test_spans_are_code_points_of_the_article_with_the_sentence_first():
    title, body = "😀快讯", "😀 天气很好。  王芳昨天在杭州会见德国客人。再见。"
    [found], _ = run([{"title": title, "text": body, "time": WEDNESDAY}])
    spans, text = found.evidence[0].spans, f"{title}\n{body}"
    assert [(Slot(spans[n]), text[spans[n + 1] : spans[n + 2]]) for n in range(0, len(spans), 3)] == [
        (Slot.SENTENCE, "王芳昨天在杭州会见德国客人。"),
        (Slot.SUBJECT, "王芳"),
        (Slot.TRIGGER, "会见"),
        (Slot.OBJECT, "德国客人"),
        (Slot.DATE, "昨天"),
        (Slot.LOCATION, "杭州"),
    ]
