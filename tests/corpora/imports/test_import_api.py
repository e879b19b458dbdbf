import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpora.models import Import
from eventsite import limits
from tests.corpora.readers.samples import POSTS, as_csv, as_objects
from tests.factories import finish, make_corpus, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def corpus(client):
    user = make_user()
    client.force_login(user)
    return make_corpus(user)


def send(client, corpus, *contents, **fields):
    files = [SimpleUploadedFile("posts.csv", content) for content in contents]
    return client.post(f"/api/v1/corpora/{corpus.pk}/imports/", {"file": files, **fields})


def post(client, address, **body):
    return client.post(f"/api/v1/{address}", body, content_type="application/json")


def report(client, id):
    finish(Import.objects.get(pk=id).job)
    return client.get(f"/api/v1/imports/{id}/").json()


def test_files_and_text_are_imported_and_the_rejected_rows_can_be_downloaded(client, corpus):
    answer = send(client, corpus, as_csv(POSTS), b"text,date\n,=1+1\n", text="One\nTwo")
    assert (answer.status_code, answer.json()["state"]) == (202, "queued")
    done = report(client, answer.json()["id"])
    assert (done["state"], done["imported"], done["rejected"]) == ("done", 5, 1)
    assert done["notes"] == ["No date was given for 2 of the 5 documents."]
    (line,) = client.get(f"/api/v1/imports/{done['id']}/rejected.jsonl").getvalue().splitlines()
    assert json.loads(line) == {
        "file": "posts.csv",
        "place": "line 2",
        "reason": "It has no text.",
        "content": '{"text": "", "date": "=1+1"}',
    }
    assert client.get(f"/api/v1/corpora/{corpus.pk}/imports/").json()["results"] == [done]


def test_a_preview_asks_shows_the_answers_effect_and_imports_nothing_until_started(client, corpus):
    id = send(client, corpus, b"words,date\nHello,01/02/2031\n", preview=True, text_column="words").json()["id"]
    asked = client.get(f"/api/v1/imports/{id}/preview/").json()
    assert "day first or month first" in asked["problem"]
    assert asked["sources"][0]["mapping"] == {"text": "words", "time": "date"}
    shown = client.get(f"/api/v1/imports/{id}/preview/?date_order=dmy").json()
    assert (shown["problem"], shown["documents"][0]["published_at"]) == ("", "2031-02-01T00:00:00Z")
    assert not corpus.documents.exists()
    assert post(client, f"imports/{id}/start/", date_order="dmy").status_code == 202
    assert report(client, id)["imported"] == 1
    assert post(client, f"imports/{id}/start/").status_code == 409


def test_a_discarded_upload_cannot_be_started(client, corpus):
    id = post(client, f"corpora/{corpus.pk}/imports/", text="Hello", preview=True).json()["id"]
    assert post(client, f"imports/{id}/cancel/").json()["state"] == "cancelled"
    assert post(client, f"imports/{id}/start/").status_code == 409


@pytest.mark.parametrize("fields", [{}, {"text": "a", "time_zone": "Mars"}, {"text": "a", "url": "feed.xml"}])
def test_an_upload_of_nothing_or_with_a_wrong_option_is_refused(client, corpus, fields):
    assert send(client, corpus, **fields).status_code == 400
    assert not Import.objects.exists()


def test_a_batch_is_added_at_once_and_only_once(client, corpus):
    address, documents = f"corpora/{corpus.pk}/documents/batch/", [*as_objects(POSTS), {"id": "4"}]
    first, again = (post(client, address, documents=documents).json() for _ in range(2))
    assert (first["state"], first["imported"], again["imported"], again["duplicates"]) == ("done", 3, 0, 3)
    assert [(row["place"], row["reason"]) for row in first["rejected_rows"]] == [("record 4", "It has no text.")]
    assert corpus.documents.count() == 3


def test_a_batch_over_the_limit_is_refused(client, corpus, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_DOCUMENTS", 2)
    answer = post(client, f"corpora/{corpus.pk}/documents/batch/", documents=as_objects(POSTS))
    assert "at most 2 documents" in answer.json()["error"]["message"]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl"])
def test_exported_documents_come_back_as_they_were(client, corpus, extension):
    rows = [*POSTS, ["-4", "@quill =1+1", ""], ["5", "'@quill", ""]]
    report(client, send(client, corpus, as_csv(rows)).json()["id"])
    exported = client.get(f"/api/v1/corpora/{corpus.pk}/documents/export.{extension}").getvalue()
    again = report(client, send(client, corpus, exported).json()["id"])
    assert (again["imported"], again["duplicates"]) == (0, 5)
