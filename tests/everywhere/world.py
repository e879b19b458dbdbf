"""A corpus with something at every URL of the site, and a user of every role."""

import datetime
import io
from contextlib import contextmanager
from functools import cache

import msgspec
import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from annotation.gold.importing import import_gold
from annotation.gold.services import mark_labelled
from annotation.judging.linking import make_gold
from annotation.judging.rounds import open_round
from annotation.judging.verdicts import Judgment, judge
from annotation.models import Sweep
from corpora.dictionaries.services import store_built
from corpora.imports.service import receive, start_import
from corpora.lexicon import Term
from corpora.models import Entry, Role
from eventsite.accounts.services import create_token
from extraction.learning.trial import Gain
from extraction.pipeline.findings import Slot
from monitoring.models import Address
from tests.factories import finish, make_corpus, make_documents, make_member, make_run, make_user

# Markup, so that a page which fails to escape it is caught.
MARKUP = "<img src=x>"
START = datetime.datetime(2020, 3, 5, tzinfo=datetime.UTC)
BOTH_KINDS = pytest.mark.parametrize("shared_world", ["tweets", "articles"], indirect=True)


@cache
def routes(resolver=None, prefix=""):
    """The name of every URL, with the names of its arguments."""
    found = {}
    for pattern in (resolver or get_resolver()).url_patterns:
        if isinstance(pattern, URLResolver):
            found |= routes(pattern, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            name = prefix + pattern.name
            assert name not in found, f"Two URLs are called {name}."
            found[name] = list(pattern.pattern.converters)
    return found


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World:
    """Its lists have `size` rows each."""

    def __init__(self, kind="tweets", size=3):
        self.owner, self.size = make_user(), size
        self.corpus = make_corpus(self.owner, kind, name=f"Harbour {MARKUP}", description=f"About {MARKUP}")
        self.users = {role: make_member(self.corpus, role) for role in Role.values if role != "owner"}
        self.users["owner"] = self.owner
        self.arguments = {"corpus_id": self.corpus.pk, "extension": "csv", "kind": "names", "key": f"{1:016x}"}
        self.queries = {name: {"name": f"Ann {MARKUP}"} for name in ("entity", "api:counterparts")}
        self._add_people()
        self._add_documents()
        self._add_runs()
        self._add_judging()
        self._add_monitoring()

    def address(self, name, **changes):
        arguments = self.arguments | self.exceptions.get(name, {}) | changes
        return reverse(name, kwargs={key: arguments[key] for key in routes()[name]}, query=self.queries.get(name))

    def make_owner_an_administrator(self):
        """So that every page opens for one user."""
        User.objects.filter(pk=self.owner.pk).update(is_superuser=True)

    def _add_people(self):
        for _ in range(self.size):
            make_member(self.corpus, "annotator")
            make_corpus(self.owner, "articles")
        self.arguments["member_id"] = self.corpus.memberships.latest("pk").pk
        self.arguments["token_id"] = create_token(self.owner, f"Script {MARKUP}")[0].pk
        self.arguments["account_id"] = make_user().pk

    def _add_documents(self):
        text = (
            f"Ann opens the bridge in Oslo {MARKUP}"
            if self.corpus.kind == "tweets"
            else f"安娜会 访问 奥斯陆{MARKUP}。"
        )
        times = (START + datetime.timedelta(hours=31 * n) for n in range(self.size))
        rows = [
            {"text": f"{text} {n}", "time": str(time), "category": f"Sport {MARKUP}"} for n, time in enumerate(times)
        ]
        self.documents = make_documents(self.corpus, rows)
        store_built(
            self.corpus,
            [Term("names", f"Ann {MARKUP}{n}", "person", (f"Annie {MARKUP}",), n) for n in range(self.size)],
        )
        for _ in range(self.size - 1):
            draft = receive(self.corpus, self.owner, [("a.csv", io.BytesIO(b"text\nHello"))])
        imported = start_import(
            self.corpus, self.owner, [(f"{MARKUP}.jsonl", io.BytesIO(b'{"text": "Hi"}\n{"id": 1}'))]
        )
        finish(imported.job)
        self.arguments["import_id"] = imported.pk
        self.exceptions = {"api:import-preview": {"import_id": draft.pk}}
        self.arguments["document_id"] = self.documents[0].pk
        self.arguments["entry_id"] = Entry.objects.latest("pk").pk

    def _add_runs(self):
        events = [self._event(n, document) for n, document in enumerate(self.documents)]
        for _ in range(self.size - 2):
            make_run(self.corpus)
        self.earlier, self.run = make_run(self.corpus, events), make_run(self.corpus, events)
        self.arguments |= {"run_id": self.run.pk, "job_id": self.run.job_id, "event_id": self.run.events.get(rank=1).pk}

    def _add_judging(self):
        for event in reversed(self.run.events.order_by("rank")[:60]):  # More than any page shows.
            verdict = make_gold(judge(self.corpus, self.owner, event.pk, Judgment("correct")), self.owner)
            if event.rank % 2 == 0:
                judge(self.corpus, self.users["analyst"], event.pk, Judgment("wrong"))
            if verdict.article:
                mark_labelled(verdict.article, self.owner, True)
        gold_file = "entities\nImported{}" if self.corpus.kind == "tweets" else "id,subject,trigger\n{1},安娜,来{0}"
        for n in range(min(self.size, 12)):  # More than the page shows.
            content = gold_file.format(n, self.documents[0].external_id).encode()
            self.arguments["gold_import_id"] = import_gold(self.corpus, self.owner, [(f"{MARKUP}.csv", content)]).pk
        for _ in range(min(self.size, 12)):
            trial = msgspec.to_builtins(Gain(20, 10, 1, 8, 0.5, 0.9, 0.001))
            ranking = self.corpus.rankings.create(fitted_on=[], trial=trial, gains=True, author_name=MARKUP)
        self.arguments["ranking_id"] = ranking.pk
        sweep = Sweep.objects.create(corpus=self.corpus, setting="seed", preset="default")
        sweep.runs.set([self.earlier, self.run])
        self.arguments |= {"verdict_id": verdict.pk, "gold_id": verdict.gold_id, "sweep_id": sweep.pk}
        self.arguments |= {"round_id": open_round(self.run).pk, "other_id": self.earlier.pk}

    def _add_monitoring(self):
        """Nothing is due, so no worker would call these addresses."""
        member = self.corpus.memberships.get(user=self.owner)
        never = datetime.datetime(2999, 1, 1, tzinfo=datetime.UTC)
        numbers = range(min(self.size, 12))
        for n in numbers:
            name = f"Wire {MARKUP}{self.corpus.pk}-{n}"
            source = Address.objects.create(kind="feed", name=name, url="http://feed.invalid/")
            feed = self.corpus.feeds.create(address=source, due_at=never, polled_at=START, error=MARKUP)
            desk = Address.objects.create(kind="alerts", name=name, url="json://desk.invalid/", error=MARKUP)
            watch = member.watches.create(name=f"Port {MARKUP}", query=f"q={MARKUP}", address=desk)
        for n in numbers:
            message = watch.messages.create(kind="single", state="failed", tries=1, error=MARKUP)
            quoted = {"document": self.documents[0].pk, "headline": f"Ann {MARKUP}", "slots": [["entity", MARKUP]]}
            watch.alerts.create(message=message, kind="new", key=f"{n:016x}", run_number=self.run.pk, size=1, **quoted)
        self.arguments |= {"address_id": source.pk, "feed_id": feed.pk, "watch_id": watch.pk, "secret": watch.secret}

    def _event(self, n, document):
        event = {
            "entity": f"Ann {MARKUP}",
            "keywords": [f"open{n}", f"bridge{MARKUP}"],
            "date": document.published_at.date(),
        }
        if self.corpus.kind == "tweets":
            return event | {
                "location": "Oslo",
                "mentions": [(one, [0, 0, 3]) for one in self.documents[n : None if n == 0 else n + 1]],
            }
        spans = [Slot.SENTENCE, 0, 22, Slot.SUBJECT, 0, 3, Slot.TRIGGER, 4, 6, Slot.OBJECT, 7, 10]
        names = {"entity_name": event["entity"], "object": f"奥斯陆{n}", "object_name": f"奥斯陆{n}"}
        return event | names | {"keywords": [], "trigger": "访问", "mentions": [(document, spans)]}
