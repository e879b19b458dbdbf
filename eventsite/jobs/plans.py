"""What each kind of job has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from django.conf import settings
from django.utils.module_loading import import_string

from eventsite.jobs.models import Job

Progress = Callable[[float], None]


class Plan(ABC):
    """Stages follow one another; the steps of one stage may run at once, on any worker."""

    queue: ClassVar[str] = "runs"

    def __init__(self, job: Job) -> None:
        self.job = job

    @abstractmethod
    def stages(self) -> Sequence[str]:
        """Their names, as users see them."""

    def steps(self, stage: int) -> int:
        """How many steps a stage has. Asked when the stage starts; may be 0."""
        return 1

    @abstractmethod
    def work(self, stage: int, number: int, progress: Progress) -> None:
        """Do one step, inside a transaction that commits at most once.

        `progress` takes a fraction, and raises once the job is cancelled. A `Refusal` fails the job with its message.
        """

    def start_over(self) -> None:  # noqa: B027
        """Drop what finished steps have left. Called when another version of the code began the job."""

    def finish(self) -> None:  # noqa: B027
        """Called in the transaction that marks the job done."""

    def clean_up(self) -> None:  # noqa: B027
        """Called in the transaction that ends the job, however it ends."""


def plan_of(job: Job) -> Plan:
    return import_string(settings.JOB_PLANS[job.kind])(job)
