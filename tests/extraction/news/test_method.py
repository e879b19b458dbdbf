import math
import random
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.lexicon import Term
from eventsite.errors import Refusal
from tests.extraction.news.running import run, triple

THEMES = (
    "球队 比赛 教练 球员 冠军 联赛 进球 球迷",
    "银行 贷款 利率 股票 债券 基金 投资 汇率",
    "电影 导演 演员 票房 剧本 观众 影院 角色",
    "医院 医生 患者 疫苗 药品 手术 病毒 护士",
)


def themed_articles(count):
    pick = random.Random(0)
    return [
        {"id": f"{n:03}", "text": "王芳访问法国。" + "、".join(pick.choices(THEMES[n % 4].split(), k=60))}
        for n in range(count)
    ]


def stories(*rows, **options):
    findings, _ = run([{"text": text, "time": time} for text, time in rows], **options)
    by_story = {}
    for finding in findings:
        by_story.setdefault((finding.story, finding.size), set()).add(finding.evidence[0].document)
    assert all(size == len(documents) for (_, size), documents in by_story.items())
    return sorted(map(sorted, by_story.values()))


def test_reports_of_one_event_are_one_story_under_their_best_rank():
    rows = ["市长王芳访问法国。王芳访问法国，受到欢迎。", "王芳访问了法国。", "王芳访问德国。"]
    france = [finding for finding in run(rows)[0] if finding.object == "法国"]
    assert [(finding.story, finding.size) for finding in france] == [(france[0].rank, 2)] * 3


def test_the_same_words_weeks_apart_are_another_event():
    text = "教育部召开新闻发布会。"
    assert stories((text, "2024-01-01"), (text, "2024-01-02"), (text, "2024-02-01")) == [[0, 1], [2]]


def test_a_denial_is_no_report_of_what_it_denies():
    assert stories(("王芳访问法国。", None), ("王芳没有访问法国。", None), threshold=0.05) == [[0], [1]]


def test_synonyms_of_a_trigger_tell_one_story():
    rows = ("海川队战胜远山队。", None), ("海川队击败远山队。", None)
    assert stories(*rows, terms=[Term("thesaurus", "战胜", aliases=("击败",))]) == [[0, 1]]


def test_the_number_of_topics_is_chosen_from_the_data_unless_it_is_given():
    topics = run(themed_articles(200))[1]["topics"]
    assert len(topics) in (4, 8)
    assert all(any(set(words[:4]) <= set(theme.split()) for words in topics) for theme in THEMES)
    assert len(run(themed_articles(200), topics=3)[1]["topics"]) == 3


def test_events_depend_on_neither_file_order_nor_the_cache():
    rows, cache = themed_articles(45), {}

    def events(rows):
        findings, _ = run(rows, "paper", shard_size=20, cache=cache, trigger_share=1.0)
        return [(f.rank, f.story, f.size, f.score, triple(f), rows[f.evidence[0].document]["id"]) for f in findings]

    first = events(rows)
    assert [rank for rank, *_ in first] == list(range(1, 46))
    assert cache
    assert events(rows[::-1]) == first


def test_a_higher_threshold_keeps_only_the_better_triples():
    text = "海川队战胜远山队，球迷希望球队保持状态。"
    everything, _ = run([text], threshold=0.0)
    assert len(everything) > 1
    assert [triple(f) for f in run([text], threshold=everything[0].score)[0]] == [triple(everything[0])]


def test_other_languages_are_counted_and_left_out():
    rows = [
        "The mayor visited Paris (巴黎) on Monday.",
        "首相は東京で会議に出席しました。",
        "NBA球星LeBron James加盟海川队。",
    ]
    findings, facts = run(rows)
    assert facts["skipped"] == {"not Chinese": 2}
    assert [finding.evidence[0].document for finding in findings] == [2]


def test_a_corpus_with_no_chinese_is_refused():
    with pytest.raises(Refusal, match="Chinese"):
        run(["The mayor visited Paris."])


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_corpus_with_no_events_says_so(preset):
    findings, facts = run(["的了呢"], preset)
    assert findings == []
    assert "No sentence" in facts["notes"][-1]


PIECES = "王芳 法国 访问 收购 被 把 与 将 没有 在 的 了 5月3日 2日 12% 《 》 “ ” （ ） ， 。 ？ · A 😀 并 举行 会谈"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=14).map("".join), min_size=1, max_size=3)
)
def test_any_jumble_gives_finite_scores_and_spans_inside_its_sentence(texts):
    rows = [{"text": text, "time": "2024-01-03"} for text in ["中文", *texts]]
    for finding in run(rows, threshold=0.0)[0]:
        assert all(map(math.isfinite, [finding.score, *finding.parts.values()]))
        assert finding.entity
        [evidence] = finding.evidence
        starts, ends = evidence.spans[1::3], evidence.spans[2::3]
        assert all(starts[0] <= start < end <= ends[0] for start, end in zip(starts, ends, strict=True))
        assert ends[0] <= len(rows[evidence.document]["text"])
        msgspec.json.encode(finding)


def test_importing_the_method_loads_no_heavy_library():
    heavy = {"jieba", "rjieba", "gensim", "scipy", "django"}
    code = f"import sys, extraction.methods.news.method; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
