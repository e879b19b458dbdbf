import datetime
import gzip
import shutil
import ssl
import subprocess

import pytest
from django.utils import timezone

from corpora.deleting.services import delete_documents, undo_import
from eventsite import limits
from eventsite.errors import Refusal
from monitoring.feeds.fetching import fetch
from monitoring.feeds.polling import poll_due_feeds
from monitoring.feeds.services import add_feed, poll_soon
from monitoring.models import Address
from tests.clients import page_client
from tests.factories import make_corpus, make_member
from tests.monitoring.servers import Server, answer
from tests.processes import wait_for

ATOM = """<?xml version="1.0" encoding="GBK"?><feed xmlns="http://www.w3.org/2005/Atom"><entry><id>7</id>
<title>新桥通车</title><updated>2024-05-06T10:00:00+08:00</updated><content>大桥今天通车。</content></entry></feed>"""


def rss(*items):
    """An item is a pair of an id and a text."""
    rows = (f"<item><guid>tag:harbour.test,{id}</guid><description>{text}</description></item>" for id, text in items)
    return f'<rss version="2.0"><channel><title>Harbour</title>{"".join(rows)}</channel></rss>'.encode()


@pytest.fixture
def feed(server):
    address = Address.objects.create(kind="feed", name="Wire", url=f"http://ann:s3cret@{server.host}/feed?key=s3cret")
    return add_feed(make_corpus(), address)


def polled(feed, server, response):
    server.answers["/feed"] = response
    poll_soon(feed)
    poll_due_feeds()
    feed.refresh_from_db()
    return list(feed.corpus.documents.order_by("pk").values_list("text", flat=True))


def minutes_to_wait(feed):
    return (feed.due_at - feed.polled_at) / datetime.timedelta(minutes=1)


def test_only_new_items_make_an_import(feed, server):
    assert polled(feed, server, answer(rss())) == []
    assert (feed.error, minutes_to_wait(feed)) == ("", 15)
    assert polled(feed, server, answer(rss((1, "Fire &lt;b&gt;now&lt;/b&gt;")))) == ["Fire now"]
    assert polled(feed, server, answer(rss((1, "Fire, edited")))) == ["Fire now"]
    assert polled(feed, server, answer(rss((2, "Flood"), (1, "Fire, edited")))) == ["Fire now", "Flood"]
    imports = list(feed.corpus.imports.all())
    assert ([(str(one), one.imported) for one in imports], feed.imported) == ([("Wire", 1)] * 2, 2)
    assert page_client(make_member(feed.corpus, "viewer")).get(f"/imports/{imports[0].pk}/").status_code == 200
    poll_due_feeds()
    assert len(server.requests) == 4


def test_items_that_share_an_id_are_told_apart_by_their_texts(feed, server):
    polled(feed, server, answer(rss((1, "Fire"))))
    assert polled(feed, server, answer(rss((1, "Flood"), (1, "Fire")))) == ["Fire", "Flood"]


def test_a_compressed_atom_feed_in_gbk_behind_a_redirect(feed, server):
    articles = add_feed(make_corpus(kind="articles"), feed.address)
    server.answers["/moved"] = answer(gzip.compress(ATOM.encode("gbk")), Content_Encoding="gzip")
    assert polled(articles, server, answer(status=301, Location="/moved")) == ["新桥通车\n大桥今天通车。"]
    assert articles.corpus.documents.get().published_at == datetime.datetime(2024, 5, 6, 2, tzinfo=datetime.UTC)


def test_requests_are_conditional(feed, server):
    modified = "Mon, 06 May 2024 10:00:00 GMT"
    polled(feed, server, answer(rss((1, "Fire")), ETag='"v1"', Last_Modified=modified))
    for _ in range(2):
        assert (polled(feed, server, answer(status=304)), feed.error) == (["Fire"], "")
    conditions = [(one.headers["If-None-Match"], one.headers["If-Modified-Since"]) for one in server.requests]
    assert conditions == [(None, None), ('"v1"', modified), ('"v1"', modified)]


