import datetime

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from eventsite import limits
from tests.clients import api_client, page_client
from tests.factories import make_user

PASSWORD = "a long walk home"
NEW = "seven quiet rivers"


@pytest.fixture
def ann(db):
    return make_user("ann", PASSWORD)


def log_in(name, password, address="/login/", **origin):
    return Client().post(address, {"username": name, "password": password}, **origin)


def test_logging_in_leads_to_the_page_that_was_asked_for_but_never_off_the_site(ann, client):
    assert log_in("ann", PASSWORD, client.get("/account/").url).url == "/account/"
    assert log_in("ann", PASSWORD, "/login/?next=//elsewhere.example/").url == "/"


def test_wrong_passwords_lock_out_that_name_from_that_address_for_a_while(ann):
    make_user("bob", PASSWORD)
    for attempt in range(limits.LOGIN_FAILURES):
        log_in(["ann", " ann", "ａｎｎ"][attempt % 3], "wrong")
    locked = log_in("ann", PASSWORD)
    assert locked.status_code == 429
    assert "15 minutes" in locked.text
    assert log_in("bob", PASSWORD).status_code == 302
    assert log_in("ann", PASSWORD, REMOTE_ADDR="192.0.2.1").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - datetime.timedelta(minutes=16))
    assert log_in("ann", PASSWORD).status_code == 302


def test_a_wrong_password_is_not_stored(ann):
    log_in("ann", "almost right")
    assert "almost" not in str(AccessAttempt.objects.values().get())


@pytest.mark.parametrize("name", ["a\x00b", "x" * 5000, ""], ids=["nul", "long", "empty"])
def test_an_impossible_name_is_just_a_failed_login(db, name):
    assert log_in(name, "wrong").status_code == 200


def test_a_fragment_asked_for_after_logging_out_reloads_the_page(db, client):
    assert client.get("/jobs/1/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_changing_the_password_ends_other_sessions_and_keeps_this_one(ann):
    here, elsewhere = page_client(ann), page_client(ann)
    here.post("/account/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    assert log_in("ann", NEW).status_code == 302


def test_the_api_changes_a_password_only_for_the_old_one_and_to_a_sound_one(ann):
    api = api_client(ann)
    for old, new, status in [("wrong", NEW, 400), (PASSWORD, "password", 400), (PASSWORD, NEW, 204)]:
        assert api.post("/api/v1/account/password/", {"old_password": old, "new_password": new}).status_code == status
    assert log_in("ann", NEW).status_code == 302


def test_guessing_the_old_password_through_the_api_is_throttled(ann):
    api = api_client(ann)
    for guess in ["wrong"] * limits.LOGIN_FAILURES + [PASSWORD]:
        response = api.post("/api/v1/account/password/", {"old_password": guess, "new_password": NEW})
    assert response.json()["error"]["code"] == "throttled"


@pytest.mark.parametrize("button", ["/logout/", "/account/tokens/1/revoke/"])
@pytest.mark.parametrize(
    ("referer", "landing"),
    [("http://testserver/account/?a=1", "/account/?a=1"), ("http://elsewhere.example/account/", "/"), ("", "/")],
)
def test_logging_in_after_pressing_a_button_on_an_expired_page_leads_to_that_page(
    ann, client, button, referer, landing
):
    login_page = client.post(button, headers={"Referer": referer}).url
    assert log_in("ann", PASSWORD, login_page).url == landing
