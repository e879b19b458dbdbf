import datetime
import re

import pytest
from django.utils.html import strip_tags

from eventsite.web import charts
from eventsite.web.highlighting import highlight
from eventsite.web.tags import excerpt, slot

DAY = datetime.date(2020, 3, 5)


def titles(chart):
    return re.findall("<title>(.*?)</title>", chart)


def test_an_emoji_before_a_name_does_not_shift_its_mark():
    assert (
        highlight("🎉👍 Ann wins", [("entity", 3, 6)])
        == '🎉👍 <mark class="slot-entity" title="entity">Ann</mark> wins'
    )


def test_a_slot_is_marked_inside_its_sentence_and_no_text_is_lost_or_doubled():
    marked = highlight("甲访问乙。完", [("trigger", 1, 3), ("sentence", 0, 5), ("object", 2, 99)])
    assert strip_tags(marked) == "甲访问乙。完"
    assert 'title="sentence"><mark class="slot-trigger" title="trigger">访</mark>' in marked


def test_markup_in_users_text_stays_text():
    text = "<script>&"
    for html in [highlight(text, [("entity", 1, 4)]), excerpt(text, "<scr"), slot("entity", text)]:
        assert "<script" not in html
        assert "&lt;script&gt;&amp;" in re.sub("</?mark[^>]*>", "", html)
    assert text not in charts.bars([charts.Bar(text, 1, text)], text)
    assert text not in charts.lines([charts.Series(text, [(0, 1)])], text, text)


def test_an_excerpt_shows_a_match_far_into_the_text():
    shown = excerpt("a" * 5000 + "Needle" + "b" * 5000, "needle")
    assert re.fullmatch('…a{60}<mark class="slot-match" title="match">Needle</mark>b+…', shown)


def test_a_timeline_shows_quiet_days_and_links_the_others():
    chart = charts.timeline({DAY: 2, DAY.replace(day=7): 1500}, "Posts", lambda first, last: f"/{first}/{last}")
    assert titles(chart) == ["5 Mar 2020: 2", "6 Mar 2020: 0", "7 Mar 2020: 1,500"]
    assert re.findall('href="(.*?)"', chart) == ["/2020-03-05/2020-03-05", "/2020-03-07/2020-03-07"]


@pytest.mark.parametrize(
    ("first", "last", "label"),
    [
        (DAY, datetime.date(2021, 1, 1), "Week of 2 Mar 2020: 3"),
        (DAY, datetime.date(2025, 12, 31), "Mar 2020: 3"),
        (DAY, datetime.date(2060, 1, 1), "2020: 3"),
        (datetime.date(1900, 1, 1), datetime.date.max, "1900s: 3"),
    ],
)
def test_a_long_timeline_has_wider_bars_that_lose_no_count(first, last, label):
    shown = titles(charts.timeline({first: 1, first + datetime.timedelta(1): 2, last: 4}, "Posts"))
    assert (shown[0], shown[-1][-3:]) == (label, ": 4")
    assert len(shown) <= charts.MOST_BARS


def test_lines_place_points_by_their_values():
    chart = charts.lines([charts.Series("F1", [(10, 0.25), (30, 1)])], "Scores", y_range=(0, 1))
    assert 'points="0.00,75.00 100.00,0.00"' in chart


def test_charts_of_nothing_are_empty():
    assert charts.timeline({}, "") == charts.lines([], "") == charts.sparkline([0, 0]) == ""
