import contextlib
import datetime
import errno
import os
import signal

import pytest
from django import db
from django.utils import timezone

from eventsite import limits
from eventsite.errors import Refusal
from eventsite.jobs import local, plans, services, steps, tasks, watchdog
from eventsite.jobs.local import complete
from eventsite.jobs.models import Job, Step, Worker
from eventsite.jobs.upgrading import restart_outdated_jobs
from tests.factories import finish, make_user
from tests.processes import wait_for

WHOLE = ["0.0", "0.1", "0.2", "2.0", "finished", "cleaned up when done"]


def fall_silent():
    Step.objects.update(heartbeat=timezone.now() - datetime.timedelta(hours=1))


def raising(error):
    def action(plan, progress):
        raise error

    return action


def test_stages_follow_one_another_and_each_is_timed(job, trace):
    finish(job)
    assert (job.state, job.progress, trace()) == ("done", 1, WHOLE)
    assert all(stage["seconds"] >= 0 for stage in job.stages)


def test_progress_counts_the_steps_of_the_present_stage(job):
    steps.do_next(job=job)
    job.refresh_from_db()
    assert (job.state, job.stage_name, job.progress) == ("running", "Three", pytest.approx(1 / 9))


def test_a_task_delivered_twice_takes_effect_once(transactional_db, job, trace):
    tasks.do_step("runs")
    tasks.do_step("runs")
    assert trace() == WHOLE


def test_a_task_leaves_other_queues_alone(transactional_db, job, trace):
    tasks.do_step("imports")
    assert trace() == []


def test_a_small_job_does_not_wait_for_all_steps_of_an_earlier_one(start_job):
    first, second = start_job(), start_job()
    assert [steps.claim().job for _ in range(2)] == [first, second]


def test_a_silent_step_is_done_again_and_its_first_attempt_cannot_commit(job, trace):
    first_attempt = steps.claim()
    fall_silent()
    watchdog.recover_dead_steps()
    second_attempt = steps.claim()
    steps.perform(first_attempt)
    assert trace() == []
    steps.perform(second_attempt)
    finish(job)
    assert trace() == WHOLE


def test_a_step_whose_worker_dies_three_times_fails_the_job(job):
    for _ in range(3):
        steps.claim()
        fall_silent()
        watchdog.recover_dead_steps()
    job.refresh_from_db()
    assert job.state == "failed"
    assert "“Three” was tried 3 times" in job.error


def test_a_step_at_work_when_its_job_is_cancelled_leaves_nothing(job, trace):
    step = steps.claim()
    services.cancel(job)
    steps.perform(step)
    assert (job.state, trace(), steps.claim()) == ("cancelled", ["cleaned up when cancelled"], None)


def test_cancelling_a_finished_job_changes_nothing(job, trace):
    services.cancel(finish(job))
    assert (job.state, trace()) == ("done", WHOLE)


def test_a_long_step_shows_its_progress_and_stops_once_cancelled(transactional_db, job, during_steps, trace):
    def work_until_stopped(plan, progress):
        progress(0.6)
        wait_for(lambda: Job.objects.get(pk=job.pk).progress == pytest.approx(0.6 / 9))
        other = db.connections.create_connection("default")
        other.cursor().execute("DELETE FROM jobs_step")
        other.close()
        wait_for(lambda: progress(0.6))

    during_steps(work_until_stopped)
    steps.do_next()
    assert (Job.objects.get().error, trace()) == ("", [])


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (Refusal("No text in “a\0\ud800”."), "No text in “a?”."),
        (MemoryError(), "ran out of memory"),
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full"),
        (KeyError("/private/path"), "An internal error (KeyError)"),
        (db.OperationalError("connection lost"), "was tried 3 times. The database failed"),
    ],
)
def test_a_failing_step_ends_the_job_with_a_reason_and_leaves_nothing(job, during_steps, trace, error, reason):
    during_steps(raising(error))
    finish(job)
    assert (job.state, trace()) == ("failed", ["cleaned up when failed"])
    assert reason in job.error


def test_waiting_steps_are_announced_again(job, monkeypatch):
    woken = []
    monkeypatch.setattr(watchdog, "wake", lambda queue, count: woken.append(queue))
    watchdog.wake_for_waiting_steps()
    assert woken == []
    fall_silent()
    watchdog.wake_for_waiting_steps()
    assert woken == ["runs"]


def test_a_job_is_stranded_only_while_nothing_can_work_on_it(job):
    assert job.is_stranded()
    steps.claim()
    assert not job.is_stranded()
    fall_silent()
    assert job.is_stranded()
    Worker.objects.create(name="here", seen_at=timezone.now())
    assert not job.is_stranded()


def test_a_user_cannot_queue_jobs_without_end(start_job, monkeypatch):
    monkeypatch.setattr(limits, "ACTIVE_JOBS_PER_USER", 1)
    user = make_user()
    first = start_job(user)
    with pytest.raises(Refusal, match="1 jobs waiting or running"):
        start_job(user)
    finish(first)
    assert start_job(user).is_active


def test_a_command_completes_a_job_in_processes_of_its_own(transactional_db, job, trace):
    complete(job)
    assert sorted(trace()) == sorted(WHOLE)


def test_interrupting_the_command_cancels_its_job(transactional_db, job, during_steps):
    def interrupt(job):
        raise KeyboardInterrupt

    during_steps(lambda plan, progress: wait_for(lambda: False))
    with pytest.raises(KeyboardInterrupt):
        complete(job, show=interrupt)
    assert job.state == "cancelled"


@pytest.mark.parametrize("when", ["in a step", "between steps"])
def test_a_command_replaces_a_helper_that_freezes(transactional_db, job, trace, monkeypatch, settings, tmp_path, when):
    settings.HEARTBEAT_TIMEOUT = 2
    name = "_complete" if when == "in a step" else "claim"
    real = getattr(steps, name)

    def freeze_once(*arguments, **options):
        with contextlib.suppress(FileExistsError):
            (tmp_path / "frozen").touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGSTOP)
        return real(*arguments, **options)

    monkeypatch.setattr(steps, name, freeze_once)
    monkeypatch.setattr(local, "usable_cores", lambda: 1)
    complete(job)
    assert sorted(trace()) == sorted(WHOLE)


def test_a_job_begun_by_other_code_starts_over_and_the_old_attempt_cannot_commit(job, trace):
    steps.do_next()
    old_attempt = steps.claim()
    restart_outdated_jobs()
    assert Step.objects.filter(state="queued").count() == 1
    Job.objects.update(code="other")
    restart_outdated_jobs()
    steps.perform(old_attempt)
    finish(job)
    assert trace() == ["0.0", *WHOLE]


def test_a_job_that_this_version_cannot_start_over_fails_with_the_reason(job, monkeypatch):
    def refuse(plan):
        raise Refusal("There is no preset “old”.")

    monkeypatch.setattr(plans.Plan, "start_over", refuse)
    Job.objects.update(code="other")
    restart_outdated_jobs()
    assert Job.objects.get().error == "Eventsite was upgraded before this job had ended. There is no preset “old”."
