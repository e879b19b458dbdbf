"""Documents that come again in another form than the one in which they were stored."""

import io

import pytest

from corpora.imports import service
from corpora.models import Import
from tests.clients import api_client
from tests.corpora.readers.samples import as_csv, as_lines
from tests.factories import finish, make_corpus, make_documents, make_user

pytestmark = pytest.mark.django_db


def imported(corpus, *contents):
    upload = service.start_import(corpus, None, [("file.csv", io.BytesIO(data)) for data in contents])
    finish(upload.job)
    upload.refresh_from_db()
    return upload.imported, upload.duplicates


@pytest.mark.parametrize("kind", ["tweets", "articles"])
@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl"])
def test_a_corpus_s_own_export_adds_nothing(kind, extension):
    user = make_user()
    corpus = make_corpus(user, kind, time_zone="Asia/Shanghai")
    rows = [
        {"text": "Storm", "date": "2031-03-05T08:30:00Z", "likes": 3},
        *[{"text": "Storm"}] * 2,
        {"id": "7", "text": "Flood", "date": "2031-03-05T08:30:00Z", "author": "@ada"},
        {"id": "9.06E+17", "text": "Hail", "date": "2031-03-05T08:30:00Z"},
        {"id": "906000000000000001", "text": "Write &amp;amp; or &lt;a href=x&gt;y&lt;/a&gt;"},
        {"text": "Source: police"},
        {"title": "Long", "text": "A long story. " * 3000},
    ]
    assert imported(corpus, as_lines(rows)) == (8, 0)
    exported = api_client(user).get(f"/api/v1/corpora/{corpus.pk}/documents/export.{extension}").getvalue()
    assert imported(corpus, exported) == (0, 8)


def test_a_file_that_the_first_release_read_otherwise_adds_only_the_rows_that_it_rejected():
    data = as_csv(
        [
            ["id", "text", "Post Date", "Post Time"],
            ["", "<p>Storm &amp; hail</p>", "2031-03-05", "9am"],
            ["", "Flood", "2031-03-05", "10am"],
            ["7", "<p>Fire</p>", "2031-03-05", ""],
            ["", "Snow", "yesterday", ""],
        ]
    )
    corpus, midnight = make_corpus(), "2031-03-05T00:00Z"
    stored = [{"text": "<p>Storm & hail</p>"}, {"text": "Flood"}, {"id": "7", "text": "Fi…"}]
    make_documents(corpus, [row | {"time": midnight} for row in stored])
    Import.objects.create(corpus=corpus, files=[{"name": "a.csv", "size": len(data)}], has_files=False, imported=3)
    assert imported(corpus, data, b"text,date\nFlood,2031-03-05 11:00\n") == (2, 3)


def test_one_more_copy_of_a_row_with_a_rounded_id_is_new():
    corpus = make_corpus()
    imported(corpus, b"id,text\n9.06E+17,Storm\n")
    assert imported(corpus, b"id,text\n9.06E+17,Storm\n9.06E+17,Storm\n") == (1, 1)
