import re
import signal
import socket

import pytest
import requests

from tests.processes import is_alive, kill, run_eventsite, wait_for
from tests.site import Site


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("up") / "my data"


def log_in(site, password):
    with requests.Session() as session:
        session.trust_env = False
        form = session.get(site.url)
        fields = {"username": "admin", "password": password, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
        return session.post(form.url, fields)


@pytest.mark.slow
def test_a_first_start_prints_a_password_that_still_works_after_a_crash(tmp_path):
    with Site("--no-demo", EVENTSITE_HOME=tmp_path) as site:
        password = re.search(r"Password: (\w{16})\n", site.output)[1]
        family = site.descendants()
        site.crash()
        with Site("--no-demo", "--port", site.url.rpartition(":")[2], EVENTSITE_HOME=tmp_path) as again:
            page = log_in(again, password)
            assert page.url == f"{site.url}/"
            assert again.get(re.search(r'"(/static/[^"]+\.css)', page.text)[1]).status_code == 200
            assert "Password:" not in again.output
    wait_for(lambda: not any(map(is_alive, family)), "the first start's processes to end")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_request_to_stop_ends_every_process_quietly(home, how):
    with Site("--no-demo", EVENTSITE_HOME=home) as site:
        assert [len(site.children(name)) for name in ("web", "consumer", "supervisor")] == [1, 2, 1]
        family = site.descendants()
        assert site.stop(how) == 0
        assert "Traceback" not in site.output
    wait_for(lambda: not any(map(is_alive, family)), "every process to end")


def test_whatever_dies_is_started_again(home):
    with Site("--no-demo", EVENTSITE_HOME=home) as site:
        kill(*site.descendants())
        site.wait_until_healthy()
        wait_for(lambda: len(site.children("consumer")) == 2, "the workers")


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_eventsite("up", "--port", port, EVENTSITE_HOME=home)
    assert result.stderr.startswith(f"eventsite: Port {port} is in use.")


def test_behind_a_proxy_only_the_public_name_over_https_is_served(home):
    with Site("--no-demo", EVENTSITE_HOME=home, EVENTSITE_URL="https://events.example.org") as site:
        public, secure = {"Host": "events.example.org"}, {"X-Forwarded-Proto": "https"}
        assert site.get("/", headers=public).headers["Location"] == "https://events.example.org/"
        strict = site.get("/", headers=public | secure).headers["Strict-Transport-Security"]
        assert strict == "max-age=31536000; includeSubDomains"
        assert site.get("/", headers={"Host": "other.example.org"} | secure).status_code == 400
