"""A large story opens into what happened within it."""

import pytest

from extraction.pipeline.findings import sentence_of
from tests.extraction.lem.invented import MARATHON, chatter, day, extract, posts

QUAKE = [
    "Strong earthquake hits Lisbon, buildings damaged",
    "Earthquake in Lisbon: buildings shake across the city",
    "Powerful earthquake strikes Lisbon",
]
REACTIONS = [
    "Praying for everyone in Lisbon after the earthquake",
    "My thoughts are with Lisbon, what an awful earthquake",
    "I can't believe the earthquake in Lisbon",
    "Stay safe Lisbon, this earthquake is so sad",
    "Hope my friends in Lisbon are ok after that earthquake",
    "Heartbroken by the Lisbon earthquake pictures",
]
AIRPORT = [
    "RT @newsdesk: Lisbon airport closes its runway after the earthquake, flights diverted http://t.co/a1",
    "RT @wire: Flights diverted as Lisbon airport closes cracked runway after earthquake http://t.co/b2",
    "RT @paper: Lisbon earthquake: airport runway closed and flights diverted, officials say http://t.co/c3",
]
DONATION = [
    "Rui Calado donates two million euros to the Lisbon earthquake fund",
    "Footballer Rui Calado donates millions to Lisbon earthquake fund",
    "Lisbon earthquake fund gets two million euros as Rui Calado donates his wages",
]


def story():
    rows = posts(QUAKE, 90, day=1, hour=6, hours=6) + posts(AIRPORT, 30, day=2, hour=9, hours=2)
    rows += posts(DONATION, 24, day=3, hour=15, hours=2) + posts(MARATHON, 12, day=5) + chatter(7)
    for number, count in enumerate((150, 90, 50)):
        rows += posts(REACTIONS, count, day=1 + number, hour=7, hours=17)
    return rows


@pytest.fixture(scope="module")
def rows():
    return story()


@pytest.fixture(scope="module")
def found(rows):
    return extract(rows)


def headline(finding, rows):
    return sentence_of(rows[finding.most_telling.document]["text"], finding.most_telling.spans)


def developments(found, rows):
    return sorted((f for f in found if f.parent), key=lambda finding: rows[finding.first_report]["time"])


def test_each_development_has_its_parent_and_slots_of_its_own_and_reactions_are_none(found, rows):
    quake, (airport, donation) = found[0], developments(found, rows)
    assert (quake.parent, quake.location, quake.date) == (None, "Lisbon", day(1))
    assert (airport.parent, airport.date, airport.size) == (quake.rank, day(2), 30)
    assert set(airport.keywords) <= {"airport", "runway", "flights", "diverted", "closes"}
    assert (donation.parent, donation.entity, donation.date) == (quake.rank, "Rui Calado", day(3))
    assert [finding.entity for finding in found if not finding.parent][1:] == ["Tomas Okafor"]


def test_an_event_holds_the_posts_of_its_developments_and_outranks_them(found, rows):
    held = {evidence.document for evidence in found[0].evidence}
    assert all({evidence.document for evidence in one.evidence} < held for one in developments(found, rows))
    assert [finding.rank for finding in found] == [1, 2, 3, 4]
    assert [finding.importance for finding in found] == sorted((f.importance for f in found), reverse=True)
    assert all(0 < finding.score <= 1 for finding in found)


def test_an_events_headline_is_an_early_report_and_has_no_prefix_or_link(found, rows):
    assert headline(found[0], rows).startswith(tuple(QUAKE))
    assert headline(developments(found, rows)[0], rows) in {
        text.split(": ", 1)[1].split(" http")[0] for text in AIRPORT
    }


def test_a_stray_post_long_before_the_rest_is_not_the_first_report():
    rows = posts(MARATHON, 30, day=3) + posts(MARATHON[:1], 1, day=2, hour=20) + chatter(7)
    (event,) = extract(rows)
    assert event.size == 31
    assert rows[event.first_report]["time"].startswith(f"{day(3)}T12")


def test_a_number_of_events_keeps_their_developments(rows):
    assert [finding.parent for finding in extract(rows, events=1)] == [None, 1, 1]


def test_undated_posts_among_dated_ones_join_their_development(rows):
    undated = [{"id": f"u{row['id']}", "text": row["text"]} for row in posts(DONATION, 6)]
    (donation,) = (finding for finding in extract(rows + undated) if finding.entity == "Rui Calado")
    assert (donation.parent, donation.date, donation.size) == (1, day(3), 30)


def test_a_report_with_a_side_issue_of_its_own_is_not_the_headline(rows):
    rumour = "Strong earthquake hits Lisbon, buildings damaged, city shakes as army tests secret weapon, blogger claims"
    elsewhere = ["My blogger friend claims the army has a secret", "Coffee is my secret weapon for tests"]
    with_rumour = rows + posts([rumour], 1, day=1, hour=6, hours=0.1) + posts(elsewhere, 6, day=4, hours=60)
    assert "secret weapon" not in headline(extract(with_rumour)[0], with_rumour)
