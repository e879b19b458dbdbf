import pytest
from django.db import transaction

from corpora.models import Corpus
from eventsite.jobs import plans, services
from tests.factories import make_corpus


class TrialPlan(plans.Plan):
    """Three steps, none, then one. Each leaves a row behind, and then does whatever the test put in `during`."""

    during = staticmethod(lambda plan, progress: None)

    def stages(self):
        return ["Three", "None", "One"]

    def steps(self, stage):
        return [3, 0, 1][stage]

    def work(self, stage, number, progress):
        Corpus.objects.create(name=f"{stage}.{number}", description="trace")
        self.during(self, progress)

    def finish(self):
        Corpus.objects.create(name="finished", description="trace")

    def clean_up(self):
        Corpus.objects.create(name=f"cleaned up when {self.job.state}", description="trace")


@pytest.fixture
def start_job(db, monkeypatch):
    monkeypatch.setattr(plans, "import_string", lambda path: TrialPlan)

    def start(user=None):
        with transaction.atomic():
            job = services.new_job("run", make_corpus().pk, user)
            services.start(job)
        return job

    return start


@pytest.fixture
def job(start_job):
    return start_job()


@pytest.fixture
def during_steps(monkeypatch):
    return lambda action: monkeypatch.setattr(TrialPlan, "during", staticmethod(action))


@pytest.fixture
def trace():
    return lambda: list(Corpus.objects.filter(description="trace").order_by("pk").values_list("name", flat=True))
