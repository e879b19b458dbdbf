"""Launching and deleting runs, for pages, the API and commands alike."""

import datetime
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, Min

from corpora.dictionaries.services import terms_for_a_run
from corpora.locks import hold_off_deletions, lock_for_deletion
from corpora.models import Corpus
from eventsite.errors import Refusal
from eventsite.jobs import services as jobs
from eventsite.jobs.models import Job
from extraction.languages.interface import Language
from extraction.lasting.current import current_run, is_trial
from extraction.methods.interface import Method
from extraction.methods.registry import language_for, method_for, method_named
from extraction.models import DictionaryBuild, Run, Snapshot
from extraction.updating.window import can_continue


@transaction.atomic
def launch_run(
    corpus: Corpus,
    user: User | None,
    preset: str = "default",
    settings: Mapping[str, Any] | None = None,
    *,
    since: datetime.date | None = None,
    until: datetime.date | None = None,
    titles: Corpus | None = None,
    pin: bool = False,
    is_update: bool = False,
) -> Run:
    """Queue a run over the corpus as it stands. `settings` holds changes to the preset; `titles` more headlines.

    `pin` makes these settings the corpus's own. An update carries the current events over where it can.
    """
    hold_off_deletions(corpus.pk)
    corpus.refresh_from_db()
    method = method_for(corpus.kind)
    language = language_for(method, corpus.language)
    chosen = msgspec.to_builtins(method.settings(preset, settings or {}))
    _require_documents(corpus)
    if since or until:
        _require_days(corpus, since or datetime.date.min, until or datetime.date.max)
    if titles:
        if not method.takes_headlines:
            raise Refusal("Only a run on news takes more headlines.")
        _require_articles(titles)
    current = current_run(corpus.pk)
    trial = bool(since or until) or (not pin and is_trial(corpus, current, preset, chosen))
    run = Run.objects.create(
        corpus=corpus,
        job=jobs.new_job(Job.Kind.RUN, corpus.pk, user),
        method=method.name,
        language=language.code,
        preset=preset,
        settings=chosen,
        versions=_versions(method, language),
        model_hashes=method.models(language),
        ranking=corpus.rankings.light().filter(in_use=True).first(),
        last_document=corpus.last_document,
        time_zone=corpus.time_zone,
        since=since,
        until=until,
        titles=titles,
        last_title=titles.last_document if titles else 0,
        previous=current or corpus.runs.done().order_by("pk").last(),
        trial=trial,
        pinned=pin or (not trial and current is not None and current.pinned),
        is_update=is_update,
    )
    Snapshot.objects.create(run=run, terms=terms_for_a_run(corpus))
    if is_update and current and can_continue(run, current):
        run.continues, run.document_count = current.pk, corpus.document_count
        run.save(update_fields=["continues", "document_count"])
    jobs.start(run.job)
    return run


def launch_update(corpus: Corpus, user: User | None) -> Run:
    """Bring the corpus's current events up to date, under their own settings."""
    current = current_run(corpus.pk)
    if current is None:
        return launch_run(corpus, user, is_update=True)
    return launch_run(corpus, user, current.preset, _known_settings(current), titles=current.titles, is_update=True)


def make_current(trial: Run, user: User | None) -> Run:
    """Queue a run of the whole corpus with a trial's settings, which become the corpus's own."""
    return launch_run(trial.corpus, user, trial.preset, _known_settings(trial), titles=trial.titles, pin=True)


def _known_settings(run: Run) -> dict[str, Any]:
    """Those of a run's settings that this version of Eventsite has."""
    known = method_named(run.method).settings(run.preset, {}).__struct_fields__
    return {name: value for name, value in run.settings.items() if name in known}


def bring_up_to_date(run: Run) -> None:
    """For an unfinished run that another version launched. It keeps those of its settings that this version has."""
    method = method_named(run.method)
    run.settings = msgspec.to_builtins(method.settings(run.preset, _known_settings(run)))
    run.continues = None
    language = language_for(method, run.language)
    run.versions, run.model_hashes = _versions(method, language), method.models(language)
    run.save(update_fields=["settings", "continues", "versions", "model_hashes"])


def _versions(method: Method[Any], language: Language) -> dict[str, str]:
    return {library: version(library) for library in ["eventsite", *method.pipeline(language).libraries]}


def delete_run(run: Run) -> None:
    jobs.cancel(run.job)
    with transaction.atomic():
        lock_for_deletion(run.corpus_id)
        run.job.delete()


@transaction.atomic
def build_names(corpus: Corpus, user: User | None, news: Corpus) -> Job:
    """Queue a job that fills the corpus's dictionary of names from a corpus of English news."""
    if corpus.kind != Corpus.Kind.TWEETS:
        raise Refusal("Only a corpus of posts uses a dictionary of names from the news.")
    _require_articles(news)
    job = jobs.new_job(Job.Kind.DICTIONARY, corpus.pk, user)
    DictionaryBuild.objects.create(job=job, source=news)
    jobs.start(job)
    return job


def _require_articles(corpus: Corpus) -> None:
    corpus.refresh_from_db()
    if corpus.kind != Corpus.Kind.ARTICLES:
        raise Refusal(f"“{corpus}” holds posts, not news.")
    _require_documents(corpus)


def _require_days(corpus: Corpus, since: datetime.date, until: datetime.date) -> None:
    if since > until:
        raise Refusal(f"The first day, {since}, is after the last, {until}.")
    if not corpus.volume.filter(day__range=(since, until), count__gt=0).exists():
        first, last = corpus.volume.aggregate(Min("day"), Max("day")).values()
        dated = f"The documents run from {first} to {last}." if first else "None of the documents has a date."
        raise Refusal(f"No document is dated within the chosen days. {dated}")


def _require_documents(corpus: Corpus) -> None:
    if not corpus.document_count:
        raise Refusal(f"“{corpus}” has no documents yet. Import some, or wait for its import to finish.")
