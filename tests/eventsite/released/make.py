"""Makes a release's fixture: a backup of a small, well-used site, and what its API answered just before.

Run it once for each release, with that release's code and an empty data folder:

    cd CHECKOUT_OF_THE_RELEASE && EVENTSITE_HOME=$(mktemp -d) PYTHONPATH=. python THIS_FILE FOLDER

The documents and gold are the demo's, which are invented. The accounts and the token exist only in this backup.
"""

import gzip
import hashlib
import io
import json
import os
import sys
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "eventsite.settings"
django.setup()

from rest_framework.test import APIClient  # noqa: E402

from eventsite import database  # noqa: E402
from eventsite.accounts.services import create_token, find_user  # noqa: E402
from eventsite.backup.writing import back_up  # noqa: E402
from eventsite.first_account import first_account  # noqa: E402
from eventsite.jobs import steps  # noqa: E402
from eventsite.jobs.models import Job  # noqa: E402

DEMO = Path("annotation/demo")
ENGLISH_NEWS = "text\nPilots at Norvale Air walked out in Dublin.\nA spokesman for Norvale Air declined to comment.\n"
ENTRIES = {
    "tweets": {"names": {"text": "Harbour Trust", "type": "organisation", "aliases": ["the Trust", "HT"]}},
    "articles": {
        "triggers": {"text": "参观"},
        "thesaurus": {"text": "访问", "aliases": ["到访"]},
        "segmentation": {"text": "云岭市", "type": "ns"},
    },
}


class Person:
    def __init__(self, user):
        self.token = create_token(user)[1]
        self.client = APIClient(headers={"Authorization": f"Bearer {self.token}", "Host": "localhost"})

    def call(self, method, address, body=None, **options):
        response = getattr(self.client, method)(f"/api/v1/{address}", body, **options)
        assert response.status_code < 300, (address, response.content)
        text = response.getvalue().decode()
        return json.loads(text) if response.get("Content-Type") == "application/json" else text

    def post(self, address, body=None):
        return self.call("post", address, body or {})

    def upload(self, address, **body):
        return self.call("post", address, body, format="multipart")

    def rows(self, address):
        return self.call("get", address, {"limit": 1000})["results"]


def file(name, text=None):
    stream = io.BytesIO((DEMO / name).read_bytes() if text is None else text.encode())
    stream.name = name
    return stream


def work():
    while steps.do_next():
        pass


def fill(admin, corpus, kind, gold):
    """Documents, dictionaries, gold and two runs. Gives the second run."""
    admin.upload(corpus + "imports/", file=file("tweets.jsonl" if kind == "tweets" else "news.jsonl"))
    admin.upload(corpus + "imports/", file=file("late.jsonl", '{"id": "late", "text": "=1+1 😀"}\n{"id": "no text"}\n'))
    work()
    for dictionary, entry in (ENTRIES[kind] | {"blocked": {"text": "Breaking"}}).items():
        admin.post(f"{corpus}dictionaries/{dictionary}/entries/", entry)
    admin.upload(corpus + "gold/import/", files=[file(name) for name in gold], model_labelled=True)
    for seed in (1, 2):
        run = admin.post(corpus + "runs/", {"settings": {"seed": seed}})["id"]
        work()
    return run


def judge(admin, annotator, corpus, run):
    admin.call("patch", corpus + "protocol/", {"guidelines": "Judge what the text says."})
    admin.post(corpus + "rounds/", {"run": run, "sample": None})
    events = [event["id"] for event in admin.rows(f"runs/{run}/events/")]

    def verdict(person, number, answer, **more):
        return person.post(corpus + "verdicts/", {"event": events[number], "answer": answer, **more})

    golds = admin.rows(corpus + "gold/")
    agreed = verdict(admin, 0, "correct")
    verdict(annotator, 0, "correct")
    for suggestion in agreed["suggestions"][:1]:
        admin.call("put", f"verdicts/{agreed['id']}/gold/", {"gold": suggestion["gold"]})
    admin.post(f"verdicts/{verdict(admin, 1, 'correct')['id']}/gold/")
    for disputed in (2, 3):
        verdict(annotator, disputed, "wrong")
        last = verdict(admin, disputed, "correct")
    admin.post(f"verdicts/{last['id']}/settlement/", {"answer": "wrong"})
    slot = "location" if corpus_kind(admin, corpus) == "tweets" else "object"
    verdict(annotator, 4, "wrong", wrong_slot=slot, correction="Cork")
    admin.call("patch", f"gold/{golds[0]['id']}/", {"version": golds[0]["version"], "summary": "Edited on the site"})
    admin.call("delete", f"gold/{golds[-1]['id']}/")
    admin.post(f"gold/{golds[1]['id']}/merge/", {"other": golds[2]["id"]})


