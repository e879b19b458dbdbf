"""Invented files in the shapes that other tools write, with what each must give."""

import datetime as dt
import json
from argparse import ArgumentParser
from pathlib import Path

import pytest

from corpora.imports import arguments, service
from corpora.readers.paths import files_at
from tests.clients import api_client, page_client
from tests.factories import finish, make_corpus, make_user

pytestmark = pytest.mark.django_db
FOLDER = Path(__file__).parents[1] / "shapes"
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text("utf-8").splitlines()]


def through_the_page(user, corpus, path, options):
    pages = page_client(user)
    with path.open("rb") as file:
        address = pages.post(f"/corpora/{corpus.pk}/imports/new/", {"file": file, "preview": ""}).url
    form = pages.get(address).context["form"]
    assert all(value in dict(form.fields[name].choices) for name, value in options.items())
    pages.post(address, {"start": "", **options})


def through_the_api(user, corpus, path, options):
    with path.open("rb") as file:
        api_client(user).post(f"/api/v1/corpora/{corpus.pk}/imports/", {"file": file, **options}, format="multipart")


def through_the_command(user, corpus, path, options):
    parser = ArgumentParser()
    arguments.add_reading_arguments(parser)
    given = parser.parse_args([f"--{name.replace('_', '-')}={value}" for name, value in options.items()])
    service.start_import(corpus, user, files_at([path]), arguments.options_from(vars(given)))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_shape_gives_its_documents_by_every_way_in_and_only_once(case):
    user = make_user()
    zone = "UTC" if case["kind"] == "tweets" else "Asia/Shanghai"
    corpus = make_corpus(user, "tweets" if case["kind"] == "tweets" else "articles", time_zone=zone)
    for send in through_the_page, through_the_api, through_the_command:
        send(user, corpus, FOLDER / case["file"], case.get("options", {}))
        finish(corpus.imports.latest("pk").job)
    first, *later = corpus.imports.order_by("pk")
    document = first.documents[0]
    time = case["first_time"] and dt.datetime.fromisoformat(case["first_time"])
    assert (first.imported, document.body, document.published_at) == (case["documents"], case["first_text"], time)
    assert [(upload.imported, upload.duplicates) for upload in later] == [(0, case["documents"])] * 2


@pytest.mark.parametrize("name", ["too-large-one-far-cell.ods", "too-large-twelve-sheets.xlsx"])
def test_a_tiny_workbook_that_spans_too_much_is_refused_in_its_preview(name):
    upload = service.receive(make_corpus(), None, files_at([FOLDER / name]))
    assert "too large to open" in service.preview_of(upload, upload.reading_options).problem
