from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.lexicon import Term
from eventsite.errors import Refusal
from extraction.languages.chinese.posts.stages import PIPELINE
from extraction.languages.posts import Trait, Use
from tests.extraction.english import reading

prepare = partial(reading.prepare, pipeline=PIPELINE)  # Posts are of Wednesday 8 May 2024.


def read(text, terms=()):
    return prepare([text], terms).tweets[0]


def test_a_post_gives_its_names_places_days_and_words_where_they_stand():
    post = read("😱昨天，市长王建国前往泸定县慰问伤员")
    assert (post.entities, post.locations, post.dates) == (["王建国"], ["泸定县"], ["2024-05-07"])
    assert post.marked == ["王建国", "泸定县", "市长", "慰问", "伤员", "昨天"]


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("前天", "2024-05-06"),
        ("明晚", "2024-05-09"),
        ("上周五", "2024-05-03"),
        ("将于周五", "2024-05-10"),
        ("三天前", "2024-05-05"),
        ("５月３日", "2024-05-03"),
        ("目前天气转晴，", "2024-05-08"),
        ("2月30日", "2024-05-08"),
    ],
)
def test_a_day_is_resolved_against_the_posts_own(words, day):
    assert read(f"大桥{words}通车").dates == [day]


def test_a_county_lies_in_its_prefecture_and_province_though_no_post_names_them():
    places = prepare(["泸定县发生山体滑坡"]).vocabulary.places
    assert places.parents.tolist() == [1, 2, 3, -1]
    assert places.ids[2:] == ["CN.32", "CN"]


def test_a_word_that_is_also_a_town_is_a_place_only_where_it_is_used_as_one():
    assert read("两家公司在合作中开发电池").locations == []
    assert read("甘肃合作市迎来降雪").locations == ["甘肃", "合作市"]


def test_emoticons_handles_links_and_credits_are_no_words():
    post = read("#大桥通车# 市民欢呼[鼓掌][允悲] @交通爱好者 http://t.cn/A6abc 网页链接 （记者 李晓明）")
    assert (post.entities, post.keywords) == ([], ["大桥", "通车", "市民", "欢呼"])
    assert [word for word, use in post.uses.items() if use & Use.HASHTAG] == ["大桥", "通车"]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("#早安#【跨江大桥今天正式通车】大桥全长三公里，历时五年建成。", "跨江大桥今天正式通车"),
        ("【快讯】天哪！跨江大桥今天正式通车。全长三公里。", "跨江大桥今天正式通车。"),
        ("#大桥通车# 跨江大桥今天正式通车 http://t.cn/A6abc", "跨江大桥今天正式通车"),
        ("太好了//@甲:终于//@乙：跨江大桥今天正式通车", "跨江大桥今天正式通车"),
        ("#大桥通车#[赞]", "#大桥通车#"),
    ],
)
def test_a_posts_statement_is_its_title_or_first_full_sentence(text, statement):
    assert read(text).statement == statement


def test_a_repost_is_a_copy_unless_it_has_something_to_say():
    news = "跨江大桥今天正式通车"
    texts = [
        news,
        f"转发微博//@甲:{news}",
        f"赞//@乙://@甲:{news}[赞]",
        f"以后我上班再也不用坐轮渡了//@甲:{news}",
        "回复@甲:是的",
    ]
    original, plain, chain, comment, reply = prepare(texts).tweets
    assert original.group == plain.group == chain.group != comment.group
    traits = [post.traits for post in (original, chain, comment, reply)]
    assert traits == [0, Trait.RETWEET, Trait.RETWEET | Trait.PERSONAL, Trait.REPLY]


def test_traditional_text_is_read_as_simplified_and_marked_as_written():
    simplified, traditional = prepare(["广州市发生车祸", "廣州市發生車禍"]).tweets
    assert (simplified.locations, simplified.keywords) == (traditional.locations, traditional.keywords)
    assert simplified.group == traditional.group
    assert traditional.marked[:3] == ["廣州市", "發生", "車禍"]


def test_a_name_that_the_segmenter_cuts_up_is_whole_whatever_the_shards():
    texts = [f"澜舟科技{deed}" for deed in ("宣布裁员", "收购对手", "回应质疑", "推出芯片")] + ["玛丽·居里获奖"]
    whole, sharded = ([post.entities for post in prepare(texts, shard_size=size).tweets] for size in (10, 1))
    assert whole == sharded == [["澜舟科技"]] * 4 + [["玛丽·居里"]]


def test_a_report_is_told_from_a_remark():
    report, remark = prepare(["警方通报：一辆货车坠河致3人死亡", "为什么我每天都睡不够，你们有什么好办法吗"]).tweets
    assert report.reporting > 0.7 > 0.2 > remark.reporting


def test_the_dictionaries_are_obeyed():
    terms = [
        Term("names", "明日之星", "organisation", ("Star Club",), edited=True),
        Term("names", "老码头", "place"),
        Term("blocked", "四川"),
        Term("blocked", "抽奖活动"),
        Term("segmentation", "低空经济"),
    ]
    found = prepare(["明日之星在老碼頭举办抽奖活动", "star club在四川成都投资低空经济"], terms)
    first, second = found.tweets
    assert (first.entities, first.locations, first.keywords) == (["明日之星"], ["老码头"], ["举办"])
    assert first.dates == ["2024-05-08"]
    assert (second.entities, second.locations, second.keywords) == (["明日之星"], ["成都"], ["投资", "低空经济"])
    assert "CN.32" not in found.vocabulary.places.ids


def test_posts_in_other_languages_are_counted_and_left_out():
    others = [
        "The bridge opens today after five years #大桥#",
        "東京で地震がありました",
        "다리가 오늘 개통했다",
        "http://t.cn/A6",
    ]
    found = prepare([*others, "新款iPhone今天开售", "转发微博"], shard_size=1)
    assert [post is not None for post in found.tweets] == [False] * 4 + [True] * 2
    assert found.facts["skipped"] == {"not Chinese": 4}
    with pytest.raises(Refusal, match="None of the 4 posts is in Chinese"):
        prepare(others)


PIECES = [
    "北京",
    "地震",
    "王建国",
    "昨天",
    "被",
    "查",
    "·",
    " ",
    "\r\n",
    "#",
    "【",
    "】",
    "//@甲:",
    "[泪]",
    "😀",
    "𠮷",
    "Ａ",
    "Pro",
    "|",
]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join), max_size=6))
def test_whatever_a_post_holds_a_place_is_marked_where_it_stands(texts):
    for post in filter(None, prepare([*texts, "北京下雪"]).tweets):
        assert post.marked[len(post.entities) :][: len(post.locations)] == post.locations
