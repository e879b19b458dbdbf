import json

import pytest

from tests.extraction.exploring.conftest import ranks
from tests.factories import make_corpus, make_run


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [1, 2, 3]),
        ({"entity": "Mira Voss"}, [1, 3]),
        ({"entity": "Mira"}, []),
        ({"entity": ""}, [1, 2, 3]),
        ({"location": "Bergen"}, [2]),
        ({"name": "Tromsø"}, [1]),
        ({"keyword": "balloon"}, [1]),
        ({"change": "grown"}, [3]),
        ({"since": "2024-03-02"}, [2, 3]),
        ({"entity": "Mira Voss", "until": "2024-03-03"}, [1]),
        ({"q": "VOSS retires"}, [3]),
        ({"q": "TROMSØ"}, [1]),
        ({"q": "skydive"}, [1]),
        ({"q": "%"}, []),
        ({"q": "ferry\x00"}, [2]),
        ({"ordering": "size"}, [1, 3, 2]),
        ({"ordering": "-date"}, [3, 2, 1]),
    ],
)
def test_tweet_events_are_filtered_searched_and_sorted(client, tweet_run, filters, expected):
    assert ranks(client, tweet_run, **filters) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [1, 2, 3, 4]),
        ({"fold": "true"}, [1, 3, 4]),
        ({"fold": "true", "category": "local"}, [2, 4]),
        ({"q": "北岛"}, [1, 2, 4]),
        ({"subject": "北岛"}, [4]),
        ({"name": "北岛", "trigger": "访问"}, [1, 2]),
        ({"status": "happened"}, [1, 2]),
        ({"status": "negated"}, [3]),
        ({"since": "2024-03-03", "until": "2024-03-04"}, [3]),
    ],
)
def test_news_events_are_filtered_and_a_story_shows_its_best_matching_report(client, news_run, filters, expected):
    assert ranks(client, news_run, **filters) == expected


@pytest.mark.parametrize("ordering", ["date", "-date"])
def test_events_with_no_day_at_all_come_last(client, owner, ordering):
    run = make_run(make_corpus(owner), [{}, {"date": "2024-03-01"}])
    assert ranks(client, run, ordering=ordering) == [2, 1]
    assert ranks(client, run, until="2024-12-31") == [2]


@pytest.mark.parametrize(
    "query",
    ["run__corpus=1", "ordering=key", "since=March", "cursor=x", "limit=0", "new_since=0", "entity=a&entity=b"],
)
def test_what_is_not_allow_listed_is_refused(client, tweet_run, query):
    response = client.get(f"/api/v1/runs/{tweet_run.pk}/events/?{query}")
    assert (response.status_code, response.json()["error"]["code"]) == (400, "invalid")


def test_following_next_and_previous_visits_every_event_once(client, owner):
    run = make_run(make_corpus(owner), [{"size": number % 3} for number in range(7)])
    address, pages = f"/api/v1/runs/{run.pk}/events/?ordering=size&limit=3", []
    while address:
        page = client.get(address).json()
        pages.append([event["rank"] for event in page["results"]])
        address = page["next"]
    assert pages == [[3, 6, 2], [5, 1, 4], [7]]
    assert [event["rank"] for event in client.get(page["previous"]).json()["results"]] == [5, 1, 4]


def test_what_is_new_can_be_asked_against_any_run_of_the_corpus(client, owner):
    corpus = make_corpus(owner, "articles")
    first, second = make_run(corpus, [{"key": "a"}]), make_run(corpus, [{"key": "a"}, {"key": "b"}])
    third = make_run(corpus, [{"key": "c"}, {"key": "b"}, {"key": "d"}, {"key": "a", "story": 3}])
    assert ranks(client, third, new_since=first.pk) == [1, 2]
    assert ranks(client, third, new_since=second.pk) == [1]
    elsewhere = make_run(make_corpus(), [{"key": "c"}])
    assert client.get(f"/api/v1/runs/{third.pk}/events/", {"new_since": elsewhere.pk}).status_code == 400


def test_each_facet_counts_what_choosing_its_value_would_list(client, news_run):
    chosen = {"fold": "true", "object": "北岛"}
    found = client.get(f"/api/v1/runs/{news_run.pk}/facets/", chosen).json()
    assert (found["events"], found["stories"]) == (2, 1)
    assert found["facets"]["trigger"] == [{"value": "访问", "events": 1}]
    assert [tally["value"] for tally in found["facets"]["object"]] == ["北岛", "蓝桥", "灯会"]
    assert found["timeline"] == {"2024-03-01": 1, "2024-03-02": 1}
    for name, tallies in found["facets"].items():
        for tally in tallies:
            assert len(ranks(client, news_run, **chosen | {name: tally["value"]})) == tally["events"]


def test_an_export_holds_exactly_the_filtered_list(client, tweet_run):
    response = client.get(f"/api/v1/runs/{tweet_run.pk}/export.jsonl", {"entity": "Mira Voss", "ordering": "-date"})
    assert [json.loads(line)["rank"] for line in response.getvalue().splitlines()] == [3, 1]
    assert f"harbour-posts-run-{tweet_run.pk}.jsonl" in response["Content-Disposition"]


def test_an_event_has_the_slots_of_its_method_and_string_ids(client, tweet_run, news_run):
    tweet, news = (run.events.get(rank=1) for run in (tweet_run, news_run))
    found = client.get(f"/api/v1/events/{tweet.pk}/").json()
    assert (found["id"], found["document"], found["entity"]) == (str(tweet.pk), "906000000000000000", "Mira Voss")
    assert [hour["documents"] for hour in found["trend"]] == [1, 1, 1]
    assert "subject" not in found
    found = client.get(f"/api/v1/events/{news.pk}/").json()
    assert [found[name] for name in ("subject", "trigger", "object", "location")] == ["林海", "访问", "北岛", None]
    assert found["sentence"] == "林海今天访问北岛。"


def test_mentions_give_offsets_in_code_points_and_every_report_of_a_story(client, tweet_run, news_run):
    page = client.get(f"/api/v1/events/{tweet_run.events.get(rank=1).pk}/mentions/?limit=2").json()
    assert page["results"][0]["spans"][0] == {"slot": "entity", "start": 2, "end": 11, "text": "Mira Voss"}
    assert [mention["document"] for mention in client.get(page["next"]).json()["results"]] == ["906000000000000002"]
    page = client.get(f"/api/v1/events/{news_run.events.get(rank=2).pk}/mentions/").json()
    assert [mention["document"] for mention in page["results"]] == ["a1", "a2"]


def test_nobody_sees_the_events_of_a_run_that_is_not_done(client, owner):
    run = make_run(make_corpus(owner), [{"entity": "Half"}], state="running")
    for address in (f"/api/v1/runs/{run.pk}/{rest}" for rest in ("events/", "facets/", "export.csv")):
        assert "is running" in client.get(address).json()["error"]["message"]
    assert client.get(f"/api/v1/events/{run.events.get().pk}/").status_code == 404
    assert client.get(f"/runs/{run.pk}/events/").url == f"/runs/{run.pk}/"
    assert "Half" not in client.get(f"/runs/{run.pk}/").text
