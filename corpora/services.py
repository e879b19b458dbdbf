"""Making, changing and deleting corpora."""

import zoneinfo
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction

from corpora.languages import check_language, retell_language
from corpora.locks import lock_for_deletion
from corpora.models import Corpus, Membership, Role
from corpora.models.documents import lock_documents, recount_documents
from corpora.zones import USUAL_ZONES
from eventsite.errors import Refusal
from eventsite.jobs import services as jobs
from eventsite.jobs.models import Job


@cache
def time_zones() -> list[str]:
    """The zones that Python and PostgreSQL both know. Abbreviations are left out: the two read them differently."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_timezone_names WHERE name LIKE '%/%'")
        shared = zoneinfo.available_timezones() & {name for (name,) in cursor}
    return ["UTC", *sorted(shared)]


def _check_zone(name: str) -> None:
    if name not in USUAL_ZONES.values() and name not in time_zones():
        raise Refusal(f"“{name}” is not a time zone. Give UTC, or a name such as Asia/Shanghai or America/New_York.")


@transaction.atomic
def create_corpus(
    owner: User,
    name: str,
    kind: str,
    time_zone: str = "",
    description: str = "",
    keep_up_to_date: bool = False,
    language: str = "",
) -> Corpus:
    _check_zone(time_zone or USUAL_ZONES[kind])
    check_language(language)
    corpus = Corpus.objects.create(
        name=name,
        kind=kind,
        time_zone=time_zone or USUAL_ZONES[kind],
        zone_is_set=bool(time_zone),
        language=language,
        language_is_set=bool(language),
        description=description,
        keep_up_to_date=keep_up_to_date,
    )
    Membership.objects.create(corpus=corpus, user=owner, role=Role.OWNER)
    return corpus


@transaction.atomic
def change_corpus(corpus: Corpus, **changes: Any) -> None:
    """Change its settings. Only those columns are written, since an import may be counting."""
    moved = changes.get("time_zone", corpus.time_zone) != corpus.time_zone
    if moved:
        _check_zone(changes["time_zone"])
        if corpus.jobs.filter(kind=Job.Kind.IMPORT, state__in=Job.ACTIVE).exists():
            raise Refusal("The time zone cannot change during an import. Wait for it to finish, or cancel it.")
        lock_documents(corpus)
        changes["zone_is_set"] = True
    if "language" in changes:
        check_language(changes["language"])
        changes["language_is_set"] = bool(changes["language"])
    Corpus.objects.filter(pk=corpus.pk).update(**changes)
    corpus.refresh_from_db()
    if "language" in changes:
        retell_language(corpus)
    if moved:
        recount_documents(corpus)


def delete_corpus(corpus: Corpus, confirmation: str) -> None:
    """The name must be repeated, since this is the one act that deletes verdicts and gold events."""
    if confirmation.split() != corpus.name.split():
        raise Refusal(f"Nothing was deleted. To delete this corpus, confirm with its name: {corpus.name}")
    for job in corpus.jobs.filter(state__in=Job.ACTIVE):
        jobs.cancel(job)
    with transaction.atomic():
        lock_documents(corpus)
        lock_for_deletion(corpus.pk)
        corpus.delete()
