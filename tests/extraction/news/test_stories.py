"""Main events, stories and their order, on invented articles."""

import datetime
import random

import pytest

from corpora.lexicon import Term
from extraction.methods.news.likeness import Brief, compare
from extraction.methods.news.method import NEWS
from extraction.methods.news.stories import Stories
from tests.extraction.news.running import run, triple
from tests.extraction.running import memory_run

MAY_3 = datetime.date(2024, 5, 3)


def article(title, text, time="2024-05-03T10:00"):
    return {"title": title, "text": text, "time": time}


TAKEOVER = article(
    "海川集团收购远山科技",
    "海川社杭州5月3日电（记者王芳）海川集团宣布收购远山科技，交易金额达30亿元。远山科技成立于2015年，研发车载芯片。",
)
TAKEOVER_AGAIN = article(
    "30亿元！海川集团买下芯片公司远山科技",
    "青岚网5月3日电 车载芯片公司远山科技3日证实，海川集团以30亿元买下该公司全部股权，交易已经完成。",
    "2024-05-03T15:00",
)
QUAKE = article("云南丽江发生6.4级地震 致30人死亡", "海川社昆明5月3日电 云南丽江2日发生6.4级地震，已造成30人死亡。")
READING_CLUB = article("白鹭社区举办读书分享会", "近日，白鹭社区举办读书分享会，二十多名居民参加了活动。")
COMMENT = article(
    "网评：让读书成为一种习惯",
    "读书，是一个人最好的修行。当前，我们要涵养静气，久久为功。唯有如此，才能让书香浸润人心，凝聚奋进的力量。",
)
DAY = [READING_CLUB, TAKEOVER, COMMENT, QUAKE, TAKEOVER_AGAIN]


def main_events(rows, **options):
    return {finding.evidence[0].document: finding for finding in run(rows, **options)[0] if finding.main}


@pytest.fixture(scope="module")
def day():
    return run(DAY)[0]


def test_each_report_has_one_main_event_which_comes_first_and_a_comment_has_none(day):
    mains = [finding for finding in day if finding.main]
    assert sorted(finding.evidence[0].document for finding in mains) == [0, 1, 3, 4]
    assert day[: len(mains)] == mains
    assert ("海川集团", "收购", "远山科技") in map(triple, mains)


def test_articles_on_one_happening_are_one_story_however_they_word_it(day):
    takeover = [finding for finding in day if finding.main and finding.evidence[0].document in (1, 4)]
    assert [(finding.story, finding.size) for finding in takeover] == [(takeover[0].rank, 2)] * 2
    assert takeover[0].first_report == 1


def test_each_story_is_listed_once_before_any_is_repeated_and_routine_news_comes_last(day):
    assert [finding.story for finding in day[:3]] == [1, 2, 3]
    assert day[2].evidence[0].document == 0
    importances = [finding.importance for finding in day]
    assert importances == sorted(importances, reverse=True)


def test_a_main_event_takes_its_day_and_place_from_the_dateline_and_says_so():
    found = main_events([TAKEOVER])[0]
    assert (found.date, found.location) == (MAY_3, "杭州")
    assert found.details["date_reason"] == "Taken from the dateline, which says “5月3日”."
    assert found.details["place_reason"] == "Taken from the dateline, which says “杭州”."
    assert (round(found.latitude), round(found.longitude)) == (30, 120)


def test_the_leads_own_day_and_place_outweigh_the_datelines():
    found = main_events([QUAKE])[0]
    assert found.date == datetime.date(2024, 5, 2)
    assert "丽江" in found.location


def test_other_triples_take_nothing_from_the_dateline(day):
    others = [finding for finding in day if not finding.main and finding.evidence[0].document == 1]
    assert others
    assert all(finding.date != MAY_3 and finding.location != "杭州" for finding in others)


def test_a_plan_is_not_dated_by_the_day_on_which_it_was_made_known():
    found = main_events([article("海川集团将收购远山科技", "海川社杭州5月3日电 海川集团将收购远山科技。")])[0]
    assert (found.planned, found.date) == (True, None)


