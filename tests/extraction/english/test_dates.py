from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages.english.dates.days import easter
from extraction.languages.english.dates.expressions import find_days
from extraction.languages.english.words.word_classes import MONTHS, WEEKDAYS
from tests.extraction.english.reading import NOON, prepare

NAMED = {
    "see you tmrw": ["2024-05-09"],
    "party 2nite!": ["2024-05-08"],
    "Yesterday's storm": ["2024-05-07"],
    "what a game last night": ["2024-05-07"],
    "back the day after tomorrow": ["2024-05-10"],
    "it shut three days ago": ["2024-05-05"],
    "it shut 14 hrs ago": ["2024-05-07"],
    "the mayor resigned on Friday": ["2024-05-03"],
    "the mayor will resign on Monday": ["2024-05-13"],
    "quake hits the coast Wednesday": ["2024-05-08"],
    "last Wednesday and next Wednesday": ["2024-05-01", "2024-05-15"],
    "gig this sat, 7pm": ["2024-05-11"],
    "opens on May 20": ["2024-05-20"],
    "it closed on the 30th of December": ["2023-12-30"],
    "Tuesday, March 5th, 2019": ["2019-03-05"],
    "festival 10-12 June": ["2024-06-10", "2024-06-12"],
    "class June 4 (Tues)": ["2024-06-04", "2024-06-04"],
    "due 2024-07-01": ["2024-07-01"],
    "issued 03/DEC/2023": ["2023-12-03"],
    "filed 06/05/2024": ["2024-05-06"],
    "filed 27.04.24": ["2024-04-27"],
    "vote on 5/14": ["2024-05-14"],
    "home for New Year's Eve 2024": ["2024-12-31"],
    "ate too much at Easter": ["2024-03-31"],
    "what a sunset": ["2024-05-08"],
    "İİ 😀 tomorrow": ["2024-05-09"],
}
NAMELESS = [
    "we may win",
    "he sat in the sun",
    "won 2-1",
    "open 24/7",
    "on 1/2 price",
    "they march 10 miles",
    "these 3 may help",
    "version 2.10.11 is out",
    "every Monday and Thursday",
    "I hate Mondays",
    "says USA Today",
    "http://example.com/2024-05-01/today @tomorrow",
    "on June 31",
    "she left the next day, he said",
]
moments = st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1))
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def days_in(text, now):
    return [found.day for found in find_days(text, now)]


@pytest.mark.parametrize(("text", "wanted"), NAMED.items())
def test_an_expression_resolves_against_the_posting_time(text, wanted):
    assert [str(day) for day in days_in(text, datetime.fromisoformat(NOON))] == wanted


@pytest.mark.parametrize("text", NAMELESS)
def test_what_merely_looks_like_a_date_gives_none(text):
    assert days_in(text, datetime.fromisoformat(NOON)) == []


def test_the_quick_test_for_cues_lets_every_expression_through():
    tweets = prepare([f"they all say that {text}" for text in NAMED]).tweets
    assert [tweet.dates for tweet in tweets] == list(NAMED.values())


def test_easter_falls_on_its_known_days():
    known = [date(1954, 4, 18), date(1981, 4, 19), date(2008, 3, 23), date(2025, 4, 20), date(2038, 4, 25)]
    assert [easter(day.year) for day in known] == known


@seeded
@given(moments, moments, st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%A, %B %d %Y"]))
def test_a_full_date_means_the_same_whenever_it_is_posted(now, then, form):
    assert days_in(f"it is on {then:{form}} at noon", now) == [then.date()]


@seeded
@given(moments, st.integers(-150, 150))
def test_a_date_without_a_year_is_the_nearest_one(now, gap):
    day = now.date() + timedelta(gap)
    assert days_in(f"on {MONTHS[day.month - 1]} {day.day}", now) == [day]


@seeded
@given(moments, st.integers(0, 6))
def test_tense_decides_between_the_last_weekday_and_the_next(now, weekday):
    [past], [future] = (days_in(f"it {verb} shut on {WEEKDAYS[weekday]}", now) for verb in ("was", "will be"))
    assert past.weekday() == future.weekday() == weekday
    assert now.date() - timedelta(6) <= past <= now.date() <= future <= now.date() + timedelta(6)


@seeded
@given(st.lists(st.sampled_from([*NAMED, *NAMELESS, "99 years ago", "-", "31"]) | st.text(max_size=5)), st.datetimes())
def test_any_text_at_any_time_gives_spans_that_are_in_order_and_inside_it(parts, now):
    text = " ".join(parts)
    bounds = [0, *(bound for start, end, _ in find_days(text, now) for bound in (start, end)), len(text)]
    assert bounds == sorted(bounds)
