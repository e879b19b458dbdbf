import io
import json
from pathlib import Path

import pytest
from django.db import connection

import annotation
from annotation.judging.linking import make_gold
from corpora.imports.service import add_batch, start_import
from extraction.runs.services import launch_run
from tests.annotation.scenes import say, triple_in, tuple_of
from tests.clients import api_client, page_client
from tests.factories import finish, make_corpus, make_documents, make_run, make_user

pytestmark = pytest.mark.django_db
DEMO = Path(annotation.__file__).parent / "demo"


@pytest.fixture
def owner():
    return make_user()


def upload(corpus, owner, content, name="posts.jsonl"):
    done = start_import(corpus, owner, [(name, io.BytesIO(content.encode()))])
    finish(done.job)
    done.refresh_from_db()
    return done


def tables_that_hold(text):
    """As text, or as bytes inside a packed value."""
    with connection.cursor() as cursor:
        found = []
        for table in connection.introspection.table_names():
            cursor.execute(
                f'SELECT EXISTS (SELECT FROM "{table}" t WHERE strpos(t::text, %s) > 0 OR strpos(t::text, %s) > 0)',
                [text, text.encode().hex()],
            )
            found += [table] * cursor.fetchone()[0]
    return found


def rows(owner, run):
    lines = api_client(owner).get(f"/api/v1/runs/{run.pk}/export.jsonl").getvalue().splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    ("kind", "demo", "secret", "wrong"),
    [
        ("tweets", "tweets.jsonl", "zebrafinch", {"text": "A zebrafinch has landed in Leeds"}),
        (
            "articles",
            "news.jsonl",
            "斑胸草雀",
            {"title": "斑胸草雀公司收购白鹭软件", "body": "斑胸草雀公司收购了白鹭软件。"},
        ),
    ],
)
def test_an_undone_import_leaves_its_text_in_no_table(owner, kind, demo, secret, wrong):
    corpus = make_corpus(owner, kind)
    kept = upload(corpus, owner, (DEMO / demo).read_text())
    mistake = upload(corpus, owner, f"{json.dumps(wrong)}\n{{broken {secret}")
    run = launch_run(corpus, owner)
    finish(run.job)
    if judged := run.events.filter(mentions__document__text__contains=secret).first():
        make_gold(say(owner, run, judged.rank, "correct"), owner)
    assert len(tables_that_hold(secret)) > 2

    assert api_client(owner).delete(f"/api/v1/imports/{mistake.pk}/").status_code == 204
    # What people wrote down about a triple is theirs, and stays.
    assert [table for table in tables_that_hold(secret) if not table.startswith("annotation_")] == []
    assert tables_that_hold(wrong.get("body") or wrong["text"]) == []
    corpus.refresh_from_db()
    assert (corpus.document_count, list(corpus.imports.all())) == (kept.imported, [kept])
    assert corpus.verdicts.count() == corpus.gold_events.count() == bool(judged)
    assert len(rows(owner, run)) > 5


def test_undoing_takes_only_what_that_import_brought(owner):
    corpus = make_corpus(owner)
    batches = [[{"id": n, "text": f"post {n}"} for n in numbers] for numbers in ([1, 2], [2, 3, 4], [5])]
    _, second, _ = (add_batch(corpus, owner, batch) for batch in batches)
    client = page_client(owner)
    assert "2 of the corpus's 5 documents will be gone" in client.get(f"/imports/{second.pk}/undo/").text
    client.post(f"/imports/{second.pk}/undo/")
    assert sorted(corpus.documents.values_list("external_id", flat=True)) == ["1", "2", "5"]
    assert add_batch(corpus, owner, batches[1]).imported == 2


def test_a_tuple_loses_its_deleted_posts_and_goes_with_the_last(owner):
    corpus = make_corpus(owner)
    fire, flood = tuple_of(corpus, "Ann", "fire", posts=3), tuple_of(corpus, "Bo", "flood")
    run, api = make_run(corpus, [flood, fire]), api_client(owner)
    verdict = say(owner, run, 1, "correct")
    (first, _), (second, _), (third, _) = fire["mentions"]
    assert len(api.get(f"/api/v1/runs/{run.pk}/events/").json()["results"]) == 2

    chosen = {"ids": [first.pk], "external_ids": [flood["mentions"][0][0].external_id, "unknown"]}
    address = f"/api/v1/corpora/{corpus.pk}/documents/delete/"
    impact = api.post(address, chosen | {"dry_run": True}, format="json").json()
    assert [impact[name] for name in ("documents", "runs", "events", "events_emptied", "verdicts")] == [2, 1, 2, 1, 1]
    assert corpus.documents.count() == 4
    assert api.post(address, chosen, format="json").json() == impact

    [row] = rows(owner, run)
    assert (row["size"], row["documents"], row["headline"]) == (2, [second.external_id, third.external_id], second.text)
    assert [event["entity"] for event in api.get(f"/api/v1/runs/{run.pk}/events/").json()["results"]] == ["Ann"]
    run.refresh_from_db()
    assert (run.document_count, run.event_count, run.story_count) == (2, 1, 1)
    assert corpus.verdicts.get() == verdict
    for page in ("events/", "scores/", ""):
        assert page_client(owner).get(f"/runs/{run.pk}/{page}").status_code == 200


def test_a_story_whose_first_article_is_deleted_is_led_by_the_next(owner):
    corpus = make_corpus(owner, "articles")
    articles = make_documents(corpus, ["甲访问乙。", "甲访问乙。", "甲访问乙。"])
    run = make_run(corpus, [triple_in(one, one.text, "甲", "访问", "乙", story=1, size=3) for one in articles])
    assert api_client(owner).delete(f"/api/v1/corpora/{corpus.pk}/documents/{articles[0].pk}/").status_code == 204
    assert [(row["rank"], row["story"], row["size"]) for row in rows(owner, run)] == [(2, 2, 2), (3, 2, 2)]


def test_deleting_all_that_match_spares_what_came_after_the_person_looked(owner):
    corpus, client = make_corpus(owner), page_client(owner)
    make_documents(corpus, ["spam one", "news", "spam two"])
    address = f"/corpora/{corpus.pk}/documents/delete/?q=spam&all=1"
    page = client.get(address)
    assert "Delete 2 documents?" in page.text
    make_documents(corpus, ["spam three"])
    client.post(address, {"seen": page.context["corpus"].last_document})
    assert sorted(corpus.documents.values_list("text", flat=True)) == ["news", "spam three"]


def test_with_nothing_chosen_nothing_is_deleted(owner):
    corpus = make_corpus(owner)
    make_documents(corpus, ["news"])
    page_client(owner).post(f"/corpora/{corpus.pk}/documents/delete/", {"seen": corpus.last_document})
    assert (
        api_client(owner).post(f"/api/v1/corpora/{corpus.pk}/documents/delete/", {}, format="json").status_code == 400
    )
    assert corpus.documents.count() == 1


def test_a_run_under_way_is_cancelled_and_another_corpus_s_document_is_safe(owner):
    corpus, other = make_corpus(owner), make_corpus(owner)
    [own], [foreign] = make_documents(corpus, ["news"]), make_documents(other, ["news"])
    run = launch_run(corpus, owner)
    api_client(owner).post(
        f"/api/v1/corpora/{corpus.pk}/documents/delete/", {"ids": [own.pk, foreign.pk]}, format="json"
    )
    run.job.refresh_from_db()
    assert (run.job.state, corpus.documents.count(), other.documents.count()) == ("cancelled", 0, 1)
