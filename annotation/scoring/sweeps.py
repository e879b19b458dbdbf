"""Runs over the values of one setting, and their scores."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Sweep
from annotation.scoring.scores import Scores, scores_of
from annotation.scoring.standard import Standard
from corpora.access import Right, object_for
from corpora.locks import hold_off_deletions
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.jobs import services as jobs
from extraction.methods.registry import method_for
from extraction.models import Run
from extraction.runs.services import delete_run, launch_run


class Point(NamedTuple):
    value: Any
    run: Run
    scores: Scores | None  # Once the run is done.


def sweep_for(user: Any, sweep_id: int, right: Right = Right.VIEW) -> Sweep:
    return object_for(user, Sweep.objects.select_related("corpus"), right, pk=sweep_id)


@transaction.atomic
def launch_sweep(
    corpus: Corpus,
    user: User | None,
    setting: str,
    values: Sequence[Any],
    preset: str = "default",
    settings: Mapping[str, Any] | None = None,
) -> Sweep:
    """A run for each value, or none at all. `settings` holds changes to the preset that they all share."""
    if len(values) > limits.SWEEP_RUNS:
        raise Refusal(f"A sweep can launch at most {limits.SWEEP_RUNS} runs, and this has {len(values):,} values.")
    method = method_for(corpus.kind)
    checked = (method.settings(preset, {**(settings or {}), setting: value}) for value in values)
    distinct = list(dict.fromkeys(getattr(one, setting) for one in checked))
    if len(distinct) < 2:
        raise Refusal("A sweep needs at least two different values.")
    hold_off_deletions(corpus.pk)
    sweep = Sweep.objects.create(corpus=corpus, setting=setting, preset=preset)
    sweep.runs.set([launch_run(corpus, user, preset, {**(settings or {}), setting: value}) for value in distinct])
    return sweep


def cancel_sweep(sweep: Sweep) -> None:
    """Stop every run that has not ended, the last first, so that no worker turns to the next. Finished runs stay."""
    for run in sweep.runs.select_related("job").defer("facts").order_by("-pk"):
        jobs.cancel(run.job)


def delete_sweep(sweep: Sweep) -> None:
    cancel_sweep(sweep)
    for run in sweep.runs.select_related("job"):
        delete_run(run)
    sweep.delete()


def points(sweep: Sweep) -> list[Point]:
    """In the order of launch."""
    standard = Standard(sweep.corpus)
    runs = sweep.runs.select_related("job", "corpus").defer("facts").order_by("pk")
    return [
        Point(run.settings.get(sweep.setting), run, scores_of(run, standard) if run.is_done else None) for run in runs
    ]
