import pytest

from extraction.languages.chinese.characters import simplified
from extraction.languages.chinese.sentences import LONGEST_SENTENCE, prose
from tests.extraction.chinese.reading import PUBLISHED, in_full, read, said

CLEAN = "青岚科技13日在深圳发布新款芯片。公司计划年内量产。"


def sentences(text, title_length=0):
    cleaned = prose(text, title_length)
    return [cleaned.text[start:end] for start, end in cleaned.sentences]


@pytest.mark.parametrize(
    "text",
    [
        "青岚科技13日在深圳发布新\n款芯片。公司计划年内量产。",
        "青岚科技13日在深圳发布新\r\n款芯片。公司计划年内量产。",
        "青岚科技13日在深\n圳发布新款芯片。公\n司计划年内量产。",
        "青岚 科技 13 日 在 深圳 发布 新款 芯片 。 公司 计划 年内 量产 。",
        "青岚科技 13 日在深圳发布新款芯片。公司计划年内量产。",
        f"#今日热点#{CLEAN}",
        f"#今日热点# #芯片# {CLEAN}",
        f"\u3000\u3000{CLEAN}\n",
        CLEAN.replace("深圳", "深\u200b圳"),
    ],
)
def test_the_layout_of_a_text_changes_none_of_its_triples(text):
    triples = read(text)
    assert in_full(triples) == in_full(read(CLEAN))
    assert (*said(triples[0]), triples[0].day, triples[0].place.text) == (
        "青岚科技",
        "发布",
        "新款芯片",
        PUBLISHED,
        "深圳",
    )


def test_a_span_covers_the_wrap_inside_its_phrase():
    text = "青岚科技13日在深圳发布新\n款芯片。公司计划年内量产。"
    assert text[slice(*read(text)[0].object.span)] == "新\n款芯片"


@pytest.mark.parametrize(
    "lines",
    [
        ["青岚科技发布新款芯片", "远帆航运收购一座码头", "禾木汽车召回两千辆车"],
        ["芯片之争再起波澜", "青岚科技13日在深圳发布了新款芯片，计划年内量产。"],
        ["青岚科技发布新款芯片。", "远帆航运收购一座码头。"],
    ],
)
def test_a_list_a_heading_and_a_paragraph_are_no_wrapped_lines(lines):
    assert sentences("\n".join(lines)) == lines


def test_a_title_is_never_joined_to_its_body():
    title, body = "青岚科技发布新款芯片", "该公司计划年内量产。"
    assert sentences(f"{title}\n{body}", len(title)) == [title, body]


@pytest.mark.parametrize("text", ["松溪县遭遇暴雨 3人失踪", "球星Tom Reed加盟云杉队", "她出版了《你好吗？（上）》。"])
def test_a_pause_a_latin_name_and_the_title_of_a_work_are_kept(text):
    assert sentences(text) == [text]


def test_a_tag_that_is_all_of_a_post_is_read():
    assert sentences("#青岚科技发布新款芯片#") == ["青岚科技发布新款芯片"]


@pytest.mark.parametrize("text", ["青岚科技发布新款芯片，" * 40, "好" * 1000])
def test_a_long_sentence_is_read_in_pieces_and_nothing_is_lost(text):
    pieces = sentences(text)
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= LONGEST_SENTENCE


@pytest.mark.parametrize("text", ["蘋果收購英特爾晶片部門", "雲杉隊擊敗白鷺隊", "遠帆航運沒有收購寧波碼頭。"])
def test_traditional_text_reads_as_its_simplified_form_and_is_shown_as_written(text):
    [traditional], [plain] = read(text), read(simplified(text))
    assert tuple(map(simplified, said(traditional))) == said(plain)
    assert (traditional.probability, traditional.negated) == (plain.probability, plain.negated)
    assert all(phrase in text for phrase in said(traditional))
