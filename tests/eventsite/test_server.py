"""The real web server, with clients that are slow or not logged in."""

import contextlib
import http.client
import json
import socket
import sys

import psutil
import pytest
import requests
from django.conf import settings

from eventsite import limits
from eventsite.accounts.services import create_token
from eventsite.errors import Refusal
from eventsite.web import downloads
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_documents, make_user
from tests.processes import PATIENCE, Background, environment

LARGE = "Words of a post. " * 60_000  # Far more than an anonymous client may send.


class Server:
    def __init__(self, port, process):
        self.port, self.process = port, process

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            address = f"http://127.0.0.1:{self.port}{path}"
            return session.request(method, address, timeout=PATIENCE, allow_redirects=False, **options)

    def begin(self, method, path, headers):
        """A connection on which only the headers have been sent, and that takes in little until it is read."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.sock = socket.socket()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        connection.sock.settimeout(PATIENCE)
        connection.sock.connect(("127.0.0.1", self.port))
        connection.putrequest(method, path)
        for name, value in headers.items():
            connection.putheader(name, value)
        connection.endheaders()
        return contextlib.closing(connection)


@pytest.fixture(scope="module")
def running_server(django_db_setup):
    database = settings.EMBEDDED_DATABASE.url(settings.DATABASES["default"]["NAME"])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "eventsite.processes.web", str(listener.fileno())]
        with Background(command, environment(DATABASE_URL=database), pass_fds=[listener.fileno()]) as web:
            yield Server(listener.getsockname()[1], psutil.Process(web.process.pid))


@pytest.fixture
def server(running_server, transactional_db):
    return running_server


@pytest.fixture
def owner(transactional_db):
    return make_user()


def bearer(user, read_only=False):
    return {"Authorization": f"Bearer {create_token(user, read_only=read_only)[1]}"}


def test_a_large_body_is_refused_on_its_headers_alone_without_a_token_that_may_write(server, owner):
    senders = [({}, 401), ({"Authorization": "Bearer wrong"}, 401), ({"Cookie": "sessionid=expired123"}, 401)]
    for headers, status in [*senders, (bearer(owner, read_only=True), 403)]:
        with server.begin("POST", "/api/v1/corpora/1/imports/", headers | {"Content-Length": 2**31}) as connection:
            answer = connection.getresponse()
            assert answer.status == status
            assert json.load(answer)["error"]["message"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_on_regardless_gets_the_answer_and_nothing_is_stored(server, chunked):
    server.request("GET", "/login/")
    written = server.process.io_counters().write_chars
    chunks = [LARGE.encode()] * 20
    answer = server.request("POST", "/login/", data=iter(chunks) if chunked else b"".join(chunks))
    assert answer.status_code == 401
    assert "<h1>Log in first</h1>" in answer.text
    assert server.process.io_counters().write_chars - written < limits.ANONYMOUS_BODY_BYTES


def test_a_token_or_a_session_may_send_a_large_body(server, owner):
    corpus, body = make_corpus(owner), json.dumps({"documents": [{"text": LARGE[:900_000]}]}).encode()
    session = {settings.SESSION_COOKIE_NAME: page_client(owner).session.session_key, "csrftoken": "a" * 32}
    for options in (
        {"data": body, "headers": bearer(owner)},
        {"data": iter([body]), "headers": bearer(owner)},
        {"data": body, "headers": {"X-CSRFToken": "a" * 32}, "cookies": session},
    ):
        options["headers"]["Content-Type"] = "application/json"
        answer = server.request("POST", f"/api/v1/corpora/{corpus.pk}/documents/batch/", **options)
        assert answer.ok, answer.text
    assert corpus.documents.count() == 1


@pytest.mark.parametrize("clients", [13, pytest.param(50, marks=pytest.mark.slow)])
def test_stalled_downloads_hold_up_no_page_and_no_other_download(server, owner, clients):
    corpus, headers = make_corpus(owner), bearer(owner)
    make_documents(corpus, [f"{n} {LARGE[:200_000]}" for n in range(150)])  # More than waitress and the kernel buffer.
    address = f"/api/v1/corpora/{corpus.pk}/documents/export.jsonl"
    with contextlib.ExitStack() as stack:
        stalled = [stack.enter_context(server.begin("GET", address, headers)) for _ in range(clients)]
        assert server.request("GET", "/healthz").status_code == 200
        begun = [connection.getresponse() for connection in stalled]
        assert server.request("GET", "/healthz").status_code == 200
        whole = server.request("GET", address, headers=headers).content
        assert whole.count(b"\n") == 150
        assert begun[0].read() == whole


def test_a_download_is_broken_off_before_it_fills_the_disk(owner, monkeypatch):
    corpus = make_corpus(owner)
    make_documents(corpus, ["A post"])
    monkeypatch.setattr(downloads, "BYTES_BETWEEN_LOOKS", 1)
    monkeypatch.setattr(limits, "SPARE_DISK_FOR_DOWNLOADS", 2**60)
    with pytest.raises(Refusal, match="nearly full"):
        api_client(owner).get(f"/api/v1/corpora/{corpus.pk}/documents/export.csv").getvalue()
