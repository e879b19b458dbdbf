import json

import psutil
import pytest
import requests
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from corpora.members import remove_member, set_role
from corpora.models import Corpus
from eventsite import limits
from monitoring.alerts.sending import send_due_messages
from monitoring.models import Address
from monitoring.watches.services import add_watch, retry_messages
from tests.clients import page_client
from tests.monitoring.servers import answer
from tests.monitoring.watching import ORIGIN, add, watched
from tests.processes import kill, wait_for

PINGS = "fire <!channel> @everyone <@U1> <at user_id=all>x</at> [a](http://b.test) [CQ:at,qq=all] **big** <b>bold</b>"
SERVICES = {
    "Slack": "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ",
    "Discord": f"discord://{'1' * 24}/{'t' * 64}",
    "Feishu": "feishu://abc123",
    "DingTalk": "dingtalk://12345678",
    "WeCom": "wecombot://botkey",
    "Teams": "workflows://teams.test/workflow/signature",
    "Google Chat": "gchat://workspace/key/token",
    "Telegram": "tgram://123456789:abcdefg_hijklmnop/100",
    "Mattermost": "mmost://chat.test/3ccdd113474722377935511fc85d3dd4",
}


def test_a_message_has_the_headline_the_tuple_and_a_link_and_is_sent_once(hook, server):
    watch = watched(address=hook)
    key = add(watch.corpus, "fire at the quay").events.get(entity="fire").key
    send_due_messages()
    send_due_messages()
    [posted], link = server.posted, f"{ORIGIN}/corpora/{watch.corpus.pk}/events/{key}/"
    assert posted["title"] == "Port (Harbour)"
    assert posted["message"] == f"New: fire at the quay\nentity: fire · keywords: happened · reports: 1\n{link}"
    assert "fire at the quay" in page_client(watch.member.user).get(link, follow=True).text


def test_a_failure_is_listed_and_tried_again_later_and_in_the_end_given_up(hook, server, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_TRIES", 2)
    server.answers["/hook"] = answer(status=503)
    watch = watched(address=hook)
    add(watch.corpus, "fire a")
    send_due_messages()
    send_due_messages()
    assert list(watch.messages.values_list("state", "tries")) == [("waiting", 1)]
    assert "answered with error 503" in page_client(watch.member.user).get(f"/watches/{watch.pk}/messages/").text

    watch.messages.update(due_at=timezone.now())
    send_due_messages()
    assert watch.messages.get().state == "failed"
    server.answers.clear()
    assert retry_messages(watch) == 1
    send_due_messages()
    assert list(watch.messages.values_list("state", "tries", "error")) == [("sent", 3, "")]


def test_an_address_that_fails_holds_up_no_other_and_its_redirect_is_not_followed(hook, server):
    server.answers["/moved"] = answer(status=307, Location="/elsewhere")
    moved = watched(address=Address.objects.create(kind="alerts", name="Old", url=f"json://{server.host}/moved"))
    add_watch(moved.corpus, moved.member.user, ORIGIN, name="Good", address=hook)
    add(moved.corpus, "fire a", "flood b")
    send_due_messages()
    assert [request.path for request in server.requests] == ["/moved", "/hook", "/hook"]


def test_a_digest_gathers_the_runs_of_a_day(hook, server):
    watch = watched(address=hook, schedule="daily", digest_hour=(timezone.now().hour + 12) % 24)
    add(watch.corpus, "fire a")
    add(watch.corpus, "flood a", "flood a")
    send_due_messages()
    assert server.posted == []
    watch.messages.update(due_at=timezone.now())
    send_due_messages()
    [posted] = server.posted
    assert [part.splitlines()[0] for part in posted["message"].split("\n\n")] == ["New: flood a", "New: fire a"]


@pytest.mark.parametrize(
    "leave",
    [
        remove_member,
        lambda member: set_role(member, "annotator"),
        lambda member: User.objects.filter(pk=member.user_id).update(is_active=False),
    ],
    ids=["removed", "made an annotator", "disabled"],
)
def test_who_may_not_read_the_corpus_gets_nothing_more(hook, server, client, leave):
    watch = watched(address=hook)
    add(watch.corpus, "fire a")
    leave(watch.member)
    add(watch.corpus, "flood a")
    send_due_messages()
    assert (server.requests, client.get(watch.atom_url).status_code) == ([], 404)


@pytest.mark.parametrize("service", SERVICES)
def test_a_post_cannot_ping_a_channel_or_be_markup(offline, monkeypatch, service):
    """These services have fixed hosts, so what would be posted is caught before it leaves."""
    bodies = []

    def catch(adapter, request, **options):
        bodies.append(json.dumps(json.loads(request.body), ensure_ascii=False))
        response = requests.Response()
        response.status_code, response.request, response._content = 200, request, b"ok"
        return response

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", catch)
    address = Address.objects.create(kind="alerts", name=service, url=SERVICES[service])
    watch = watched(address=address, name="@here <!here>")
    add(watch.corpus, PINGS)
    send_due_messages()
    [body] = bodies
    assert "everyone" in body
    assert f"{ORIGIN}/corpora/{watch.corpus.pk}/events/" in body
    live = ["<!", "@everyone", "@here", "<@", "<at", "](http://b", "[CQ:", "<b>bold"]
    if service in ("Discord", "Mattermost", "Teams", "Google Chat"):
        live.append("**big")
    assert [markup for markup in live if markup in body] == []


def test_the_command_sends_what_is_due_before_it_exits(transactional_db, hook, server, tmp_path):
    def extract(text):
        (tmp_path / "posts.csv").write_text(f"text\n{text}\n")
        call_command("extract", "tweets", tmp_path / "posts.csv", "--corpus", "Harbour")

    extract("calm is the day in the town")
    corpus = Corpus.objects.get()
    add_watch(corpus, corpus.memberships.get().user, ORIGIN, name="Port", address=hook)
    extract("fire at the quay")
    assert [one["message"].splitlines()[0] for one in server.posted] == ["New: fire at the quay"]


def test_killing_a_worker_between_a_runs_end_and_its_alerts_loses_none(start_worker, hook, server):
    server.answers["/hook"] = lambda handler: server.closing.wait()
    hook.url += "&rto=600"
    hook.save()
    watch = watched(address=hook)
    add(watch.corpus, "fire a", "flood b", "storm c")
    doomed = start_worker()
    wait_for(lambda: server.requests, "the first try")
    server.answers.clear()
    send_due_messages()  # As a second worker, which must leave the message that is on its way alone.
    assert watch.messages.filter(state="sent").count() == 2

    kill(psutil.Process(doomed.process.pid), *doomed.descendants())
    wait_for(lambda: send_due_messages() or not watch.messages.exclude(state="sent").exists(), "the last message")
    answered = [one["message"].splitlines()[0] for one in server.posted[1:]]
    assert sorted(answered) == ["New: fire a", "New: flood b", "New: storm c"]
