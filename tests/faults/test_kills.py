"""kill -9 at every stage of an import and of a run."""

import pytest
from django import db
from django.conf import settings

from eventsite.jobs.watchdog import recover_dead_steps
from tests.faults.bench import TWEETS, results, skip_the_timeout, until_done
from tests.processes import kill, wait_for


def kill_the_worker(site, job, held):
    kill(held.worker)
    skip_the_timeout(job)
    recover_dead_steps()


def kill_the_web_server(site, job, held):
    kill(*wait_for(lambda: site.children("web")))


def kill_postgresql(site, job, held):
    server = settings.EMBEDDED_DATABASE.server()
    kill(server, *server.children())
    db.connection.close()


@pytest.mark.slow
@pytest.mark.parametrize("strike", [kill_the_worker, kill_the_web_server, kill_postgresql])
def test_jobs_take_effect_once_and_whole_whatever_is_killed_at_each_stage(site, bench, corpus, strike):
    upload = bench.start_import(corpus, "hold")
    for held in bench.held_steps(upload):
        assert not corpus.documents.exists()
        strike(site, upload, held)
        site.wait_until_healthy()
    until_done(upload)
    corpus.refresh_from_db()
    assert corpus.documents.count() == corpus.document_count == len(TWEETS)

    run, struck = bench.start_run(corpus, "hold"), []
    for held in bench.held_steps(run):
        assert not corpus.runs.done().exists()
        strike(site, run, held)
        site.wait_until_healthy()
        struck.append(run.stages[held.stage]["name"])

    assert results(until_done(run)) == results(until_done(bench.start_run(corpus)))
    assert (struck[0], struck[-1]) == ("Reading", "Storing")
    assert not run.run.handovers.exists()  # Its pre-processing went too, when the second run ended.
