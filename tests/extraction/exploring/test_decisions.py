import pytest

from tests.extraction.exploring.conftest import day, exported, link, listed, ranks


@pytest.fixture
def judged(tweet_run, decide):
    decide(1, "wrong")
    decide(2, "corrected", location="Oslo", date=day(3), keywords=["ferry", "strike", "port"])
    return tweet_run


def test_rejected_rows_are_folded_away_with_a_count(client, judged):
    page = client.get(f"/runs/{judged.pk}/events/")
    assert listed(page) == [2, 3]
    rejected = client.get(link(page, "Show 1 rejected"))
    assert listed(rejected) == [1]
    assert ">Rejected</span>" in rejected.text
    assert ">Rejected</span>" in client.get(f"/events/{judged.events.get(rank=1).pk}/").text


def test_a_correction_takes_the_slots_place_in_lists_filters_and_the_pages_exports(client, judged):
    address = f"/runs/{judged.pk}/events/"
    for filters in ({"location": "Norway"}, {"q": "oslo"}, {"keyword": "port"}, {"until": "2024-03-03"}):
        assert listed(client.get(address, filters)) == [2]
    assert listed(client.get(address, {"location": "Bergen"})) == []
    assert "</small> Oslo</span>" in client.get(address).text
    row, _ = exported(client, f"/runs/{judged.pk}/export.jsonl")
    assert (row["location"], row["date"], round(row["latitude"])) == ("Oslo", "2024-03-03", 60)
    page = client.get(f"/events/{judged.events.get(rank=2).pk}/").text
    assert page.index("</small> Oslo") < page.index("The run found") < page.index("</small> Bergen")


@pytest.mark.parametrize("corrected", [False, True])
def test_the_api_gives_the_runs_own_slots_beside_the_verdict_unless_asked(client, judged, corrected):
    asked = {"corrected": "true"} if corrected else {}
    events = client.get(f"/api/v1/runs/{judged.pk}/events/", asked).json()["results"]
    for rows in (events, exported(client, f"/api/v1/runs/{judged.pk}/export.jsonl", **asked)):
        assert [row["verdict"] for row in rows] == ["wrong", "corrected", None]
        assert rows[1]["location"] == ("Oslo" if corrected else "Bergen")
        assert (rows[1]["corrections"]["date"], rows[0]["corrections"]) == ("2024-03-03", None)


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [("approved", [2]), ("kept", [2, 3]), ("unjudged", [3]), ("wrong", [1]), ("correct", []), ("any", [1, 2, 3])],
)
def test_verdicts_are_a_filter(client, judged, verdict, expected):
    assert ranks(client, judged, verdict=verdict) == expected
    assert listed(client.get(f"/runs/{judged.pk}/events/", {"verdict": verdict})) == expected


def test_a_corrected_subject_is_the_events_name(client, stories_run, decide):
    decide(5, "corrected", entity="周岚")
    assert listed(client.get(f"/runs/{stories_run.pk}/entity/", {"name": "周岚"})) == [5]
    [row] = exported(client, f"/runs/{stories_run.pk}/export.jsonl", name="周岚")
    assert (row["subject_name"], row["corrections"]) == ("周岚", {"subject": "周岚"})