def corpus_kind(admin, corpus):
    return admin.call("get", corpus)["kind"]


def answers_about(admin, corpus):
    addresses = [corpus + name for name in ("members/", "protocol/", "agreement/")]
    exports = [corpus + name for name in ("documents/export", "gold", "verdicts")]
    exports += [f"{corpus}dictionaries/{name}/export" for name in [*ENTRIES[corpus_kind(admin, corpus)], "blocked"]]
    for run in admin.rows(corpus + "runs/"):
        addresses += [f"runs/{run['id']}/scores/", f"runs/{run['id']}/export.nt"]
        exports += [f"runs/{run['id']}/export", f"runs/{run['id']}/dictionaries"]
    addresses += [f"gold/{gold['id']}/history/" for gold in admin.rows(corpus + "gold/")[:2]]
    addresses += [f"{export}.{extension}" for export in exports for extension in ("jsonl", "csv")]
    return {address: admin.call("get", address) for address in addresses}


def leave_unfinished(admin, corpus):
    """A run caught in a late stage with a step claimed, a run that has not begun, and a waiting import."""
    caught = admin.post(corpus + "runs/", {"settings": {"seed": 3}})
    job = Job.objects.get(pk=caught["job"]["id"])
    while job.stage_name != "Storing":
        steps.do_next(job=job)
        job.refresh_from_db()
    steps.claim(job=job)
    admin.post(corpus + "runs/", {"settings": {"seed": 3}})
    admin.upload(corpus + "imports/", file=file("waiting.csv", "id,text\nwaiting,It came just before the upgrade\n"))


def make(folder):
    admin = Person(first_account())
    posts, news, wire = (
        "corpora/{id}/".format(**admin.post("corpora/", {"name": name, "kind": kind}))
        for name, kind in [("Posts", "tweets"), ("新闻", "articles"), ("Wire", "articles")]
    )
    password = admin.post(posts + "members/", {"username": "Ann", "role": "owner", "new_account": True})["password"]
    admin.post(news + "members/", {"username": "Ann", "role": "annotator"})
    ann = Person(find_user("Ann"))
    admin.upload(wire + "imports/", file=file("wire.csv", ENGLISH_NEWS))
    work()
    admin.post(posts + "dictionaries/names/build/", {"news": wire.split("/")[1]})
    judge(admin, ann, posts, fill(admin, posts, "tweets", ["tweets.gold.jsonl", "tweets.labels.tsv"]))
    judge(admin, ann, news, fill(admin, news, "articles", ["news.gold.jsonl"]))
    admin.post(posts + "sweeps/", {"setting": "seed", "values": [4, 5]})
    work()
    answers = answers_about(admin, posts) | answers_about(admin, news)
    leave_unfinished(admin, posts)
    leave_unfinished(admin, news)

    folder.mkdir(exist_ok=True)
    back_up(folder / "backup.zip")
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))
    migrations = sorted(Path().glob("[a-z]*/**/migrations/0*.py"))
    facts = {
        "token": admin.token,
        "passwords": {"Ann": password},
        "migrations": {str(path): hashlib.sha256(path.read_bytes()).hexdigest() for path in migrations},
    }
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    with database.connected():
        database.migrate_if_needed()
        make(Path(sys.argv[1]))
