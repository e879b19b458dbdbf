"""Launching and deleting runs, for pages, the API and commands alike."""

import datetime
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from corpora.dictionaries.services import terms_for_a_run
from corpora.locks import hold_off_deletions, lock_for_deletion
from corpora.models import Corpus
from eventsite.errors import Refusal
from eventsite.jobs import services as jobs
from eventsite.jobs.models import Job
from extraction.languages.interface import Language
from extraction.methods.interface import Method
from extraction.methods.registry import language_for, method_for, method_named
from extraction.models import DictionaryBuild, Run, Snapshot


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
) -> Run:
    """Queue a run over the corpus as it stands. `settings` holds changes to the preset; `titles` more headlines."""
    hold_off_deletions(corpus.pk)
    corpus.refresh_from_db()
    method = method_for(corpus.kind)
    language = language_for(method)
    chosen = method.settings(preset, settings or {})
    _require_documents(corpus)
    if since and until and since > until:
        raise Refusal(f"The first day, {since}, is after the last, {until}.")
    if titles:
        if not method.takes_headlines:
            raise Refusal("Only a run on news takes more headlines.")
        _require_articles(titles)
    earlier = corpus.runs.done().order_by("-pk")
    run = Run.objects.create(
        corpus=corpus,
        job=jobs.new_job(Job.Kind.RUN, corpus.pk, user),
        method=method.name,
        language=language.code,
        preset=preset,
        settings=msgspec.to_builtins(chosen),
        versions=_versions(method, language),
        model_hashes=method.models(language),
        last_document=corpus.last_document,
        time_zone=corpus.time_zone,
        since=since,
        until=until,
        titles=titles,
        last_title=titles.last_document if titles else 0,
        previous=earlier.filter(preset=preset).first() or earlier.first(),
    )
    Snapshot.objects.create(run=run, terms=terms_for_a_run(corpus))
    jobs.start(run.job)
    return run


def bring_up_to_date(run: Run) -> None:
    """For an unfinished run that another version launched. It keeps those of its settings that this version has."""
    method = method_named(run.method)
    known = method.settings(run.preset, {}).__struct_fields__
    kept = {name: value for name, value in run.settings.items() if name in known}
    run.settings = msgspec.to_builtins(method.settings(run.preset, kept))
    language = language_for(method, run.language)
    run.versions, run.model_hashes = _versions(method, language), method.models(language)
    run.save(update_fields=["settings", "versions", "model_hashes"])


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


def _require_documents(corpus: Corpus) -> None:
    if not corpus.document_count:
        raise Refusal(f"“{corpus}” has no documents yet. Import some, or wait for its import to finish.")
