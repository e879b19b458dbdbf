import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.clients import api_client, page_client
from tests.everywhere.table import EVERYONE, HOLDER, MEMBERS, TABLE
from tests.everywhere.world import routes, undone
from tests.factories import make_corpus, make_user


def client_for(name, user, read_only=False):
    if name.startswith("api:"):
        return api_client(user, read_only) if user else APIClient()
    return page_client(user) if user else Client()


def ask(name, method, address, user, read_only=False):
    with undone():
        response = getattr(client_for(name, user, read_only), method.lower())(address)
        response.body = response.getvalue()
    return response


def outcome(response):
    if response.status_code == 401 or response.get("Location", "").startswith("/login/?next="):
        return "log in"
    # With no body, a write that gets past the check of rights is turned down for what it lacks.
    return "let in" if response.status_code in (200, 201, 202, 204, 302, 400, 409) else response.status_code


def expected(role, allowed):
    if role in allowed:
        return "let in"
    if role == "anonymous":
        return "log in"
    return 403 if role in MEMBERS and allowed != HOLDER else 404


@pytest.fixture
def outsider(world):
    """As powerful as an outsider can be."""
    user = make_user()
    user.is_staff = user.is_superuser = True
    user.save()
    make_corpus(user, world.corpus.kind)
    return user


def test_the_table_lists_every_url():
    assert set(routes()) == set(TABLE)


@pytest.mark.parametrize("name", TABLE)
def test_each_url_lets_in_exactly_the_roles_in_the_table(world, outsider, name):
    address, users = world.address(name), {**world.users, "outsider": outsider, "anonymous": None}
    for method, allowed in TABLE[name].items():
        found = {role: outcome(ask(name, method, address, users[role])) for role in EVERYONE}
        assert found == {role: expected(role, allowed) for role in EVERYONE}, method


def test_no_url_has_a_method_that_the_table_lacks(world):
    unlisted = [
        (name, method)
        for name in TABLE
        for method in (["GET", "POST", "PUT", "PATCH", "DELETE"] if name.startswith("api:") else ["GET", "POST"])
        if method not in TABLE[name] and ask(name, method, world.address(name), world.owner).status_code != 405
    ]
    assert unlisted == []


def test_a_read_only_token_can_write_nowhere(world):
    writes = [(name, method) for name in TABLE if name.startswith("api:") for method in TABLE[name] if method != "GET"]
    answers = {write: ask(*write, world.address(write[0]), world.owner, read_only=True).status_code for write in writes}
    assert answers == dict.fromkeys(writes, 403)


def test_ones_own_corpus_is_no_way_to_the_rows_of_another(world, outsider):
    own = outsider.memberships.get().corpus_id
    nested = [name for name, keys in routes().items() if "corpus_id" in keys and sum("_id" in key for key in keys) > 1]
    calls = [(name, method) for name in nested for method in TABLE[name]]
    answers = {call: ask(*call, world.address(call[0], corpus_id=own), outsider).status_code for call in calls}
    assert answers == dict.fromkeys(calls, 404)
