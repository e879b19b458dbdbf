import pytest

from tests.extraction.news.running import run, triples


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(
    "row",
    [{"text": "习近平主席访问美国"}, {"text": "习近平主席访问美国。"}, {"title": "习近平主席访问美国", "text": ""}],
)
def test_the_papers_example_gives_the_papers_triple(preset, row):
    assert triples(row, preset=preset) == {("习近平", "访问", "美国")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "海川市交通运输局发布了新的公交线路方案。",
            ("海川市交通运输局", "发布", "新的公交线路方案"),
            id="organisation",
        ),
        pytest.param(
            "作家王芳出版了《我没有离开，你呢？》。", ("作家王芳", "出版", "《我没有离开，你呢？》"), id="work"
        ),
        pytest.param("海川集团捐赠1.5亿元。", ("海川集团", "捐赠", "1.5亿元"), id="amount"),
        pytest.param("全市出口额同比增长12.5%。", ("全市出口额", "增长", "12.5%"), id="share"),
        pytest.param("马克·琼斯加盟海川队。", ("马克·琼斯", "加盟", "海川队"), id="foreign name"),
        pytest.param("市政府启动了“蓝天行动”。", ("市政府", "启动", "“蓝天行动”"), id="quoted name"),
        pytest.param("王芳出席会议。", ("王芳", "出席", "会议"), id="verb and object as one word"),
        pytest.param("海川集团把两家工厂出售了。", ("海川集团", "出售", "两家工厂"), id="把"),
        pytest.param("海川集团把总部迁到上海。", ("海川集团", "迁到", "上海"), id="把 with a goal"),
        pytest.param("市政府把三条公路列入改造计划。", ("市政府", "列入", "三条公路"), id="把 with two objects"),
        pytest.param("市長王芳會見德國總理。", ("市長王芳", "會見", "德國總理"), id="traditional characters"),
        pytest.param("警方已将三名嫌疑人抓获。", ("警方", "抓获", "三名嫌疑人"), id="将 as 把"),
        pytest.param("海川公司被远山集团收购。", ("远山集团", "收购", "海川公司"), id="被"),
        pytest.param(
            "星桥软件公司被远岚科技公司收购。", ("远岚科技公司", "收购", "星桥软件公司"), id="被 and a new name"
        ),
        pytest.param("三名嫌疑人被警方依法逮捕。", ("警方", "逮捕", "三名嫌疑人"), id="被 with an adverb"),
        pytest.param("王芳被任命为总经理。", ("王芳", "被任命为", "总经理"), id="被 without an agent"),
        pytest.param("电影《远山》由李明执导。", ("李明", "执导", "电影《远山》"), id="由"),
        pytest.param("审批时间由三天缩短至一天。", ("审批时间", "缩短至", "一天"), id="由 as from"),
        pytest.param("王芳同法国外长举行会谈。", ("王芳", "举行会谈", "法国外长"), id="同"),
        pytest.param("王芳与法国外长举行会谈。", ("王芳", "举行会谈", "法国外长"), id="与"),
        pytest.param("海川集团与远山银行签署合作协议。", ("海川集团与远山银行", "签署", "合作协议"), id="与 as and"),
        pytest.param("教育部和财政部联合印发通知。", ("教育部和财政部", "印发", "通知"), id="two subjects"),
        pytest.param("王芳访问了法国、德国和意大利。", ("王芳", "访问", "法国、德国和意大利"), id="three objects"),
        pytest.param("海川公司（以下简称海川）发布了年度报告。", ("海川公司", "发布", "年度报告"), id="aside"),
    ],
)
def test_a_sentence_gives_its_triple_and_no_other(text, expected):
    assert triples(text) == {expected}


def test_the_object_of_a_light_verb_follows_对():
    assert triples("市场监管局对海川公司进行调查。") == {("市场监管局", "调查", "海川公司")}


def test_a_subject_carries_over_to_later_clauses():
    assert triples("海川队以3比1战胜远山队，夺得联赛冠军。") == {
        ("海川队", "战胜", "远山队"),
        ("海川队", "夺得", "联赛冠军"),
    }


def test_a_new_subject_takes_over():
    assert triples("海川队夺得冠军，远山队获得亚军。") == {("海川队", "夺得", "冠军"), ("远山队", "获得", "亚军")}


def test_coordinated_verbs_share_their_subject_and_object():
    assert triples("海川公司研发并推出了新款电池。", threshold=0.05) == {
        ("海川公司", "研发", "新款电池"),
        ("海川公司", "推出", "新款电池"),
    }


@pytest.mark.parametrize(
    "dateline",
    [
        "海川社北京5月3日电（记者王芳）",
        "本报讯 (记者 王芳) ",
        "海川体育讯",
        "【海川日报】",
        "海川网消息：",
        "本报记者 王芳\n",
    ],
)
def test_datelines_and_credits_are_left_out(dateline):
    [found], _ = run([{"text": f"{dateline}教育部发布招生计划。\n责任编辑：李明发布\n", "time": "2024-05-03"}])
    assert (found.entity, found.object) == ("教育部", "招生计划")
    assert not any(reason.startswith("The sentence") for reason in map(str, found.details.values()))


def test_a_headline_said_again_as_the_first_line_counts_once():
    findings, _ = run([{"title": "王芳访问法国", "text": "王芳访问法国\n"}])
    assert len(findings) == 1


def test_a_headline_reads_as_it_does_with_a_full_stop():
    assert (
        triples("王芳同法国外长举行会谈") == triples("王芳同法国外长举行会谈。") == {("王芳", "举行会谈", "法国外长")}
    )


def test_a_long_description_is_left_out_of_a_phrase_but_never_its_name():
    assert triples("出生于1985年的前锋高远山加盟海川队。") == {("前锋高远山", "加盟", "海川队")}
    assert triples("青岚科技收购了远山集团旗下的两家工厂。") == {("青岚科技", "收购", "远山集团旗下的两家工厂")}
    assert triples("青岚影业发布《山那边的月亮湾小镇》预告片。") == {
        ("青岚影业", "发布", "《山那边的月亮湾小镇》预告片")
    }


def test_an_abbreviation_in_brackets_stays_in_its_phrase():
    assert triples("国际青岚联盟(IQU)理事会发布年度报告。") == {("国际青岚联盟(IQU)理事会", "发布", "年度报告")}
