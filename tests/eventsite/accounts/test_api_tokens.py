import io
import re

import pytest
from django.core.management import CommandError, call_command

from eventsite import limits
from eventsite.accounts.models import Token
from tests.clients import api_client, page_client
from tests.factories import make_user


@pytest.fixture
def ann(db):
    return make_user("ann")


def whose(client, secret):
    return client.get("/api/v1/account/", headers={"Authorization": f"Bearer {secret}"}).json().get("username")


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(ann, client):
    pages = page_client(ann)
    secret = re.search(r"es_[\w-]{43}", pages.post("/account/", {"name": "Script"}).text)[0]
    assert secret not in pages.get("/account/").text
    assert secret not in str(Token.objects.values().get())
    assert whose(client, secret) == "ann"
    assert Token.objects.get().last_used
    pages.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert whose(client, secret) is None


def test_the_api_creates_lists_and_revokes_tokens(ann, client):
    api = api_client(ann)
    made = api.post("/api/v1/account/tokens/", {"name": "Reader", "read_only": True}).json()
    assert whose(client, made["secret"]) == "ann"
    assert made["secret"] not in api.get("/api/v1/account/tokens/").text
    assert api_client(make_user()).delete(f"/api/v1/account/tokens/{made['id']}/").status_code == 404
    assert api.delete(f"/api/v1/account/tokens/{made['id']}/").status_code == 204
    assert whose(client, made["secret"]) is None


def test_a_read_only_token_cannot_make_itself_a_better_one(ann):
    response = api_client(ann, read_only=True).post("/api/v1/account/tokens/", {"name": "Writer"})
    assert (response.status_code, response.json()["error"]["message"]) == (403, "This token is read-only.")


def test_the_token_of_a_disabled_account_stops_working(ann):
    api = api_client(ann)
    ann.is_active = False
    ann.save()
    assert api.get("/api/v1/account/").status_code == 401


def test_tokens_past_the_limit_are_refused(ann, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS_PER_USER", 1)
    assert "Revoke some" in api_client(ann).post("/api/v1/account/tokens/", {"name": "More"}).text


def test_the_command_prints_a_token_and_nothing_else(ann, client):
    call_command("token", "ann", stdout=(printed := io.StringIO()))
    assert whose(client, printed.getvalue().removesuffix("\n")) == "ann"
    with pytest.raises(CommandError, match="no account called “bob”"):
        call_command("token", "bob")
