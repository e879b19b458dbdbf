"""What people stored with a released version opens whole. Rows may gain keys, and lose none."""

import csv
import hashlib
import io
import json
import re
from pathlib import Path

from django.contrib.auth.models import User

from corpora.models import Corpus
from eventsite.broker.models import Message
from eventsite.jobs.models import Job
from eventsite.jobs.tasks import do_step
from extraction.models import Run
from tests.clients import page_client
from tests.factories import finish

CHECKOUT = Path(__file__).parents[3]
LINK = re.compile(r'(?:href|hx-get)="(/(?!static/|api/)[^"?#]*)')


def parsed(address, text):
    if address.endswith(".jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    if address.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(text, newline="")))
    if address.endswith(".nt"):
        return dict.fromkeys(text.splitlines(), "stated")
    return json.loads(text) if isinstance(text, str) else text


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def test_its_migrations_are_never_edited(release):
    now = {path: hashlib.sha256((CHECKOUT / path).read_bytes()).hexdigest() for path in release.migrations}
    assert now == release.migrations


def test_its_token_gets_the_same_exports_scores_and_histories(upgraded, subtests):
    for address, answer in upgraded.answers.items():
        with subtests.test(address):
            then, now = parsed(address, answer), parsed(address, upgraded.get(address).getvalue().decode())
            assert without_additions(now, then) == then


def test_its_passwords_still_log_in(upgraded, client, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    for username, password in upgraded.passwords.items():
        assert client.post("/login/", {"username": username, "password": password}).url == "/"


def test_every_kind_of_page_that_links_lead_to_opens(upgraded):
    client, seen = page_client(User.objects.get(username="admin")), set()
    for corpus in Corpus.objects.all():
        waiting = [f"/runs/{run.pk}/" for run in corpus.runs.done()] + [f"/corpora/{corpus.pk}/"]
        while waiting:
            address = waiting.pop()
            kind = corpus.pk, re.sub(r"(?<!^/corpora)(?<!^/runs)/\d+", "/ID", address)
            if kind not in seen and address != "/":
                seen.add(kind)
                page = client.get(address, follow=True)
                text = page.getvalue().decode(errors="replace")
                assert page.status_code < 500, address
                waiting += LINK.findall(text)
    assert {(1, "/events/ID/"), (2, "/events/ID/"), (1, "/sweeps/ID/"), (2, "/gold/ID/")} <= seen


def test_the_messages_that_waited_in_its_broker_name_the_task_that_workers_have(upgraded):
    messages = map(json.loads, Message.objects.values_list("payload", flat=True))
    assert {message["headers"]["task"] for message in messages} == {do_step.name}


def test_jobs_that_were_waiting_or_half_done_end_as_if_started_now(upgraded):
    unfinished = [finish(job) for job in Job.objects.filter(state__in=Job.ACTIVE).order_by("pk")]
    assert [(job.kind, job.state, job.error) for job in unfinished] == 2 * [
        ("run", "done", ""),
        ("run", "done", ""),
        ("import", "done", ""),
    ]
    for corpus in Corpus.objects.filter(jobs__in=unfinished).distinct():
        half_done, not_begun = Run.objects.filter(corpus=corpus, job__in=unfinished).order_by("pk")
        exports = [upgraded.get(f"runs/{run.pk}/export.jsonl").getvalue() for run in (half_done, not_begun)]
        assert exports[0] == exports[1] != b""
        assert corpus.documents.filter(external_id="waiting").count() == 1
