"""What the default preset makes of whole corpora."""

import math
import random
import subprocess
import sys

import pytest

from extraction.methods.lem import steps
from extraction.methods.lem.method import TWEETS
from extraction.pipeline.findings import Slot
from tests.extraction.lem.invented import (
    FLOOD,
    MARATHON,
    MUSINGS,
    RESIGNATION,
    chatter,
    day,
    extract,
    names,
    posts,
    week,
    workspace,
)

THE_WEEK = ["Helen Varga", "Lyon", "Tomas Okafor"]


def said(findings, rows):
    return [
        (f.entity, f.date, f.location, f.keywords, f.score, sorted(rows[e.document]["id"] for e in f.evidence))
        for f in findings
    ]


def test_each_happening_is_one_event_with_its_slots_and_the_biggest_comes_first():
    resignation, flood, marathon = extract(week())
    assert (resignation.entity, resignation.date, resignation.location) == ("Helen Varga", day(1), "")
    assert set(resignation.keywords) == {"resigns", "scandal"}
    assert (flood.entity, flood.date, flood.location) == ("", day(3), "Lyon")
    assert set(flood.keywords) == {"floods", "evacuated"}
    assert (marathon.entity, marathon.date, marathon.location) == ("Tomas Okafor", day(5), "Nairobi")
    assert [resignation.size, flood.size, marathon.size] == [30, 20, 12]


def test_daily_chatter_at_its_natural_hours_gives_no_event():
    space = workspace(chatter(7))
    assert space.run() == []
    assert "chatter" in space.facts["notes"][0]


def test_spam_that_repeats_all_week_gives_no_event():
    spam = posts(["Win a free Samsung phone, click to enter the giveaway"], 120, hour=0, hours=7 * 24)
    assert names(extract(week() + spam)) == THE_WEEK


def test_one_afternoon_gives_its_events_and_not_its_chatter():
    fans = ["I love you Justin Bieber", "Justin Bieber please follow me", "I want to meet Justin Bieber"]
    sizes = (RESIGNATION, 30), (FLOOD, 20), (MARATHON, 12), (MUSINGS, 60), (fans, 20)
    rows = [row for texts, count in sizes for row in posts(texts, count, hour=13, hours=4)]
    assert sorted(names(extract(rows))) == sorted(THE_WEEK)


def test_a_few_people_watching_one_film_are_no_event():
    remarks = [
        "I think you are a minute ahead of me",
        "That hat is ridiculous",
        "I had forgotten how long this is",
        "Nobody drives like that",
        "I want her kitchen",
        "Is it me or is the butler creepy",
        "Time for more popcorn",
        "My favourite bit is coming",
    ]
    viewing = posts(remarks, 8, day=4, hour=20, hours=2, add="#Ravenmoor")
    assert names(extract(week() + viewing)) == THE_WEEK


def test_an_event_that_breaks_late_in_the_day_is_of_that_day():
    rows = posts(FLOOD, 20, day=3, hour=22, hours=2) + posts(FLOOD, 400, day=4, hour=0, hours=14) + chatter(7)
    assert extract(rows)[0].date == day(3)


def test_an_event_mostly_reported_a_day_late_gets_the_day_that_the_reports_state():
    rows = posts(RESIGNATION, 10, day=3, hour=7, add="yesterday") + posts(RESIGNATION, 30, day=3, hour=8) + chatter(7)
    (event,) = extract(rows)
    assert event.date == day(2)
    assert "state" in event.details["date_reason"]


def test_an_event_mostly_reported_a_day_late_gets_the_day_of_its_first_reports():
    (event,) = extract(posts(FLOOD, 6, day=2, hour=19) + posts(FLOOD, 40, day=3, hour=7, hours=8) + chatter(7))
    assert (event.date, event.size) == (day(2), 46)


def test_a_day_that_is_only_spoken_of_is_not_the_day_of_the_event():
    (event,) = extract(posts(RESIGNATION, 20, day=1, add="with an election due on June 20") + chatter(7))
    assert event.date == day(1)


def test_two_happenings_of_one_person_are_two_events():
    arrest = ["Police arrest Helen Varga for fraud", "Helen Varga arrested on fraud charges", "Helen Varga arrested"]
    events = extract(posts(RESIGNATION, 30, day=1) + posts(arrest, 20, day=4) + chatter(7))
    assert [(event.entity, event.date) for event in events] == [("Helen Varga", day(1)), ("Helen Varga", day(4))]


def test_the_topics_of_a_live_event_are_one_event():
    topics = ["taxes and wages", "schools and teachers", "hospitals and nurses", "trains and fares"]
    rows = chatter(7)
    for number, topic in enumerate(topics):
        texts = [f"Helen Varga talks about {topic} #debate", f"Now {topic} in the debate", f"Helen Varga on {topic}"]
        rows += posts(texts, 25, day=2, hour=20 + number / 4, hours=0.3)
    (event,) = extract(rows)
    assert event.size == 100


