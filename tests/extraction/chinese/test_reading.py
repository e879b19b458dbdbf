import random
from datetime import date

import pytest

from corpora.lexicon import Term
from extraction.languages.articles import Article, Floors
from extraction.languages.chinese.articles import ChineseArticles
from extraction.languages.chinese.listed import ListedWords
from tests.extraction.chinese.reading import read, said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("青岚科技遭证监会立案调查", ("证监会", "立案调查", "青岚科技")),
        ("云杉队0比2完败给白鹭队", ("云杉队", "完败给", "白鹭队")),
        ("著名作曲家高远山因病去世", ("著名作曲家高远山", "去世", "")),
        ("松溪县发生4.8级地震", ("松溪县", "发生", "4.8级地震")),
        ("高远山被依法逮捕。", ("高远山", "被逮捕", "")),
    ],
)
def test_headline_style_and_every_kind_of_news_is_read(text, expected):
    assert [said(triple) for triple in read(text)] == [expected]


@pytest.mark.parametrize(
    "text", ["希望欧方为中国企业提供公平的营商环境。", "居民呼吁物业公司尽快提供停车位。", "银行应当提供更多贷款。"]
)
def test_a_wish_or_a_demand_is_no_fact(text):
    assert {triple.planned for triple in read(text, floor=0.05) if triple.trigger.text == "提供"} == {True}


def test_the_name_in_a_phrase_is_without_its_titles():
    [triple] = read("青岚科技董事长高远山会见了几位记者。")
    assert (triple.subject.text, triple.subject_name.text) == ("青岚科技董事长高远山", "高远山")
    assert triple.object_name.text == ""


def test_that_day_is_the_day_named_last():
    *_, triple = read("高远山5月8日抵达上海。当天，他会见了法国客人。")
    assert (triple.trigger.text, triple.day) == ("会见", date(2024, 5, 8))


@pytest.mark.parametrize(
    ("text", "found"),
    [("其中国有企业增加了投资", []), ("中国增加了投资", ["中国"]), ("他们访问云上人家", ["云上人家"]), ("a start", [])],
)
def test_a_listed_name_does_not_split_a_longer_word(text, found):
    listed = ListedWords([Term("names", name) for name in ("中国", "云上人家", "云上", "art")])
    assert [text[word.start : word.end] for word in listed.find(text)] == found


def test_a_listed_name_is_kept_whole_even_if_it_reads_as_a_sentence():
    terms = [Term("names", "小熊访问地球", "other")]
    [triple] = read("小熊访问地球获得最佳动画奖。", terms)
    assert (*said(triple), triple.subject_name.text) == ("小熊访问地球", "获得", "最佳动画奖", "小熊访问地球")


def test_an_articles_triples_do_not_depend_on_the_articles_read_with_it():
    pick = random.Random(0)
    pieces = ["青岚科技", "市长高远山", "昨天", "在深圳", "没有", "将", "收购了", "会见", "一座码头", "，", "。"]
    articles = [Article("".join(pick.choices(pieces, k=pick.randint(3, 40)))) for _ in range(150)]
    reader, floors = ChineseArticles(), Floors(0.1, 0.1)
    together = list(reader.phrase_triples(articles, floors))
    assert sum(map(len, together)) > 100
    assert together == [next(reader.phrase_triples([article], floors)) for article in articles]
