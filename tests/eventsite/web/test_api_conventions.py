import pytest

from eventsite import limits
from tests.clients import api_client
from tests.factories import make_corpus, make_user

CORPORA = "/api/v1/corpora/"


@pytest.fixture
def user(db):
    return make_user()


def error_of(response, status):
    assert response.status_code == status
    [(key, error)] = response.json().items()
    assert (key, list(error)) == ("error", ["code", "message", "fields"])
    return error


def test_every_error_has_one_shape(user, client):
    api = api_client(user)
    assert error_of(client.get(CORPORA), 401)["code"] == "not_authenticated"
    assert error_of(api.get("/api/v1/nothing/"), 404)["code"] == "not_found"
    assert error_of(api.get(f"{CORPORA}{10**30}/"), 404)["code"] == "not_found"
    assert error_of(api.put(CORPORA), 405)["code"] == "method_not_allowed"
    assert error_of(api.post(CORPORA, "a", content_type="text/plain"), 415)["code"] == "unsupported_media_type"
    assert error_of(api.post(CORPORA, {"kind": "tweets"}), 400) == {
        "code": "invalid",
        "message": "name: This field is required.",
        "fields": {"name": ["This field is required."]},
    }


def test_a_misspelt_field_is_refused_and_not_dropped(user):
    response = api_client(user).post(CORPORA, {"name": "A", "kind": "tweets", "timezone": "Asia/Tokyo"})
    assert error_of(response, 400)["fields"] == {"timezone": ["There is no such field."]}


@pytest.mark.parametrize(
    "query",
    ["memberships__user__password__startswith=p", "ordering=name", "limit=0", "limit=1001", "limit=²", "cursor=x"],
)
def test_parameters_that_are_not_listed_or_not_valid_are_refused(user, query):
    assert error_of(api_client(user).get(f"{CORPORA}?{query}"), 400)["code"] == "invalid"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[" * 40 + "]" * 40, "nested more than"),
        ("[" * 100_000, "nested more than"),
        ('{"name": NaN}', "finite"),
        ('{"name": 1e999}', "finite"),
        (b"\xff", "not valid JSON"),
        ("9" * 5000, "not valid JSON"),
    ],
    ids=range(6),
)
def test_json_that_cannot_be_used_is_refused_with_its_cause(user, body, cause):
    assert cause in error_of(api_client(user).post(CORPORA, body, content_type="application/json"), 400)["message"]


def test_json_past_the_size_limit_is_refused(user, monkeypatch):
    monkeypatch.setattr(limits, "FORM_BYTES", 10)
    assert "in parts" in error_of(api_client(user).post(CORPORA, {"name": "A", "kind": "tweets"}), 400)["message"]


def test_nul_and_lone_surrogates_in_json_are_dropped(user):
    body = r'{"name": "a\u0000b\ud83dc\ud83c\udf89", "kind": "tweets"}'
    assert api_client(user).post(CORPORA, body, content_type="application/json").json()["name"] == "abc🎉"


def test_following_next_gives_every_row_with_ids_as_strings(user):
    expected, api = [str(make_corpus(user).pk) for _ in range(5)], api_client(user)
    seen, address = [], f"{CORPORA}?limit=2"
    while address:
        page = api.get(address).json()
        seen += [row["id"] for row in page["results"]]
        address = page["next"]
    assert seen == expected


def test_a_browser_session_cannot_write_without_the_csrf_token(user, client):
    client.force_login(user)
    client.handler.enforce_csrf_checks = True
    response = client.post(CORPORA, {"name": "A", "kind": "tweets"}, content_type="application/json")
    assert "CSRF" in error_of(response, 403)["message"]