def test_a_password_does_not_follow_a_redirect_to_another_server(feed, server):
    with Server().running() as other:
        polled(feed, server, answer(status=302, Location=f"http://{other.host}/"))
    assert server.requests[0].headers["Authorization"] == "Basic YW5uOnMzY3JldA=="
    assert other.requests[0].headers["Authorization"] is None


def test_a_deleted_or_undone_item_does_not_come_back(feed, server):
    items = [(1, "Fire"), (2, "Flood")]
    polled(feed, server, answer(rss(*items[:1])))
    polled(feed, server, answer(rss(*items)))
    delete_documents(feed.corpus, feed.corpus.documents.filter(text="Fire"))
    undo_import(feed.corpus.imports.latest("pk"))
    feed.delete()
    again = add_feed(feed.corpus, feed.address)
    assert polled(again, server, answer(rss(*items, (3, "Storm")))) == ["Storm"]
    assert "Fire" not in str(list(feed.corpus.imports.values()))


def test_failures_are_shown_and_backed_off_from_until_a_poll_succeeds(feed, server):
    waits = []
    for response in [answer(status=500), answer(status=500), answer(status=429, Retry_After=10_800)]:
        polled(feed, server, response)
        waits.append(minutes_to_wait(feed))
    assert waits == [30, 60, 180]
    page = page_client(make_member(feed.corpus, "viewer")).get(f"/corpora/{feed.corpus_id}/feeds/").text
    assert "429 Too Many Requests" in page
    assert "s3cret" not in page
    polled(feed, server, answer(rss()))
    assert (feed.failures, feed.error, minutes_to_wait(feed)) == (0, "", 15)


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (answer(b"<!doctype html><p>Log in", ETag='"v1"'), "not RSS or Atom"),
        (answer(gzip.compress(b" " * 3_000_000), Content_Encoding="gzip"), "larger than 1 MB"),
        (answer(rss((1, "Fire")), Content_Length=9999), "broke off"),
        (answer(status=302, Location="/feed"), "more than 5 times"),
        (lambda handler: None, "broke off"),
    ],
)
def test_a_bad_answer_names_its_cause_and_imports_nothing(feed, server, monkeypatch, response, reason):
    monkeypatch.setattr(limits, "FEED_BYTES", limits.MEGABYTE)
    assert (polled(feed, server, response), feed.etag) == ([], "")
    assert reason in feed.error
    assert feed.due_at > timezone.now()


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n" + rss((1, "Fire"))])
def test_a_server_that_drips_is_cut_off(feed, server, monkeypatch, start):
    def drip(handler):
        handler.wfile.write(start)
        while not server.closing.wait(0.01):
            handler.wfile.write(b" ")

    monkeypatch.setattr(limits, "FEED_SECONDS", 0.5)
    assert (polled(feed, server, drip), feed.error) == ([], "The feed did not arrive within 0.5 seconds.")


@pytest.mark.skipif(not shutil.which("openssl"), reason="It takes openssl to make a certificate.")
def test_https_checks_the_certificate_against_the_name(tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    subprocess.run([*making.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Server()
    context.load_cert_chain(pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.answers["/"] = answer(b"feed")
    by_name = f"https://localhost:{server.server_port}/"
    with server.running():
        with pytest.raises(Refusal, match="certificate"):
            fetch(by_name)
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert fetch(by_name).body == b"feed"
        with pytest.raises(Refusal, match="certificate"):
            fetch(f"https://{server.host}/")


@pytest.mark.slow
def test_a_worker_polls_by_itself(start_worker, feed, server):
    server.answers["/feed"] = answer(rss((1, "Fire")))
    start_worker()
    assert wait_for(feed.corpus.documents.first, "the feed's item").text == "Fire"
