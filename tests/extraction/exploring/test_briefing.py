import re

import pytest

from corpora.models import Corpus
from extraction.exploring import briefing
from extraction.exploring.headlines import opening_of
from extraction.exports import save_events


def by_day(page):
    return {str(day.date): [row.event.rank for row in day.events] for day in page.context["days"]}


def test_it_tells_each_days_events_with_time_place_size_developments_and_source(client, storm_run):
    page = client.get(f"/runs/{storm_run.pk}/briefing/")
    assert by_day(page) == {"2024-03-01": [1], "2024-03-02": [3]}
    told = ["Friday 1 March 2024", "Storm Orla hits the north<", "06:00", "England", "4 posts"]
    told += ['href="https://posts.example/orla"', "Fri 1 Mar, 21:00", "Power is out", "Bridge shut", "Book fair"]
    places = [page.text.index(words) for words in told]
    assert places == sorted(places)


def test_days_are_on_the_corpuss_clock(client, storm_run):
    Corpus.objects.update(time_zone="America/Los_Angeles")
    saved = client.get(f"/api/v1/runs/{storm_run.pk}/export.html").getvalue().decode()
    assert "Thursday 29 February 2024" in saved
    assert "22:00" in saved


def test_it_follows_the_view_and_says_what_it_leaves_out(client, stories_run, monkeypatch):
    address = f"/runs/{stories_run.pk}/briefing/"
    assert by_day(client.get(address)) == {"2024-03-01": [1], "2024-03-02": [2, 3]}
    monkeypatch.setattr(briefing, "EVENTS_IN_ALL", 1)
    page = client.get(address, {"category": "economy"})
    assert by_day(page) == {"2024-03-02": [2]}
    assert "1 of 2 events" in page.text
    assert "category: economy" in page.text
    assert "No event matches" in client.get(address, {"q": "zzz"}).text


def test_the_saved_file_needs_nothing_else_and_keeps_users_text_as_text(tweet_run, tmp_path):
    tweet_run.corpus.documents.update(text="<script>alert(1)</script>")
    save_events(tmp_path / "out.html", tweet_run)
    saved = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert ".briefing h1" in saved
    assert "&lt;script&gt;alert(1)" in saved
    assert re.findall(r"<script|<link|src=|href=|url\(|@import", saved) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Quay opens to the first ferries\nBy A. Lin\nThe U.S. ferry came in at dawn on Monday. It", "on Monday."),
        ("图为码头。\n海港市的新码头在周一清晨迎来了第一班从北岛开来的渡轮。随后", "开来的渡轮。"),
    ],
)
def test_under_a_title_stands_its_articles_first_sentence(body, expected):
    opening = opening_of(body)
    assert opening.endswith(expected)
    assert opening in body.splitlines()[-1]
