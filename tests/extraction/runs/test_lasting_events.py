import datetime

import pytest
from django.utils import timezone

from corpora.models import Dictionary
from eventsite.jobs.steps import do_next
from extraction.exploring.columns import columns_of
from extraction.lasting.current import current_run
from extraction.runs.services import delete_run, launch_run, make_current
from tests.clients import api_client, page_client
from tests.extraction.runs.running import by_entity, corpus_with, finished, run_on
from tests.factories import make_documents, make_user

MAY_6, MAY_8 = "2024-05-06T00:00Z", "2024-05-08T00:00Z"
ONE_DAY = {"since": datetime.date(2024, 5, 7)}


def marks(run):
    return {entity: change for entity, change in by_entity(run, "change").items() if change}


def test_a_later_run_keeps_keys_and_marks_what_added_documents_report():
    corpus = corpus_with("fire a", "win")
    first = run_on(corpus)
    make_documents(corpus, ["fire b", "flood"])
    second = run_on(corpus)
    assert (marks(first), marks(second)) == ({}, {"fire": "grown", "flood": "new"})
    assert by_entity(first, "key").items() < by_entity(second, "key").items()
    assert len(set(by_entity(second, "key").values())) == 3
    assert marks(run_on(corpus)) == {}


@pytest.mark.parametrize("trial", [{"preset": "other"}, ONE_DAY, {"settings": {"seed": 3}}], ids=str)
def test_a_trial_is_not_current_and_leaves_the_news_to_the_next_real_run(trial):
    corpus = corpus_with({"text": "fire", "time": MAY_6})
    first = run_on(corpus)
    make_documents(corpus, [{"text": "win", "time": MAY_8}])
    tried = run_on(corpus, **trial)
    assert (tried.trial, current_run(corpus.pk)) == (True, first)
    assert marks(tried) == ({"win": "new"} if "settings" in trial else {})
    real = run_on(corpus)
    assert (marks(real), current_run(corpus.pk)) == ({"win": "new"}, real)
    assert by_entity(real, "key")["win"] == by_entity(tried, "key")["win"]


def test_an_event_is_not_new_again_after_its_runs_are_deleted():
    corpus = corpus_with("fire a")
    first = run_on(corpus)
    key = by_entity(first, "key")["fire"]
    delete_run(first)
    make_documents(corpus, ["fire b"])
    second = run_on(corpus)
    assert (marks(second), by_entity(second, "key")) == ({"fire": "grown"}, {"fire": key})


def test_a_piece_of_an_older_event_is_no_news_and_a_new_development_is():
    corpus = corpus_with("fire a", "fire b", "fire c", "fire d")
    run_on(corpus)
    corpus.documents.filter(text__in=["fire c", "fire d"]).update(text="smoke")  # As if the method now parted them.
    make_documents(corpus, ["fire e", "smoke", "fire/roof"])
    second = run_on(corpus)
    assert marks(second) == {"fire": "grown", "smoke": "grown", "fire/roof": "new"}
    assert len(set(by_entity(second, "key").values())) == 3


@pytest.mark.parametrize(("before", "added", "surged"), [(2, 25, True), (2, 10, False), (10, 25, False)])
def test_a_surge_multiplies_an_event_by_more_than_a_handful(before, added, surged):
    corpus = corpus_with(*["debate"] * before)
    run_on(corpus)
    make_documents(corpus, ["debate"] * added)
    assert list(run_on(corpus).events.values_list("change", "surged")) == [("grown", surged)]


def test_a_surge_that_comes_over_several_runs_is_marked_once():
    corpus = corpus_with("debate", "debate")
    run_on(corpus)
    corpus.coverage.update(reached_at=timezone.now() - datetime.timedelta(days=1))
    surged = []
    for _ in range(3):
        make_documents(corpus, ["debate"] * 12)
        run = run_on(corpus)
        surged.append((run.events.get().surged, bool(columns_of(run).surged[0])))
    assert surged == [(False, False), (True, True), (False, False)]


