import pytest

from corpora.dictionaries.fixes import apply_fix
from corpora.dictionaries.services import store_built
from corpora.lexicon import Term
from corpora.models import Entry
from tests.clients import api_client, page_client
from tests.factories import finish, make_corpus, make_documents

BUILT = [
    Term("names", "Ann Lee", "person", ("Lee",), 9),
    Term("names", "Annie", "other", ("Big Annie",), 2),
    Term("names", "Port Vell", "organisation", ("Vell",), 5),
]
AS_BUILT = {term.text: (term.type, *term.aliases) for term in BUILT}


@pytest.fixture(autouse=True)
def built(corpus):
    store_built(corpus, BUILT)


@pytest.fixture
def names(corpus):
    return f"/corpora/{corpus.pk}/dictionaries/names/"


def pk(text):
    return Entry.objects.get(text=text).pk


def test_rebuilding_replaces_what_was_built(corpus, held):
    store_built(corpus, [Term("names", "Annie", "person")])
    assert held() == {"Annie": ("person",)}


def test_rebuilding_undoes_no_edit_rename_or_deletion(owner, corpus, names, held):
    pages = page_client(owner)
    pages.post(f"{names}{pk('Ann Lee')}/", {"text": "Ann B. Lee", "type": "person", "aliases": "ABL\r\n"})
    pages.post(f"{names}{pk('Port Vell')}/", {"text": "Port Vell", "type": "place"})
    pages.post(f"{names}{pk('Annie')}/delete/")
    store_built(corpus, [*BUILT, Term("names", "ANNIE"), Term("names", "Abl Ltd", "other", ("abl", "Ltd"))])
    assert held() == {"Ann B. Lee": ("person", "ABL"), "Port Vell": ("place",), "Abl Ltd": ("other", "Ltd")}


def test_a_person_can_add_a_deleted_entry_again_but_not_a_present_one(owner, names, held):
    api = api_client(owner)
    assert "already in" in api.post(f"/api/v1{names}entries/", {"text": " Annie"}).text
    api.delete(f"/api/v1{names}entries/{pk('Annie')}/")
    assert api.post(f"/api/v1{names}entries/", {"text": "Annie", "type": "LOC"}).status_code == 201
    assert held()["Annie"] == ("place",)


def test_an_alias_means_only_the_entry_that_a_person_gave_it_to(owner, names, held):
    api_client(owner).patch(f"/api/v1{names}entries/{pk('Annie')}/", {"aliases": ["lee"]})
    assert held() == AS_BUILT | {"Ann Lee": ("person",), "Annie": ("other", "lee")}


@pytest.mark.parametrize(
    ("fix", "changes"),
    [
        (("place", "Port Vell"), {"Port Vell": ("place", "Vell")}),
        (("place", "vell"), {"Port Vell": ("place", "Vell")}),
        (("place", "Newtown"), {"Newtown": ("place",)}),
        (("not_place", "Newtown"), {"Newtown": ("other",)}),
        (("not_place", "Lee"), {}),
        (("merge", "Annie", "Ann Lee"), {"Ann Lee": ("person", "Lee", "Annie", "Big Annie"), "Annie": None}),
        (("merge", "Big Annie", "Lee"), {"Ann Lee": ("person", "Lee", "Big Annie", "Annie"), "Annie": None}),
        (("merge", "Ann Lee", "Lee"), {"Lee": ("person", "Ann Lee"), "Ann Lee": None}),
        (("merge", "Annie", "Anne"), {"Anne": ("other", "Annie", "Big Annie"), "Annie": None}),
        (("merge", "Bob", "Bob Ray"), {"Bob Ray": ("", "Bob")}),
    ],
    ids=str,
)
def test_a_fix_changes_just_its_entry_and_survives_repeating_and_rebuilding(corpus, held, fix, changes):
    expected = {text: rest for text, rest in (AS_BUILT | changes).items() if rest}
    apply_fix(corpus, *fix)
    assert held() == expected
    apply_fix(corpus, *fix)
    store_built(corpus, BUILT)
    assert held() == expected


@pytest.mark.parametrize(("asked", "reached"), [("/events/7/?a=b", "/events/7/?a=b"), ("//elsewhere.example/", None)])
def test_one_click_blocks_a_name_and_returns_to_the_event(owner, corpus, names, held, asked, reached):
    body = {"action": "block", "text": "Breaking", "next": asked}
    assert page_client(owner).post(f"/corpora/{corpus.pk}/dictionaries/fix/", body).url == (reached or names)
    assert held("blocked") == {"Breaking": ("",)}


def test_search_looks_in_aliases_and_filters_narrow_it(owner, names):
    api = api_client(owner)
    for query, expected in [("q=big", ["Annie"]), ("q=ann&type=person", ["Ann Lee"]), ("edited=true", [])]:
        assert [entry["text"] for entry in api.get(f"/api/v1{names}entries/?{query}").json()["results"]] == expected
        assert [entry.text for entry in page_client(owner).get(f"{names}?{query}").context["page"]] == expected


def test_emptying_a_dictionary_also_forgets_its_deletions(owner, corpus, names, held):
    pages = page_client(owner)
    pages.post(f"{names}{pk('Annie')}/delete/")
    pages.post(f"{names}clear/")
    assert held() == {}
    store_built(corpus, BUILT)
    assert held() == AS_BUILT


def test_names_are_built_only_from_news_that_the_user_can_read(owner, corpus):
    posts, foreign, api = make_corpus(owner), make_corpus(kind="articles"), api_client(owner)
    for news in (corpus, foreign):
        make_documents(news, [f"Officials said that Angela Merkel flew to Athens on day {n}." for n in range(9)])
    address = f"/corpora/{posts.pk}/dictionaries/names/"
    assert api.post(f"/api/v1{address}build/", {"news": str(foreign.pk)}).status_code == 404
    assert "valid choice" in page_client(owner).post(f"{address}build/", {"news": foreign.pk}).text
    assert api.post(f"/api/v1{address}build/", {"news": str(corpus.pk)}).status_code == 202
    assert finish(posts.jobs.get()).state == "done"
    assert "Angela Merkel" in page_client(owner).get(address).text