def test_a_clock_is_no_place():
    assert main_events([article("云杉队战胜白鹭队", "北京时间5月3日，云杉队以3比1战胜白鹭队。")])[0].location == ""


@pytest.mark.parametrize("term", [Term("blocked", "杭州"), Term("names", "杭州", "other", edited=True)])
def test_a_dateline_gives_no_place_that_the_dictionaries_rule_out(term):
    assert main_events([TAKEOVER], terms=[term])[0].location == ""


def test_like_articles_about_different_people_are_different_stories():
    rows = [
        article("王芳会见法国外长", "海川社北京5月3日电 市长王芳3日会见法国外长，双方讨论了葡萄酒贸易。"),
        article("周平会见巴西农业部长", "海川社上海5月3日电 省长周平3日会见巴西农业部长，双方讨论了大豆种植。"),
    ]
    assert [finding.size for finding in main_events(rows).values()] == [1, 1]


def test_a_story_closes_three_days_after_its_first_report_however_long_reports_go_on():
    rows = [READING_CLUB | {"time": f"2024-05-{day:02}"} for day in range(1, 7)]
    stories = [finding.story for _, finding in sorted(main_events(rows).items())]
    assert [stories.index(story) for story in stories] == [0, 0, 0, 0, 4, 4]


def test_neither_shards_nor_processes_nor_file_order_change_stories():
    def outcome(rows, processes, **options):
        findings = memory_run(NEWS, rows, topic_level=False, **options).run(processes)
        return [(triple(f), f.story, f.importance, rows[f.evidence[0].document]["id"]) for f in findings]

    rows = [row | {"id": str(number)} for number, row in enumerate(DAY)]
    assert outcome(rows[::-1], 2, shard_size=2) == outcome(rows, 1)


def test_a_story_that_reads_like_a_better_one_is_listed_after_all_that_differ():
    rows = [QUAKE, QUAKE | {"time": "2024-06-03T10:00"}, READING_CLUB]
    first_three = run(rows)[0][:3]
    assert [finding.story for finding in first_three] == [1, 2, 3]
    assert first_three[1].evidence[0].document == 2


def test_a_story_that_only_abridges_a_better_ones_object_is_listed_after_all_that_differ():
    rows = [
        article("海川集团收购远山科技车载芯片设计业务", "海川集团收购远山科技车载芯片设计业务。"),
        article("海川集团收购车载芯片业务", "海川集团收购车载芯片业务。", "2024-06-03T10:00"),
        READING_CLUB,
    ]
    assert run(rows)[0][1].evidence[0].document == 2


def test_many_reports_of_one_happening_are_one_story():
    rows = [QUAKE | {"text": f"{QUAKE['text']}已有{number}支救援队抵达。"} for number in range(60)]
    assert {finding.size for finding in main_events(rows).values()} == {60}


def test_a_day_joins_its_likeliest_pairs_first_and_one_stray_link_joins_no_stories():
    stories = Stories([1] * 4)
    stories.add_day(1, [(1, 0, 0.5), (2, 1, 0.9), (3, 0, 0.9)])
    assert stories.first == [0, 1, 1, 0]


def test_a_later_day_never_joins_two_earlier_stories():
    stories = Stories([1, 1, 2])
    stories.add_day(2, [(2, 0, 0.9), (2, 1, 0.99)])
    assert stories.first == [0, 1, 1]


def test_later_days_change_nothing_in_how_earlier_articles_compare():
    def compared(briefs):
        [pairs] = compare(briefs)
        rows = zip(pairs.later, pairs.earlier, *pairs.features.values(), strict=True)
        return [row for row in rows if row[0] < 40]

    def brief(number):
        headline, lead = pick.sample(words, 4), pick.sample(words, 12)
        return Brief(1 + number // 10, 0, headline, lead, "", "", [], *headline[:3], False, False, "", "", 0.5)

    pick, words = random.Random(0), [f"word{number}" for number in range(80)]
    briefs = list(map(brief, range(70)))
    assert compared(briefs) == compared(briefs[:40]) != []