def test_only_the_triples_of_added_articles_are_marked_and_a_rewording_marks_none():
    corpus = corpus_with("fire a", "win", kind="articles")
    first = run_on(corpus, settings={"triples": True})
    make_documents(corpus, ["fire b", "flood"])
    second = run_on(corpus, settings={"triples": True})
    assert list(second.events.order_by("rank").values_list("entity", "change")) == [
        *[("fire", ""), ("fire", "grown"), ("flood", "new"), ("win", "")]
    ]
    Dictionary.objects.create(corpus=corpus, kind="blocked").entries.create(text="x")
    reworded = run_on(corpus, settings={"triples": True, "keyword": "reworded"})
    assert marks(reworded) == {}
    assert set(first.events.values_list("key")) < set(reworded.events.values_list("key"))


def test_pinned_settings_stay_the_corpus_s_own_when_somebody_runs_the_defaults():
    corpus = corpus_with("fire")
    run_on(corpus)
    pinned = finished(make_current(run_on(corpus, "other"), None))
    assert run_on(corpus).trial
    assert current_run(corpus.pk) == pinned
    assert run_on(corpus, "other") == current_run(corpus.pk)


def test_a_run_that_ends_after_one_with_more_documents_does_not_become_current():
    corpus = corpus_with("fire")
    slow = launch_run(corpus, None)
    make_documents(corpus, ["win"])
    quick = run_on(corpus)
    assert (finished(slow).is_done, current_run(corpus.pk)) == (True, quick)


def test_of_two_runs_at_once_only_one_becomes_current_with_the_same_news():
    corpus = corpus_with("fire")
    run_on(corpus)
    make_documents(corpus, ["win"])
    first = launch_run(corpus, None)
    while first.job.stage_name != "Storing":
        do_next(job=first.job)
        first.job.refresh_from_db()
    second = run_on(corpus)
    assert (finished(first).adopted_at, current_run(corpus.pk)) == (None, second)


def test_the_permanent_address_follows_an_event_into_later_runs_and_into_what_swallowed_it():
    owner = make_user()
    corpus = corpus_with("fire a", "fire b", "smoke", owner=owner)
    keys = by_entity(run_on(corpus), "key")
    corpus.documents.filter(text="smoke").update(text="fire c")
    make_documents(corpus, [{"id": "late", "text": "fire d"}])
    second = run_on(corpus)
    run_on(corpus, "other")
    fire, page, api = second.events.get(), page_client(owner), api_client(owner)
    for key in keys.values():
        assert page.get(f"/corpora/{corpus.pk}/events/{key}/").url == f"/events/{fire.pk}/"
        assert api.get(f"/api/v1/corpora/{corpus.pk}/events/{key}/").json()["key"] == keys["fire"]
    assert page.get(f"/corpora/{corpus.pk}/events/0123/").status_code == 404

    history = api.get(f"/api/v1/events/{fire.pk}/history/").json()
    assert ([addition["documents"] for addition in history["additions"]], history["added"]) == ([1, 3], ["late"])
    assert "Added in this run: 1 post" in page.get(f"/events/{fire.pk}/history/").text


def test_the_events_tab_opens_the_current_events_and_says_what_they_cover():
    owner = make_user()
    corpus = corpus_with({"text": "fire", "time": MAY_6}, owner=owner)
    first = run_on(corpus)
    make_documents(corpus, [{"text": "win", "time": MAY_8}])
    current, trial = run_on(corpus), run_on(corpus, "other")
    make_documents(corpus, ["flood"])
    client = page_client(owner)
    shown = " ".join(client.get(f"/corpora/{corpus.pk}/events/", follow=True).text.split())
    assert "current events, from 2 posts of 6 May 2024 to 8 May 2024." in shown
    assert f"New and grown are since run {first.pk} of" in shown
    assert "1 post has come since" in shown
    assert "A trial" in client.get(f"/runs/{trial.pk}/events/").text
    assert api_client(owner).get(f"/api/v1/corpora/{corpus.pk}/runs/current/").json()["id"] == str(current.pk)