def test_towns_that_are_each_named_seldom_add_up_to_their_country():
    towns = ["Lyon", "Marseille", "Toulouse", "Bordeaux", "Nantes", "Lille", "Strasbourg", "Grenoble"]
    texts = [f"Rail workers strike in {town}, trains cancelled" for town in [*towns, "France"]]
    (event,) = extract(posts(texts, 27) + chatter(7))
    assert event.location == "France"


def test_the_outlet_that_reports_an_event_is_not_its_entity():
    (event,) = extract(posts([f"BBC News - {text}" for text in FLOOD], 20) + chatter(7))
    assert (event.entity, event.location) == ("", "Lyon")


def test_undated_posts_give_events_without_a_date():
    events = extract([{"id": row["id"], "text": row["text"]} for row in posts(RESIGNATION, 30) + posts(FLOOD, 20)])
    assert [(name, event.date) for name, event in zip(names(events), events, strict=True)] == [
        ("Helen Varga", None),
        ("Lyon", None),
    ]


def test_undated_posts_among_dated_ones_join_their_event():
    undated = [{"id": f"u{row['id']}", "text": row["text"]} for row in posts(RESIGNATION, 8)]
    events = extract(week() + undated)
    assert (names(events), events[0].size, events[0].date) == (THE_WEEK, 38, day(1))


def test_evidence_marks_each_slot_and_weighs_a_full_report_above_a_remark():
    rows = [
        *week(),
        {"id": "z", "text": "🏃 Tomas Okafor wins the marathon in Nairobi today", "time": "2021-03-06T13:00:00"},
    ]
    evidence = {rows[e.document]["text"]: e for e in extract(rows)[2].evidence}
    text, spans = rows[-1]["text"], evidence[rows[-1]["text"]].spans
    assert [(Slot(spans[at]), text[spans[at + 1] : spans[at + 2]]) for at in range(0, len(spans), 3)] == [
        (Slot.SENTENCE, text),
        (Slot.ENTITY, "Tomas Okafor"),
        (Slot.KEYWORD, "wins"),
        (Slot.KEYWORD, "marathon"),
        (Slot.LOCATION, "Nairobi"),
        (Slot.DATE, "today"),
    ]
    assert all(evidence[text].weight > e.weight for remark, e in evidence.items() if remark.startswith("What a"))


def test_an_event_shows_its_runners_up_and_the_parts_of_its_score():
    flood = extract(week())[1]
    assert [place for place, _ in flood.details["runners_up"]["location"]][:1] == ["France"]
    assert math.prod(flood.parts.values()) == pytest.approx(flood.score, rel=0.01)


def test_a_number_of_events_keeps_the_best():
    assert names(extract(week(), events=2)) == THE_WEEK[:2]


def test_file_order_changes_nothing():
    rows = week()
    shuffled = random.Random(0).sample(rows, len(rows))
    assert said(extract(shuffled), shuffled) == said(extract(rows), rows)


def test_events_that_windows_cut_are_joined_again(monkeypatch):
    monkeypatch.setattr(steps, "OVERLAP", 10)
    space = workspace(week(), shard_size=30)
    assert len(space.shards) > 8
    events = space.run()
    assert names(events) == THE_WEEK
    assert [event.size for event in events] == pytest.approx([30, 20, 12], abs=1)


@pytest.mark.parametrize("preset", TWEETS.presets)
@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize(
    "texts",
    [RESIGNATION[:1], ["so it is", "is it so", "it is what it is"], [" ".join(RESIGNATION * 70), *RESIGNATION * 2]],
    ids=["one document", "no vocabulary", "2,000 words"],
)
def test_odd_corpora_give_sound_events_or_say_why_there_are_none(preset, dated, texts):
    space = workspace([row if dated else {"text": row["text"]} for row in posts(texts, len(texts))], preset)
    events = space.run()
    assert set(names(events)) == {"Helen Varga"} if events else space.facts["notes"]
    assert all(math.isfinite(number) for number in [*space.facts.get("trace", []), *(e.score for e in events)])


def test_reading_the_settings_loads_neither_numba_nor_scipy():
    code = "import sys, extraction.methods.lem.method; print({'numba', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_handful_of_late_reports_the_next_day_are_no_event_of_their_own():
    late = ["Helen Varga quits as minister after the pension scandal", "Why Helen Varga had to resign"]
    (event,) = extract(posts(RESIGNATION, 30, day=1) + posts(late, 6, day=2, hour=18) + chatter(7))
    assert (event.entity, event.date) == ("Helen Varga", day(1))


def test_a_corpus_collected_on_one_story_of_several_days_gives_that_story():
    rows = [
        row for n, count in enumerate((110, 90, 40, 25, 15)) for row in posts(FLOOD, count, day=n, hour=0, hours=24)
    ]
    assert [(event.location, event.date) for event in extract(rows)] == [("Lyon", day(0))]
