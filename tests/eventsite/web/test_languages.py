import datetime

import polib
import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from eventsite.web.translating import catalogue_of, translated
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_user
from translating import Message, catalogues, python, templates

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
HOW = "Run `python -m translating`."


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])
def test_every_message_has_a_sound_translation_and_the_compiled_catalogue_has_them_all(language):
    catalogue = catalogues.updated(language)
    assert catalogues.faults(catalogue) == [], HOW
    compiled = polib.mofile(str(catalogue_of(language)))
    assert compiled.to_binary() == catalogue.to_binary(), HOW


def test_no_template_or_script_has_unmarked_english():
    assert templates.unmarked() == []


def test_english_is_noticed_in_text_and_in_attributes_but_not_in_code():
    assert templates.Prose('<p title="Hint">Words<code>text</code></p>').pieces == ["Hint", "Words"]


def test_a_new_refusal_is_collected_a_sentence_at_a_time():
    source = (
        'def check():\n    """Not this."""\n    raise Refusal(f"“{file.name[:9]}” has {len(rows):,} rows. Cut it.")'
    )
    assert python.messages_in(source) == [Message("“{name}” has {count} rows."), Message("Cut it.")]


@pytest.mark.parametrize("translation", ["{other}", "没有", '{name}"', "<b>{name}</b>"])
def test_a_translation_that_changes_the_placeholders_or_adds_markup_is_a_fault(translation):
    assert catalogues.faults([polib.POEntry(msgid="It is {name}.", msgstr=translation)])


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Gathering evidence", "收集证据"),
        ("Run 12 has no tuples to judge.", "运行 12 没有可评判的元组。"),
        ("viewer is added as viewer.", "已将 viewer 添加为查看者。"),
        ("“Name” is deleted.", "“Name”已删除。"),
        (
            "“St. Louis {text} %s” is saved. The next run will use it.",
            "“St. Louis {text} %s”已保存。下一次运行会用到它。",
        ),
        ("“a” is merged into “b”. “c” is no longer an alias of “d”.", "“a”已并入“b”。“c”不再是“d”的别名。"),
        ("No document could be read. a.csv, line 3: It has no text.", "未能读出任何文档。a.csv，第 3 行：它没有正文。"),
        ("a.bin: It is not text.", "a.bin：它不是文本。"),
        ("Deleted 1 document. Verdicts and gold events are kept.", "已删除 1 篇文档。判定和金标事件会保留。"),
        ("Left out: 2 tweets that this corpus lacks.", "已略去这个语料库中没有的 2 篇帖子。"),
        ("An old release is saying this. Split it.", "An old release is saying this. 请将其拆分。"),
        ("a: " * 1500, "a: " * 1500),
    ],
    ids=lambda text: text[:20],
)
def test_messages_are_translated_around_peoples_own_text(english, chinese):
    assert translated(english) == english
    with translation.override("zh-hans"):
        assert translated(english) == chinese


def test_numbers_and_dates_are_written_the_chinese_way():
    values = Context({"count": 1234567, "time": datetime.datetime(2024, 5, 6, 7, 8, tzinfo=datetime.UTC)})
    with translation.override("zh-hans"):
        assert Template("{{ count|intcomma }} {{ time }}").render(values) == "1,234,567 2024年5月6日 07:08"


@pytest.mark.parametrize(("asked", "given"), [("zh-CN", "zh-Hans"), ("zh-TW", "zh-Hans"), ("fr", "en"), ("", "en")])
def test_pages_follow_the_browser_and_say_that_the_translation_is_a_models(db, asked, given):
    response = Client().get("/", headers={"Accept-Language": asked}, follow=True)
    assert f'<html lang="{given}">' in response.text
    assert ("由模型生成" in response.text) == (given != "en")
    assert "Accept-Language" in response["Vary"]


def test_the_switch_outranks_the_browser_and_leads_back_only_within_the_site(db):
    client = Client(headers=CHINESE)
    answer = client.post("/language/", {"language": "en"}, headers={"Referer": "https://example.org/"})
    assert answer["Location"] == "/"
    assert '<html lang="en">' in client.get("/", follow=True).text


def test_a_refusal_is_chinese_on_a_page_and_english_in_the_api(db):
    owner = make_user()
    corpus = make_corpus(owner, name="<b>Harbour</b>")
    page = page_client(owner).post(f"/corpora/{corpus.pk}/delete/", {"confirmation": "x"}, headers=CHINESE)
    assert "请输入它的名称以确认：&lt;b&gt;Harbour&lt;/b&gt;" in page.text

    def refusal(headers):
        return api_client(owner).get("/api/v1/corpora/?x=1", headers=headers).json()["error"]["message"]

    assert refusal(CHINESE).startswith("There is no parameter “x”.")
    assert refusal(CHINESE | {"HX-Request": "true"}).startswith("没有参数“x”。")
    assert translation.get_language() == "en"
