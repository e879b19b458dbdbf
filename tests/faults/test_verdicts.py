"""People's work, while things break and while it is backed up."""

import contextlib
import threading

import pytest
import requests
from django.conf import settings

from eventsite.accounts.services import create_token
from eventsite.backup.restoring import restore
from eventsite.backup.writing import back_up
from eventsite.database import reconnect
from tests.factories import make_documents, make_member, make_run
from tests.processes import kill, wait_for


@pytest.fixture
def run(site, corpus):
    site.token = create_token(make_member(corpus, "owner"), "tests", False)[1]
    documents = make_documents(corpus, ["Somebody wins"])
    return make_run(
        corpus, [{"entity": f"Runner {n}", "keywords": ["wins"], "mentions": documents} for n in range(2000)]
    )


@contextlib.contextmanager
def judging(site, run):
    """Somebody judges one event after another. Gives the ids of the verdicts that the site has acknowledged."""
    acknowledged, stop = [], threading.Event()
    events = list(run.events.values_list("pk", flat=True))

    def judge():
        while not stop.wait(0.02):
            verdict = {"event": str(events[len(acknowledged)]), "answer": "correct"}
            with contextlib.suppress(AssertionError, requests.RequestException):
                acknowledged.append(int(site.api("POST", f"corpora/{run.corpus_id}/verdicts/", json=verdict)["id"]))

    annotator = threading.Thread(target=judge)
    annotator.start()
    try:
        yield acknowledged
    finally:
        stop.set()
        annotator.join()


def wait_for_more(acknowledged):
    wanted = len(acknowledged) + 5
    wait_for(lambda: len(acknowledged) >= wanted, "more verdicts")


def test_no_acknowledged_verdict_is_lost_when_the_web_server_and_postgresql_are_killed(site, corpus, run):
    with judging(site, run) as acknowledged:
        wait_for_more(acknowledged)
        kill(*site.children("web"))
        wait_for_more(acknowledged)
        server = settings.EMBEDDED_DATABASE.server()
        kill(server, *server.children())
        wait_for_more(acknowledged)
    reconnect()
    assert sorted(corpus.verdicts.values_list("pk", flat=True)) == acknowledged


@pytest.mark.slow
def test_a_backup_and_a_restore_on_a_site_in_use_bring_back_the_same_scores(site, corpus, run, tmp_path):
    with judging(site, run) as acknowledged:
        wait_for_more(acknowledged)
        before_the_backup = set(acknowledged)
        back_up(tmp_path / "busy.zip")
        wait_for_more(acknowledged)
    scores = site.api("GET", f"runs/{run.pk}/scores/")
    back_up(tmp_path / "quiet.zip")

    with judging(site, run) as acknowledged:
        wait_for_more(acknowledged)
        restore(tmp_path / "busy.zip", replace=True)
        wait_for_more(acknowledged)
    assert before_the_backup <= set(corpus.verdicts.values_list("pk", flat=True))

    corpus.verdicts.all().delete()
    assert site.api("GET", f"runs/{run.pk}/scores/") != scores
    restore(tmp_path / "quiet.zip", replace=True)
    assert site.api("GET", f"runs/{run.pk}/scores/") == scores
