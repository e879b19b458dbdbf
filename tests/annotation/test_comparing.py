import pytest

from annotation.gold.importing import import_gold
from annotation.scoring.sweeps import launch_sweep
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.jobs.models import Job
from extraction.models import Run
from tests.annotation.scenes import tuple_of
from tests.clients import api_client, page_client
from tests.factories import finish, make_documents, make_run


def test_two_runs_show_their_scores_differing_settings_and_events_gained_and_lost(posts, owner):
    strike, recall, win = (tuple_of(posts, name, "news") | {"key": name} for name in ("Norvale", "Quillon", "Kestrel"))
    import_gold(posts, None, [("a.csv", b"entities,keywords\nNorvale,news\nKestrel,news")])
    a = make_run(posts, [strike, recall], settings={"seed": 0, "events": 5})
    b = make_run(posts, [win, strike | {"key": "another"}], settings={"seed": 0, "events": 9})
    client, address = api_client(owner), f"/api/v1/runs/{a.pk}/compare/{b.pk}/"
    found = client.get(address).json()
    assert [found[side]["measures"]["with_keywords"]["f1"] for side in "ab"] == [0.5, 1]
    assert found["differences"] == [{"name": "events", "a": 5, "b": 9}]
    assert (len(found["gold_gained"]), found["gold_lost"]) == (1, [])
    for change, name in (("gained", "Kestrel"), ("lost", "Quillon")):
        assert [row["entity"] for row in client.get(f"{address}events/?change={change}").json()["results"]] == [name]
    assert "+50.00" in page_client(owner).get(f"/corpora/{posts.pk}/compare/").text


def test_a_sweep_launches_a_run_for_each_value_and_plots_their_scores(news, owner):
    make_documents(news, [{"id": "a", "text": "李明访问日本。"}])
    import_gold(news, None, [("a.csv", "id,subject,trigger,object\na,李明,访问,日本".encode())])
    client = page_client(owner)
    asked = {"setting": "threshold", "values": "0.05, 1, 1.0", "preset": "default"}
    address = client.post(f"/corpora/{news.pk}/sweeps/new/", asked).url
    assert "Waiting to start" in client.get(address).text
    for run in Run.objects.all():
        finish(run.job)
    points = api_client(owner).get(f"/api/v1{address}").json()["points"]
    assert [(point["value"], point["scores"]["measures"]["all"]["f1"]) for point in points] == [(0.05, 1), (1, 0)]
    page = client.get(address).text
    assert "<title>Best F1: 1 at 0.05</title>" in page
    assert "The best F1 is 100.00%" in page


def test_the_runs_of_a_sweep_are_told_apart_by_their_values_and_cancelled_together(posts, owner):
    make_documents(posts, ["Hello"])
    sweep, client = launch_sweep(posts, owner, "events", [5, 10, 25, 50]), page_client(owner)
    Job.objects.filter(run__settings__events__lte=10).update(state="done")
    for page in ("scores", "judging", "compare"):
        text = client.get(f"/corpora/{posts.pk}/{page}/").text
        assert ("default, events 5" in text, "default, events 10" in text) == (True, True)
    assert f"/sweeps/{sweep.pk}/cancel/" in client.get(f"/sweeps/{sweep.pk}/").text
    client.post(f"/sweeps/{sweep.pk}/cancel/")
    assert [run.job.state for run in sweep.runs.order_by("pk")] == ["done", "done", "cancelled", "cancelled"]


@pytest.mark.parametrize(
    ("setting", "values", "message"),
    [
        ("seed", range(limits.SWEEP_RUNS + 1), "at most"),
        ("seed", [1, "1"], "two different"),
        ("events", [5, "many"], "events"),
        ("colour", [1, 2], "no setting"),
    ],
)
def test_a_sweep_that_cannot_be_done_launches_nothing(posts, owner, setting, values, message):
    make_documents(posts, ["Hello"])
    with pytest.raises(Refusal, match=message):
        launch_sweep(posts, owner, setting, values)
    assert not Run.objects.exists()
