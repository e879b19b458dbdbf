"""The test's side of `tests.faults.gates`: starting jobs, and catching their steps."""

import datetime
import io
import itertools
import json
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.db import transaction
from django.db.models.functions import Now

from corpora.imports.service import start_import
from eventsite.jobs.models import Step
from extraction.runs.services import launch_run
from tests.processes import wait_for

HAPPENINGS = [
    "Maria Lindqvist wins the marathon in Oslo",
    "Norvane Airlines cancels flights after a strike in Lisbon",
    "President Tomas Okafor resigns over the budget in Nairobi",
    "Helix Motors recalls electric trucks in Detroit",
]
FRAMES = ["{}", "Breaking: {}", "{} today", "Just in: {}", "Confirmed: {}", "{}, reports say"]
TWEETS = [
    {
        "id": f"{day}{turn:02}",
        "text": frame.format(text) + "!" * marks,
        "created_at": f"2024-05-0{day}T12:{turn:02}:00Z",
    }
    for day, text in enumerate(HAPPENINGS, 1)
    for turn, (frame, marks) in enumerate(itertools.product(FRAMES, range(5)))
]
ARTICLES = [
    {"id": str(number), "title": f"{who}{what}", "text": f"{who}昨天{what}。", "date": "2024-05-02"}
    for number, (who, what) in enumerate(
        itertools.product(
            [
                f"{city}{body}"
                for city in ("北京", "上海", "广州", "成都")
                for body in ("市政府", "大学", "银行", "医院")
            ],
            ["发布年度报告", "访问法国", "举办运动会", "收购两家公司", "公布调查结果"],
        )
    )
]
DOCUMENTS = {"tweets": TWEETS, "articles": ARTICLES}


@dataclass
class Held:
    stage: int
    worker: psutil.Process


class Bench:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.environment = {
            "DATABASE_URL": database_url,
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            "PYTHONPATH": Path(__file__).parents[2],
            "GATES": folder,
        }

    @transaction.atomic
    def start_import(self, corpus, order=None):
        lines = "\n".join(map(json.dumps, DOCUMENTS[corpus.kind])).encode()
        return self._with_order(start_import(corpus, None, [("documents.jsonl", io.BytesIO(lines))]).job, order)

    @transaction.atomic
    def start_run(self, corpus, order=None):
        corpus.runs.done().update(preparation="")  # So that it goes through every stage itself.
        return self._with_order(launch_run(corpus, None).job, order)

    def _with_order(self, job, order):
        if order:
            (self.folder / f"{job.pk}.order").write_text(order)
        return job

    def held_steps(self, job):
        """A held step of each stage in turn, until the job ends. It is let go when the next is asked for."""
        while True:
            wait_for(lambda: self._held(job) or has_ended(job), "a step to be held")
            if not (gate := self._held(job)):
                return
            yield Held(int(gate.stem.partition("-")[2]), psutil.Process(int(gate.readlink().name)))
            gate.with_suffix(".open").touch()

    def _held(self, job):
        gates = self.folder.glob(f"{job.pk}-*.held")
        return next((gate for gate in gates if not gate.with_suffix(".open").exists()), None)

    def attempts(self, job):
        """The stage, step number and process id of each attempt that did its work."""
        lines = (self.folder / f"{job.pk}.attempts").read_text().splitlines()
        return [tuple(map(int, line.split())) for line in lines]


def has_ended(job):
    job.refresh_from_db()
    return not job.is_active


def until_done(job):
    wait_for(lambda: has_ended(job), f"{job} to end")
    assert (job.state, job.error) == ("done", "")
    return job


def skip_the_timeout(job):
    """As if a minute had passed. On a slow machine a short timeout would take live steps for dead."""
    job.steps.filter(state=Step.State.RUNNING).update(heartbeat=Now() - datetime.timedelta(minutes=1))


def results(job):
    """All that a run has stored, free of ids."""
    events = job.run.events.order_by("rank").values_list(
        "rank", "entity", "keywords", "object", "date", "score", "size"
    )
    mentions = job.run.mentions.order_by("event__rank", "position")
    assert events
    return list(events), list(mentions.values_list("event__rank", "document__external_id", "spans"))
