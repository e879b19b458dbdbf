import pytest

from corpora.models import Corpus, Document
from eventsite.jobs.models import Job
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_documents, make_member, make_run, make_user

LATE = {"text": "late", "time": "2020-03-05T20:00:00Z"}


@pytest.fixture
def owner(db):
    return make_user()


def test_a_new_corpus_belongs_to_its_maker_and_asks_for_documents(owner):
    response = page_client(owner).post("/corpora/new/", {"name": "新闻", "kind": "articles"})
    corpus = Corpus.objects.get(memberships__user=owner, memberships__role="owner")
    assert (corpus.name, corpus.time_zone) == ("新闻", "Asia/Shanghai")
    assert response.url == f"/corpora/{corpus.pk}/imports/new/"


def test_lists_show_only_ones_own_corpora_with_ones_own_role(owner):
    make_member(make_corpus(name="Shared"), "viewer", owner)
    make_corpus(name="Secret")
    listed = api_client(owner).get("/api/v1/corpora/").json()["results"]
    assert [(corpus["name"], corpus["role"]) for corpus in listed] == [("Shared", "viewer")]
    home = page_client(owner).get("/").text
    assert "Shared" in home
    assert "Secret" not in home


@pytest.mark.parametrize("zone", ["Mars/Base", "../../x", "CET"])
def test_an_unknown_or_ambiguous_time_zone_is_refused(owner, zone):
    response = api_client(owner).post("/api/v1/corpora/", {"name": "A", "kind": "tweets", "time_zone": zone})
    assert "not a time zone" in response.json()["error"]["message"]


def test_a_new_time_zone_moves_the_volume_to_its_days(owner):
    corpus, api = make_corpus(owner), api_client(owner)
    make_documents(corpus, [LATE, {"text": "early", "time": "2020-03-05T01:00:00Z"}, "undated"])
    address = f"/api/v1/corpora/{corpus.pk}/"
    assert api.get(f"{address}volume/").json()["results"] == [{"day": "2020-03-05", "documents": 2}]
    assert api.patch(address, {"time_zone": "Asia/Shanghai"}).json()["document_count"] == 3
    assert [day["day"] for day in api.get(f"{address}volume/").json()["results"]] == ["2020-03-05", "2020-03-06"]


def test_the_settings_page_renames_a_corpus(owner):
    corpus = make_corpus(owner)
    page_client(owner).post(f"/corpora/{corpus.pk}/settings/", {"name": "Renamed", "time_zone": "UTC"})
    assert Corpus.objects.get().name == "Renamed"


def test_the_overview_charts_one_afternoon_by_the_hour_and_a_week_by_the_day(owner):
    corpus, pages = make_corpus(owner), page_client(owner)
    make_documents(corpus, [LATE, {"text": "earlier", "time": "2020-03-05T18:30:00Z"}, "undated"])
    page = pages.get(f"/corpora/{corpus.pk}/").text
    assert "<title>5 Mar 2020, 19:00: 0</title>" in page
    assert "1 without a date" in page
    make_documents(corpus, [{"text": "later", "time": "2020-03-12T00:00:00Z"}])
    assert "<title>5 Mar 2020: 2</title>" in pages.get(f"/corpora/{corpus.pk}/").text


def test_a_corpus_is_deleted_only_by_name_and_takes_nothing_of_another_with_it(owner):
    doomed, kept = make_corpus(owner, name="Doomed"), make_corpus(owner)
    for corpus in (doomed, kept):
        make_run(corpus, [{"entity": "Ann", "mentions": make_documents(corpus, [LATE])}])
    make_run(doomed, state="running")
    assert api_client(owner).delete(f"/api/v1/corpora/{doomed.pk}/").status_code == 400
    assert "Nothing was deleted" in page_client(owner).post(f"/corpora/{doomed.pk}/delete/", {"confirmation": "x"}).text
    assert page_client(owner).post(f"/corpora/{doomed.pk}/delete/", {"confirmation": "Doomed"}).url == "/"
    assert list(Corpus.objects.all()) == [Document.objects.get().corpus] == [Job.objects.get().corpus] == [kept]


def test_a_waiting_job_says_that_no_worker_runs_until_it_is_cancelled(owner):
    job, pages = make_run(make_corpus(owner), state="queued").job, page_client(owner)
    assert "No worker is running. Start one with <code>eventsite worker</code>" in pages.get(f"/jobs/{job.pk}/").text
    assert api_client(owner).get(f"/api/v1/jobs/{job.pk}/").json()["waiting_for_worker"] is True
    assert api_client(owner).post(f"/api/v1/jobs/{job.pk}/cancel/").json()["state"] == "cancelled"
    assert pages.get(f"/jobs/{job.pk}/")["HX-Refresh"] == "true"
