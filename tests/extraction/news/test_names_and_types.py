import pytest

from corpora.lexicon import Term
from extraction.languages.chinese.language import CHINESE
from extraction.methods.news.reading import Desk
from extraction.methods.news.settings import PRESETS
from extraction.methods.news.types import TYPES, Typist
from tests.extraction.news.running import event, run


def type_of(subject, trigger, object_="", terms=()):
    desk = Desk(CHINESE, PRESETS["default"], terms)
    words = tuple(map(desk.reader.plain, (subject, trigger, object_)))
    return Typist(desk.clues, desk.models["type"], terms, desk.reader.plain).types([words])[0]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("松涛电器 收购 一家德国机器人公司", "acquisition"),
        ("松涛粮库 收购 小麦12万吨", ""),
        ("全省 收购 夏粮", ""),
        ("老艺术家林岚 去世", "death"),
        ("云岭县 发生 5.2级地震", "disaster"),
        ("村庄面貌 发生 巨大变化", ""),
        ("林岚 出任 松涛银行行长", "appointment"),
        ("松涛队 不敌 云岭队", "result"),
        ("云岭大桥 通车", "launch"),
        ("林岚 接受 记者采访", ""),
    ],
)
def test_a_type_follows_from_the_whole_triple(words, wanted):
    assert type_of(*words.split()) == wanted


def test_the_model_gives_exactly_the_listed_types():
    assert set(Desk(CHINESE, PRESETS["default"]).models["type"].outputs) == {"", *TYPES}


def test_a_corpus_adds_a_type_by_cue_words_in_either_script_which_outrank_the_model():
    terms = [Term("types", "drill", aliases=("演習", "(试)")), Term("types", "purchase", aliases=("收购",))]
    assert type_of("海军", "举行", "联合演习", terms) == "drill"
    assert type_of("松涛电器", "收购", "云岭公司", terms) == "purchase"


def test_an_entry_without_cue_words_switches_a_type_off():
    assert type_of("老艺术家林岚", "去世", terms=[Term("types", "Death")]) == ""


def test_a_run_gives_events_their_types():
    assert event("海川集团收购远山公司。", "收购").type == "acquisition"


def test_a_person_has_one_name_whatever_title_stands_before_it():
    texts = ["外交部长王芳会见法国客人。", "国务委员兼外长王芳会见法国客人。", "王芳会见法国客人。"]
    findings, _ = run(texts)
    assert [finding.entity_name for finding in findings] == ["王芳"] * 3
    assert {finding.size for finding in findings} == {3}


def test_an_alias_is_named_in_its_usual_form():
    terms = [Term("names", "王芳芳", "person", aliases=("王芳",))]
    assert event("外交部长王芳会见法国客人。", "会见", terms=terms).entity_name == "王芳芳"


@pytest.mark.parametrize(
    ("text", "trigger", "phrase", "name"),
    [
        ("市长王芳出席会议并讲话。王芳表示，合作前景广阔。她会见了法国客人。", "会见", "她", "王芳"),
        ("记者从海川科技有限公司获悉，该公司收购了两家工厂。", "收购", "该公司", "海川科技有限公司"),
        ("她会见了法国客人。", "会见", "她", ""),
        ("法国遭遇暴雨。他会见了德国客人。", "会见", "他", ""),
        ("市长王芳出席会议。我们收购了两家工厂。", "收购", "我们", ""),
    ],
)
def test_a_reference_is_resolved_within_its_article_or_names_nobody(text, trigger, phrase, name):
    found = event(text, trigger)
    assert (found.entity, found.entity_name) == (phrase, name)


def test_triples_whose_subjects_name_nobody_are_not_joined_across_articles():
    rows = [
        {"title": "海川集团收购远山科技", "text": "海川集团收购远山科技。他们访问了法国。"},
        {"title": "云杉队战胜白鹭队", "text": "他们访问了法国。云杉队战胜白鹭队。"},
    ]
    visits = [finding for finding in run(rows, threshold=0.01)[0] if finding.trigger == "访问"]
    assert [finding.size for finding in visits] == [1, 1]
