import re

import pytest
from django.contrib.auth.models import User

from eventsite.accounts.roles import SiteRole, store_role
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_member, make_user


@pytest.fixture
def owner(db):
    owner = make_user("olga")
    store_role(owner, SiteRole.ACCOUNT_CREATOR)
    return owner


@pytest.fixture
def corpus(owner):
    return make_corpus(owner)


def roles(corpus):
    return dict(corpus.memberships.values_list("user__username", "role"))


def test_the_owner_adds_an_existing_user_changes_their_role_and_removes_them(owner, corpus):
    ann, pages, address = make_user("ann"), page_client(owner), f"/corpora/{corpus.pk}/members/"
    pages.post(address, {"username": "Ann", "role": "viewer"})
    assert roles(corpus) == {"olga": "owner", "ann": "viewer"}
    member = corpus.memberships.get(user=ann).pk
    pages.post(f"{address}{member}/role/", {"role": "analyst"})
    assert roles(corpus)["ann"] == "analyst"
    pages.post(f"{address}{member}/remove/")
    assert page_client(ann).get(f"/corpora/{corpus.pk}/").status_code == 404


def test_a_new_members_first_password_is_shown_once_and_logs_them_in(owner, corpus, client):
    pages, address = page_client(owner), f"/corpora/{corpus.pk}/members/"
    shown = pages.post(address, {"username": "李明", "role": "annotator", "new_account": "on"})
    password = re.search(r'class="secret">(.*?)<', shown.text)[1]
    assert password not in pages.get(address).text
    assert client.post("/login/", {"username": "李明", "password": password}).url == "/"


@pytest.mark.parametrize(
    ("username", "new_account", "cause"),
    [
        ("nobody", False, "no account called"),
        ("olga", False, "already a member"),
        ("ANN", True, "already an account"),
        ("two words", True, "valid username"),
    ],
)
def test_a_mistyped_name_neither_makes_an_account_nor_lets_a_stranger_in(owner, corpus, username, new_account, cause):
    make_user("ann")
    body = {"username": username, "role": "viewer", "new_account": new_account}
    assert cause in api_client(owner).post(f"/api/v1/corpora/{corpus.pk}/members/", body).json()["error"]["message"]
    assert (roles(corpus), User.objects.count()) == ({"olga": "owner"}, 2)


def test_the_last_owner_can_leave_only_after_naming_another(owner, corpus):
    api, address = api_client(owner), f"/api/v1/corpora/{corpus.pk}/members/{corpus.memberships.get().pk}/"
    assert "needs an owner" in api.patch(address, {"role": "viewer"}).text
    assert "needs an owner" in api.delete(address).text
    make_member(corpus, "owner", make_user("ann"))
    assert api.delete(address).status_code == 204
    assert roles(corpus) == {"ann": "owner"}


def test_an_annotator_is_offered_only_judging_and_gold(corpus):
    page = page_client(make_member(corpus, "annotator")).get(f"/corpora/{corpus.pk}/", follow=True).text
    tabs = re.search(r'<nav class="tabs".*?</nav>', page, re.DOTALL)[0]
    assert re.findall(r">(\w+)</a>", tabs) == ["Judging", "Gold"]
