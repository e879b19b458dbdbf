import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from eventsite import limits
from eventsite.first_account import first_account
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_member, make_user

PASSWORD = "a long walk home"


@pytest.fixture
def admin(db):
    return first_account()


@pytest.fixture
def ann(db):
    return make_user("Ann", PASSWORD)


def logs_in(name, password):
    return Client().post("/login/", {"username": name, "password": password}).status_code == 302


def secret_on(page):
    found = re.search(r'class="secret">(.*?)<', page.text)
    return found and found[1]


def change(actor, account, **changes):
    return api_client(actor).patch(f"/api/v1/accounts/{account.pk}/", changes)


def test_an_administrator_creates_accounts_on_the_page_and_in_the_api(admin):
    assert logs_in("李明", secret_on(page_client(admin).post("/accounts/", {"username": "李明", "role": "user"})))
    made = api_client(admin).post("/api/v1/accounts/", {"username": "bob", "role": "administrator"}).json()
    assert logs_in("bob", made["password"])
    listed = api_client(User.objects.get(username="bob")).get("/api/v1/accounts/").json()["results"]
    assert {row["username"]: row["role"] for row in listed} == {
        "admin": "administrator",
        "bob": "administrator",
        "李明": "user",
    }


def test_owning_a_corpus_gives_no_right_to_create_accounts_until_it_is_granted(admin, ann):
    address = f"/corpora/{make_corpus(ann).pk}/members/"
    newcomer = {"username": "bob", "role": "viewer", "new_account": True}
    assert "new_account" not in page_client(ann).get(address).text
    assert page_client(ann).post(address, newcomer).status_code == 403
    assert api_client(ann).post(f"/api/v1{address}", newcomer).status_code == 403
    assert not User.objects.filter(username="bob").exists()

    page_client(admin).post(f"/accounts/{ann.pk}/role/", {"role": "account_creator"})
    assert "new_account" in page_client(ann).get(address).text
    assert logs_in("bob", api_client(ann).post(f"/api/v1{address}", newcomer).json()["password"])

    change(admin, ann, role="user")
    assert api_client(ann).post("/api/v1/accounts/", {"username": "cid"}).status_code == 403


def test_an_account_creator_can_make_plain_accounts_and_nothing_more(admin, ann):
    change(admin, ann, role="account_creator")
    api = api_client(ann)
    assert api.post("/api/v1/accounts/", {"username": "bob"}).json()["role"] == "user"
    for role in ("administrator", "account_creator"):
        assert api.post("/api/v1/accounts/", {"username": "cid", "role": role}).status_code == 403
    assert change(ann, ann, role="administrator").status_code == 403
    assert api.post(f"/api/v1/accounts/{admin.pk}/password/").status_code == 403


@pytest.mark.parametrize("through", ["page", "api"])
def test_disabling_ends_sessions_and_tokens_and_enabling_does_not_revive_them(admin, ann, through):
    def set_active(active):
        if through == "api":
            change(admin, ann, active=active)
        else:
            page_client(admin).post(f"/accounts/{ann.pk}/{'enable' if active else 'disable'}/")

    used, idle, api, bystander = page_client(ann), page_client(ann), api_client(ann), page_client(admin)
    set_active(False)
    assert (used.get("/").status_code, api.get("/api/v1/account/").status_code) == (302, 401)
    assert not logs_in("Ann", PASSWORD)
    with pytest.raises(CommandError, match="disabled"):
        call_command("token", "Ann")
    set_active(True)
    assert (idle.get("/").status_code, api.get("/api/v1/account/").status_code) == (302, 401)
    assert logs_in("Ann", PASSWORD)
    assert bystander.get("/").status_code == 200


def test_enabling_an_account_that_is_in_use_ends_nothing(admin, ann):
    api = api_client(ann)
    change(admin, ann, active=True)
    assert api.get("/api/v1/account/").status_code == 200


def test_a_disabled_account_cannot_be_added_to_a_corpus_or_left_as_its_only_owner(admin, ann):
    shared, other = make_corpus(admin), make_corpus(admin)
    make_member(shared, "owner", ann)
    change(admin, ann, active=False)
    api = api_client(admin)
    assert "disabled" in api.post(f"/api/v1/corpora/{other.pk}/members/", {"username": "Ann", "role": "viewer"}).text
    own = shared.memberships.get(user=admin).pk
    assert "needs an owner" in api.delete(f"/api/v1/corpora/{shared.pk}/members/{own}/").text


@pytest.mark.parametrize("changes", [{"active": False}, {"role": "account_creator"}])
def test_the_last_administrator_can_go_only_after_naming_another(admin, ann, changes):
    assert "needs an administrator" in change(admin, admin, **changes).text
    change(admin, ann, role="administrator")
    assert change(admin, admin, **changes).status_code == 200
    assert first_account() == ann


def test_a_reset_password_ends_sessions_and_lifts_a_lock(admin, ann):
    session = page_client(ann)
    for _ in range(limits.LOGIN_FAILURES):
        logs_in("Ann", "wrong")
    password = api_client(admin).post(f"/api/v1/accounts/{ann.pk}/password/").json()["password"]
    assert session.get("/").status_code == 302
    assert (logs_in("Ann", PASSWORD), logs_in("Ann", password)) == (False, True)
    assert "asks for the old one" in api_client(admin).post(f"/api/v1/accounts/{admin.pk}/password/").text


@pytest.mark.parametrize(
    "command",
    [["axes_reset_username", "Ann"], ["axes_reset_username", "ａｎｎ"], ["axes_reset_ip_username", "127.0.0.1", "ANN"]],
)
def test_the_commands_lift_a_lock_however_the_name_is_typed_and_no_other(ann, command):
    make_user("bob", PASSWORD)
    for name in ["Ann", "bob"] * limits.LOGIN_FAILURES:
        logs_in(name, "wrong")
    call_command(*command, stdout=io.StringIO())
    assert (logs_in("Ann", PASSWORD), logs_in("bob", PASSWORD)) == (True, False)


def test_a_reload_repeats_no_form_that_showed_a_secret(admin, ann):
    pages = page_client(admin)
    forms = {
        "/account/": {"name": "Script"},
        "/accounts/": {"username": "bob", "role": "user"},
        f"/corpora/{make_corpus(admin).pk}/members/": {"username": "cid", "role": "viewer", "new_account": "on"},
        f"/accounts/{ann.pk}/password/": {},
    }
    for address, fields in forms.items():
        first, reloaded = (pages.post(address, fields | {"csrfmiddlewaretoken": "one showing"}) for _ in range(2))
        assert secret_on(first)
        assert not secret_on(reloaded)
        assert "was sent before" in reloaded.text
    assert logs_in("Ann", secret_on(first))
    assert admin.tokens.count() == 1
    pages.post("/account/", {"name": "Script", "csrfmiddlewaretoken": "the next showing"})
    assert admin.tokens.count() == 2
