"""What a run's end records for a watch."""

import datetime

import pytest

from corpora.deleting.services import delete_documents
from eventsite import limits
from extraction.runs.services import delete_run
from monitoring.alerts import recording
from monitoring.alerts.sending import send_due_messages
from monitoring.models import Watch
from monitoring.watches.services import add_watch
from tests.extraction.runs.running import run_on
from tests.factories import make_documents
from tests.monitoring.watching import ORIGIN, add, told, watched


def test_new_events_developments_and_surges_are_news_once_and_growth_is_not():
    watch = watched("fire a", "debate soon", "win a")
    add(watch.corpus, "flood here", "fire/roof falls", "win b", *["debate tonight"] * 20)
    news = [("development", "fire/roof falls"), ("new", "flood here"), ("surge", "debate tonight")]
    assert told(watch) == news
    add(watch.corpus)
    add(watch.corpus, "flood again", "fire/roof again")
    assert told(watch) == news


def test_a_story_is_one_alert_whatever_its_developments():
    watch = watched()
    add(watch.corpus, "fire a", "fire/roof b", "fire/wall c")
    assert told(watch) == [("new", "fire a")]


@pytest.mark.parametrize("query", ["", "fold=false"])
def test_a_story_is_one_alert_however_many_articles_report_it(query):
    watch = watched("天晴 一", kind="articles", query=query)
    add(watch.corpus, "通车 一", "通车 二", "通车 三")
    add(watch.corpus, "通车 四")
    assert told(watch) == [("new", "通车 一")]
    assert watch.alerts.get().slots == [["subject", "通车"], ["trigger", "happened"]]


@pytest.mark.parametrize("query", ["entity=flood", "q=quay&cursor=50"])
def test_only_what_the_view_lists_is_news(query):
    watch = watched(query=query)
    add(watch.corpus, "fire in town", "flood at the quay")
    assert told(watch) == [("new", "flood at the quay")]


def test_a_trial_tells_nothing_and_leaves_the_news_to_the_next_run():
    watch = watched()
    make_documents(watch.corpus, ["fire a"])
    run_on(watch.corpus, settings={"seed": 3})
    assert told(watch) == []
    add(watch.corpus)
    assert told(watch) == [("new", "fire a")]


def test_a_bad_watch_harms_neither_the_run_nor_another_watch():
    bad = watched()
    Watch.objects.filter(pk=bad.pk).update(query="colour=red")
    good = add_watch(bad.corpus, bad.member.user, ORIGIN, name="All")
    add(bad.corpus, "fire a")
    bad.refresh_from_db()
    assert (told(bad), told(good)) == ([], [("new", "fire a")])
    assert "colour" in bad.error


def test_one_run_sends_a_bounded_number_of_messages(hook, server, monkeypatch):
    monkeypatch.setattr(limits, "ALERTS_PER_RUN", 40)
    watch = watched(address=hook)
    add(watch.corpus, *(f"event{number} here" for number in range(45)))
    send_due_messages()
    assert (len(server.posted), watch.alerts.count()) == (11, 40)
    rest = server.posted[-1]["message"]
    assert rest.count("New: ") == 20
    assert rest.endswith(f"And 15 more: {ORIGIN}/watches/{watch.pk}/")


def test_a_message_outlives_its_run(hook, server):
    watch = watched(address=hook)
    delete_run(add(watch.corpus, "fire a"))
    send_due_messages()
    assert server.posted[0]["message"].startswith("New: fire a\n")


def test_a_deleted_documents_text_is_gone_from_alerts_and_is_not_sent(hook, server, client):
    watch = watched(address=hook)
    add(watch.corpus, "theft private")
    send_due_messages()
    add(watch.corpus, "fire private", "fire public", "flood private")
    delete_documents(watch.corpus, watch.corpus.documents.filter(text__contains="private"))
    send_due_messages()
    assert told(watch) == [("new", "fire public")]
    assert "private" not in str(list(watch.alerts.values())) + client.get(watch.atom_url).text
    assert [one["message"].splitlines()[0] for one in server.posted] == ["New: theft private", "New: fire public"]
    assert list(watch.messages.order_by("pk").values_list("state", flat=True)) == ["sent", "sent", "dropped"]


@pytest.mark.parametrize(
    ("now", "due"),
    [("2024-03-09T12:59Z", "2024-03-09T13:00Z"), ("2024-03-09T13:00Z", "2024-03-10T12:00Z")],
    ids=["the same day", "the next, when the clocks have changed"],
)
def test_a_digest_is_due_on_the_corpuss_clock(now, due):
    watch = watched()
    watch.corpus.time_zone = "America/New_York"
    assert recording.next_digest(watch, datetime.datetime.fromisoformat(now)) == datetime.datetime.fromisoformat(due)
