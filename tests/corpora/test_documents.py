import json

import pytest

from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_documents, make_user

ROWS = [
    {
        "id": "906000000000000123",
        "title": "访问",
        "text": "主席访问美国。",
        "time": "2020-03-05T16:00:00Z",
        "category": "政治",
    },
    {"id": "b", "text": "=1+1 <script>alert(1)</script>", "time": "2020-03-05T15:59:59Z"},
    {"id": "c", "text": "no date"},
]
LONG_ID = ROWS[0]["id"]


@pytest.fixture
def owner(db):
    return make_user()


@pytest.fixture
def address(owner):
    corpus = make_corpus(owner, "articles", time_zone="Asia/Shanghai")
    make_documents(corpus, ROWS)
    corpus.documents.filter(external_id="b").update(author="Ada")
    make_documents(make_corpus(owner), ["访问 in another corpus"])
    return f"/corpora/{corpus.pk}/documents/"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [LONG_ID, "b", "c"]),
        ("ordering=oldest", ["b", LONG_ID, "c"]),
        ("q=访问", [LONG_ID]),
        ("q=%E8%AE%BF%00%E9%97%AE", [LONG_ID]),
        ("q=%ED%A0%BD", []),
        ("since=2020-03-06", [LONG_ID]),
        ("until=2020-03-05", ["b"]),
        ("since=0001-01-01&until=9999-12-31", [LONG_ID, "b"]),
        ("author=@ada", ["b"]),
        ("author=ad%00", []),
        ("category=政治", [LONG_ID]),
        (f"external_id={LONG_ID}", [LONG_ID]),
    ],
)
def test_the_page_the_api_and_the_export_show_the_same_filtered_view(owner, address, query, expected):
    pages, api = page_client(owner), api_client(owner)
    assert [row.external_id for row in pages.get(f"{address}?{query}").context["page"]] == expected
    assert [row["external_id"] for row in api.get(f"/api/v1{address}?{query}").json()["results"]] == expected
    for export in (pages.get(f"{address}export.jsonl?{query}"), api.get(f"/api/v1{address}export.jsonl?{query}")):
        assert [json.loads(line)["id"] for line in export.getvalue().splitlines()] == expected


@pytest.mark.parametrize("query", ["digest=x", "ordering=text", "since=soon"])
@pytest.mark.parametrize("ending", ["", "export.csv"])
def test_an_unknown_or_invalid_filter_is_refused_and_not_ignored(owner, address, ending, query):
    assert page_client(owner).get(f"{address}{ending}?{query}").status_code == 400
    assert api_client(owner).get(f"/api/v1{address}{ending}?{query}").status_code == 400


def test_a_search_says_how_many_documents_match(owner, address):
    pages = page_client(owner)
    assert "1 document matches." in pages.get(f"{address}?author=Ada&q=").text
    assert "2 documents match." in pages.get(f"{address}?since=2020-01-01").text
    assert 'id="matches"' not in pages.get(address).text


def test_an_export_keeps_title_and_body_apart_and_times_on_the_corpus_clock(owner, address):
    lines = (
        api_client(owner).get(f"/api/v1{address}export.csv", HTTP_ACCEPT="text/csv").getvalue().decode().splitlines()
    )
    assert lines[1] == f"{LONG_ID},2020-03-06T00:00:00+08:00,访问,主席访问美国。,,政治,"
    assert ",'=1+1 " in lines[2]


def test_markup_in_a_document_stays_text_in_the_list_and_on_its_page(owner, address):
    pages = page_client(owner)
    listing = pages.get(address)
    for page in (listing, pages.get(f"{address}{listing.context['page'].rows[1].pk}/")):
        assert "&lt;script&gt;alert(1)" in page.text
        assert "5 Mar 2020, 23:59" in page.text
