"""English news from an upload to its scores and exports, and the same through the Python call."""

import csv
import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile

import eventsite
from eventsite.jobs.models import Job
from tests.clients import api_client, page_client
from tests.factories import finish, make_user

LEAD = "Tarvo bought Elmwood Steel on Monday."
ROWS = [
    {"id": "a", "title": "UPDATE 1-Tarvo buys Elmwood Steel - sources", "published_at": "2024-05-08"},
    {"id": "b", "title": "Tarvo buys Elmwood Steel", "body": f"OSLO (Wire) - {LEAD}", "published_at": "2024-05-08"},
    {"id": "c", "title": "Police arrest Nina Falk in Vienna", "published_at": "2024-05-08"},
]
GOLD = {
    "id": "c",
    "sentences": [ROWS[2]["title"]],
    "events": [{"s": 0, "core": True, "subjects": ["Police"], "triggers": ["arrest"], "objects": ["Nina Falk"]}],
}


def as_file(name, rows):
    return SimpleUploadedFile(name, "".join(json.dumps(row) + "\n" for row in rows).encode())


def test_from_upload_to_scores_and_exports(db):
    owner = make_user()
    client = api_client(owner)

    def post(address, body, form="json"):
        answer = client.post(f"/api/v1/{address}", body, format=form)
        assert answer.status_code < 300, answer.text
        for job in Job.objects.filter(state="queued"):
            finish(job)
        return answer.json()

    def export(suffix):
        return client.get(f"/api/v1/runs/{run}/export.{suffix}").getvalue().decode("utf-8-sig")

    corpus = post("corpora/", {"name": "Wire", "kind": "articles"})["id"]
    post(f"corpora/{corpus}/imports/", {"file": as_file("wire.jsonl", ROWS)}, "multipart")
    run = post(f"corpora/{corpus}/runs/", {})["id"]

    [story] = client.get(f"/api/v1/runs/{run}/events/?q=Elmwood&fold=true&main=true").json()["results"]
    assert (story["subject"], story["object"], story["type"]) == ("Tarvo", "Elmwood Steel", "acquisition")
    assert "Nina Falk" in page_client(owner).get(f"/runs/{run}/events/", follow=True).text

    post(f"corpora/{corpus}/verdicts/", {"event": story["id"], "answer": "correct"})
    assert "Elmwood Steel" in client.get(f"/api/v1/corpora/{corpus}/verdicts.csv").getvalue().decode()
    post(f"corpora/{corpus}/gold/import/", {"files": [as_file("wire.gold.jsonl", [GOLD])]}, "multipart")
    measures = client.get(f"/api/v1/runs/{run}/scores/").json()["measures"]
    assert 1.0 in [measure["f1"] for measure in measures.values()]

    def said(events):
        return [(event["document"], event["subject"], event["trigger"], event["object"]) for event in events]

    exported = said(map(json.loads, export("jsonl").splitlines()))
    assert ("c", "Police", "arrest", "Nina Falk") in exported
    assert said(csv.DictReader(io.StringIO(export("csv")))) == exported
    assert "Elmwood" in export("nt")
    assert said(eventsite.extract(ROWS, "news", processes=1).events) == exported
