import datetime

from django.conf import settings
from django.db import models
from django.db.models.functions import Now


def silence() -> datetime.timedelta:
    """How long a step or a worker may go unheard before it counts as dead."""
    return datetime.timedelta(seconds=getattr(settings, "HEARTBEAT_TIMEOUT", 20))


class Job(models.Model):
    class Kind(models.TextChoices):
        IMPORT = "import"
        RUN = "run"
        DICTIONARY = "dictionary"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=16, choices=Kind)
    corpus = models.ForeignKey("corpora.Corpus", models.CASCADE, related_name="jobs")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="jobs")
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    stages = models.JSONField(default=list, help_text="Each stage's name, and its seconds once it is done.")
    code = models.CharField(max_length=32, blank=True, help_text="A hash of the code that laid out its stages.")
    stage = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0, help_text="From 0 to 1, over all stages.")
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def stage_name(self) -> str:
        return self.stages[self.stage]["name"] if self.stage < len(self.stages) else ""

    @property
    def seconds(self) -> float:
        """The time that its finished stages took."""
        return sum(stage["seconds"] or 0 for stage in self.stages)

    def is_stranded(self) -> bool:
        """Whether it waits for a worker when none is running."""
        recently = Now() - silence()
        return (
            self.is_active
            and not Worker.objects.filter(seen_at__gt=recently).exists()
            and not self.steps.filter(state=Step.State.RUNNING, heartbeat__gt=recently).exists()
        )


class Step(models.Model):
    """One piece of a job's current stage. Only the attempt that holds the token can finish it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"

    job = models.ForeignKey(Job, models.CASCADE, related_name="steps")
    queue = models.CharField(max_length=16)
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    token = models.UUIDField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(db_default=Now())
    progress = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"step {self.number} of job {self.job_id}"


class Worker(models.Model):
    name = models.CharField(primary_key=True, max_length=300)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
