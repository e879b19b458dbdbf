import signal

import pytest

from eventsite import limits
from eventsite.jobs.disk import fail_jobs_if_disk_is_full
from eventsite.jobs.services import cancel
from tests.factories import make_corpus
from tests.faults.bench import TWEETS, has_ended, results, until_done
from tests.processes import wait_for


@pytest.mark.parametrize("kind", ["tweets", pytest.param("articles", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_two_workers_with_no_shared_disk_find_the_same_events_as_one(bench, start_gated_worker, tmp_path, kind):
    alone, shared = make_corpus(kind=kind), make_corpus(kind=kind)
    start_gated_worker(EVENTSITE_HOME=tmp_path / "first")
    until_done(bench.start_import(shared))
    until_done(bench.start_import(alone))
    start_gated_worker(EVENTSITE_HOME=tmp_path / "second")

    job = bench.start_run(shared, "hold")
    for _ in bench.held_steps(job):
        wait_for(lambda: job.steps.exclude(state="done").count() == 1, "the other worker to do the other steps")
    assert len({process for _, _, process in bench.attempts(job)}) == 2

    blocker = bench.start_run(shared, "hold")
    next(bench.held_steps(blocker))  # Keeps one of the two busy.
    assert results(until_done(job)) == results(until_done(bench.start_run(alone)))


def test_a_long_run_does_not_hold_up_an_import(bench, corpus, start_gated_worker):
    start_gated_worker()
    until_done(bench.start_import(corpus))
    run = bench.start_run(corpus, "hold")
    next(bench.held_steps(run))
    until_done(bench.start_import(make_corpus()))
    assert not has_ended(run)


@pytest.mark.slow
def test_a_stopped_worker_hands_its_step_back_at_no_cost(bench, corpus, start_gated_worker):
    worker, job = start_gated_worker(), bench.start_import(corpus, "hold")
    next(bench.held_steps(job))
    assert worker.stop() == 0
    assert list(job.steps.values_list("state", "tries")) == [("queued", 0)]
    start_gated_worker()
    until_done(job)


def test_the_step_of_a_killed_worker_is_picked_up_by_itself(bench, corpus, start_gated_worker):
    worker, job = start_gated_worker(), bench.start_import(corpus, "hold")
    held = next(bench.held_steps(job))
    held.worker.kill()
    worker.stop(signal.SIGKILL)
    start_gated_worker(EVENTSITE_HEARTBEAT_TIMEOUT=5)
    until_done(job)
    assert corpus.documents.count() == len(TWEETS)


@pytest.mark.slow
def test_a_frozen_worker_loses_its_step_and_its_locks(bench, corpus, start_gated_worker):
    start_gated_worker()
    job = bench.start_import(corpus, "hold")
    for held in bench.held_steps(job):
        held.worker.suspend()
        try:
            start_gated_worker(EVENTSITE_HEARTBEAT_TIMEOUT=5)
            until_done(job)
        finally:
            held.worker.resume()
    until_done(bench.start_import(make_corpus()))
    assert corpus.documents.count() == len(TWEETS)


@pytest.mark.slow
def test_a_job_can_be_cancelled_at_each_stage_and_leaves_nothing(bench, corpus, start_gated_worker):
    start_gated_worker()
    upload = bench.start_import(corpus, "hold")
    next(bench.held_steps(upload))
    cancel(upload)
    assert not corpus.documents.exists()
    until_done(bench.start_import(corpus))
    until_done(bench.start_run(corpus))

    whole = until_done(bench.start_run(corpus))
    for stage in sorted({stage for stage, _, _ in bench.attempts(whole)}):
        job = bench.start_run(corpus, "hold")
        for held in bench.held_steps(job):
            if held.stage == stage:
                cancel(job)
    assert results(until_done(bench.start_run(corpus))) == results(whole)
    cancelled = corpus.runs.filter(job__state="cancelled")
    assert len(cancelled) == len({stage for stage, _, _ in bench.attempts(whole)})
    assert not any(run.events.exists() or run.mentions.exists() or run.handovers.exists() for run in cancelled)


def test_a_job_that_runs_out_of_memory_or_disk_fails_at_once_and_says_so(bench, corpus, start_gated_worker):
    start_gated_worker()
    for order, cause in [
        ("exhaust memory", "ran out of memory"),
        ("fill the worker's disk", "disk is full"),
        ("fill the database's disk", "disk is full"),
    ]:
        job = bench.start_import(corpus, order)
        wait_for(lambda: has_ended(job))  # noqa: B023
        assert (job.state, len(bench.attempts(job))) == ("failed", 1)
        assert cause in job.error
    assert not corpus.documents.exists()
    until_done(bench.start_import(corpus))


@pytest.mark.slow
def test_a_step_that_kills_its_worker_every_time_fails_after_three_tries(bench, corpus, start_gated_worker):
    start_gated_worker(EVENTSITE_HEARTBEAT_TIMEOUT=3)
    job = bench.start_import(corpus, "be killed for using too much memory")
    wait_for(lambda: has_ended(job))
    assert job.state == "failed"
    assert "tried 3 times" in job.error
    assert "out of memory" in job.error
    assert not corpus.documents.exists()


def test_a_job_is_stopped_before_it_fills_the_embedded_database_s_disk(bench, corpus, start_gated_worker, monkeypatch):
    start_gated_worker()
    job = bench.start_import(corpus, "hold")
    for _ in bench.held_steps(job):
        fail_jobs_if_disk_is_full()
        assert not has_ended(job)
        monkeypatch.setattr(limits, "SPARE_DISK_BYTES", 2**60)
        fail_jobs_if_disk_is_full()
    assert (job.state, corpus.documents.count()) == ("failed", 0)
    assert "disk is full" in job.error
