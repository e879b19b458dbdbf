import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.clients import api_client, page_client
from tests.factories import finish, make_corpus, make_user

pytestmark = pytest.mark.django_db


def sent(data):
    user = make_user()
    corpus, pages = make_corpus(user), page_client(user)
    address = pages.post(f"/corpora/{corpus.pk}/imports/new/", {"file": SimpleUploadedFile("a.csv", data)}).url
    upload = corpus.imports.get()
    finish(upload.job)
    return pages, address, upload


def test_an_import_that_asks_is_not_shown_as_failed_and_speaks_of_the_page():
    pages, address, upload = sent(b"text,date\nHello,01/02/2031\n")
    for page in pages.get(address).text, pages.get(f"/corpora/{upload.corpus_id}/imports/").text:
        assert "Needs an answer" in page
        assert "Failed" not in page
        assert "--date" not in page
    assert ">Date order</a> below" in pages.get(address).text
    told = api_client(upload.created_by).get(f"/api/v1/imports/{upload.pk}/").json()
    assert (told["state"], told["question"]["option"]) == ("failed", "date_order")
    assert "--date-order" in told["job"]["error"]


def test_answers_survive_a_reload():
    pages, address, _ = sent(b"words,date\nHello,01/02/2031\n")
    pages.post(address, {"text_column": "words", "date_order": "mdy"})
    reloaded = pages.get(address).context
    assert (reloaded["form"]["date_order"].value(), reloaded["problem"]) == ("mdy", "")


def test_the_report_shows_the_first_documents_their_span_and_what_is_undated():
    pages, address, _ = sent(b"text,date\nStorm,2031-03-06 09:00\nFlood,2031-03-05 08:30\nHail,soon\nSnow,\n")
    report = pages.get(address)
    assert re.findall(r'<div class="text">(\w+)</div>', report.text) == ["Storm", "Flood", "Hail", "Snow"]
    assert "<strong>5 Mar 2031, 08:30</strong> to <strong>6 Mar 2031, 09:00</strong>" in report.text
    assert report.context["upload"].undated == 2
    assert "The time of 1 of the 4 documents cannot be known, as with “soon”" in report.text
