import html
import re

import feedparser
import pytest
from django.contrib.auth.models import User

from monitoring.alerts.sending import send_due_messages
from monitoring.models import Address, Watch
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_member, make_user
from tests.monitoring.watching import add, told, watched


@pytest.fixture
def administrator():
    return User.objects.create_superuser("root")


def test_a_filtered_page_is_watched_tested_and_opened_again(hook, server):
    first = watched("fire a")
    corpus, client = first.corpus, page_client(first.member.user)
    events = client.get(f"/corpora/{corpus.pk}/events/?q=quay&entity=", follow=True).text
    button = html.unescape(re.search(r'href="([^"]+)">Watch this view', events)[1])
    form = {"name": "Quay", "address": hook.pk, "schedule": "at_once", "digest_hour": 8}
    page = client.post(button, form, follow=True).text
    watch = Watch.objects.get(name="Quay")
    assert (watch.query, watch.address) == ("q=quay", hook)
    assert watch.atom_url in page
    assert "s3cret" not in page

    client.post(f"/watches/{watch.pk}/test/")
    add(corpus, "flood at the quay", "storm at sea")
    send_due_messages()
    assert [one["title"] for one in server.posted] == ["Test: Quay (Harbour)", "Quay (Harbour)"]
    client.post(f"/watches/{watch.pk}/", form | {"address": ""})
    add(corpus, "theft at the quay")
    assert (len(told(watch)), watch.messages.count()) == (2, 2)


def test_the_atom_feed_holds_text_as_text_until_its_address_is_revoked(client):
    watch = watched()
    add(watch.corpus, "<b>fire </b> & \x08smoke")
    response = client.get(watch.atom_url)
    feed = feedparser.parse(response.content)
    [entry] = feed.entries
    assert (feed.bozo, entry.title, entry.title_detail.type) == (False, "New: <b>fire </b> &  smoke", "text/plain")
    assert entry.summary.startswith("entity: &lt;b&gt;fire · ")
    assert entry.link == watch.alerts.get().link
    assert client.get(watch.atom_url, headers={"If-None-Match": response["ETag"]}).status_code == 304

    api, address = api_client(watch.member.user), f"/api/v1/watches/{watch.pk}/atom/"
    renewed = api.post(address).json()["atom_url"]
    assert client.get(watch.atom_url).status_code == 404
    assert feedparser.parse(client.get(renewed).content).entries[0].id == entry.id
    api.delete(address)
    assert client.get(renewed).status_code == 404


def test_an_owner_can_see_and_delete_anothers_watch_but_not_use_it():
    watch = watched()
    owner, address = make_member(watch.corpus, "owner"), f"/api/v1/watches/{watch.pk}/"
    api = api_client(owner)
    assert api.get(address).json()["atom_url"] is None
    assert watch.secret not in page_client(owner).get(f"/watches/{watch.pk}/").text
    assert api.patch(address, {"name": "Mine"}).status_code == 403
    assert api.delete(address).status_code == 204


def test_a_watch_through_the_api(hook):
    corpus = watched().corpus
    api, watches = api_client(make_member(corpus, "viewer")), f"/api/v1/corpora/{corpus.pk}/watches/"
    feed = Address.objects.create(kind="feed", name="Wire", url="https://news.test/")
    for wrong in [{"query": "colour=red"}, {"query": "counterpart=Ann"}, {"address": feed.pk}, {"digest_hour": 24}]:
        assert api.post(watches, {"name": "Fires", **wrong}).status_code == 400, wrong
    made = api.post(watches, {"name": "Fires", "query": "?entity=fire&new_since=1", "address": str(hook.pk)}).json()
    assert (made["query"], api.get(watches).json()["results"]) == ("entity=fire", [made])
    add(corpus, "fire a")
    [alert] = api.get(f"/api/v1/watches/{made['id']}/alerts/").json()["results"]
    [message] = api.get(f"/api/v1/watches/{made['id']}/messages/").json()["results"]
    assert (alert["slots"]["entity"], alert["message"], message["state"]) == ("fire", message["id"], "waiting")


def test_others_choose_an_address_by_its_name_and_never_see_it(administrator, offline):
    given = {"kind": "feed", "name": "Wire", "url": "https://news.test/feed?key=s3cret"}
    made = api_client(administrator).post("/api/v1/addresses/", given).json()
    assert made["url"] == given["url"]
    user = make_user()
    api, feeds = api_client(user), f"/api/v1/corpora/{make_corpus(user).pk}/feeds/"
    assert api.get("/api/v1/addresses/").json()["results"] == [made | {"url": None, "error": None}]
    assert api.post(feeds, {"url": given["url"]}).status_code == 400
    assert [api.post(feeds, {"address": made["id"]}).status_code for _ in range(2)] == [201, 400]
    assert "s3cret" not in api.get(feeds).text


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"kind": "feed", "url": "file:///feed.xml"}, "must start with http"),
        ({"kind": "feed", "url": "news.test/feed"}, "must start with http"),
        ({"kind": "alerts", "url": "pigeon://loft"}, "Apprise does not know"),
        ({"kind": "feed", "url": "https://news.test/", "name": "Wire"}, "already an address"),
    ],
)
def test_a_bad_address_is_refused_with_its_reason(administrator, offline, given, reason):
    Address.objects.create(kind="feed", name="Wire", url="https://wire.test/")
    given = {"name": "Other"} | given
    assert reason in page_client(administrator).post("/addresses/", given).text
    assert reason in api_client(administrator).post("/api/v1/addresses/", given).json()["error"]["message"]
    assert Address.objects.count() == 1
