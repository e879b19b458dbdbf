"""Rows for tests, made directly."""

import hashlib
import itertools

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from corpora.models import Corpus, Document, Membership
from corpora.models.documents import count_new_documents, lock_documents
from eventsite.jobs.local import work_through
from eventsite.jobs.models import Job
from extraction.models import Event, Mention, Run, Snapshot

numbers = itertools.count(1)


def make_user(name=None, password=None):
    return User.objects.create_user(name or f"user{next(numbers)}", password=password)


def make_corpus(owner=None, kind="tweets", **fields):
    usual = {"name": f"Corpus {next(numbers)}", "language": "zh" if kind == "articles" else ""}
    corpus = Corpus.objects.create(kind=kind, **usual | fields)
    make_member(corpus, "owner", owner)
    return corpus


def make_member(corpus, role, user=None):
    return Membership.objects.create(corpus=corpus, role=role, user=user or make_user()).user


def make_documents(corpus, rows):
    """A row is a text, or a dict with `text` and any of `id`, `title`, `time` (ISO, with a zone) and `category`."""
    documents = []
    for row in ({"text": row} if isinstance(row, str) else row for row in rows):
        title = row.get("title", "")
        text = f"{title}\n{row['text']}" if title else row["text"]
        documents.append(
            Document(
                corpus=corpus,
                external_id=row.get("id") or f"d{next(numbers)}",
                digest=hashlib.md5(text.encode()).digest(),
                text=text,
                title_length=len(title),
                published_at=parse_datetime(row.get("time") or ""),
                category=row.get("category", ""),
            )
        )
    with transaction.atomic():
        lock_documents(corpus)
        Document.objects.bulk_create(documents)
        count_new_documents(corpus)
    return documents


def make_run(corpus, events=(), state="done", **fields):
    """A run with the given events, best first, that no method had to find.

    An event is a dict of Event's fields, with `mentions`: documents, or pairs of a document and its flat spans.
    """
    corpus.refresh_from_db()
    job = Job.objects.create(kind="run", corpus=corpus, state=state, stages=[{"name": "Reading", "seconds": 0.1}])
    ranked = dict(enumerate(events, 1))
    main = [rank for rank, event in ranked.items() if event.get("main")]
    stories = {ranked[rank].get("story", rank) for rank in main or ranked if not ranked[rank].get("parent")}
    defaults = {
        "method": "tweets" if corpus.kind == "tweets" else "news",
        "preset": "default",
        "adopted_at": timezone.now() if state == "done" else None,
        "settings": {"seed": 0},
        "last_document": corpus.last_document,
        "document_count": corpus.document_count,
        "event_count": len(events),
        "story_count": len(stories),
    }
    run = Run.objects.create(corpus=corpus, job=job, **defaults | fields)
    Snapshot.objects.create(run=run, terms=[])
    rows, mentions = [], []
    for rank, given in enumerate(events, 1):
        given = dict(given)
        evidence = [item if isinstance(item, tuple) else (item, []) for item in given.pop("mentions", [])]
        usual = {"key": f"{rank:016x}", "story": rank, "size": len(evidence), "score": 1 / rank, "keywords": []}
        rows.append(Event(run=run, rank=rank, **usual | given))
        mentions += [
            Mention(run=run, event=rows[-1], position=position, document=document, spans=spans)
            for position, (document, spans) in enumerate(evidence)
        ]
    Event.objects.bulk_create(rows)
    Mention.objects.bulk_create(mentions)
    return run


def finish(job):
    """Do the job's steps here and now, as a worker would."""
    work_through(job)
    job.refresh_from_db()
    return job
