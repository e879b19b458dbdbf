"""Nothing here connects or resolves: the resolver and the servers' answers are made up."""

import socket

import pytest

from eventsite.errors import Refusal
from monitoring.feeds import fetching
from monitoring.feeds.fetching import Answer, fetch
from monitoring.feeds.network import is_public

pytestmark = pytest.mark.usefixtures("offline")
PUBLIC, PRIVATE = "100.1.2.3", "10.0.0.7"
NEWS, INSIDE = "http://news.test/feed", "http://inside.test/feed"


@pytest.fixture
def names(monkeypatch, offline):
    """For each name its answers in turn, of which the last is repeated."""
    answers = {"news.test": [[PUBLIC]], "inside.test": [[PRIVATE]], "localhost": [["127.0.0.1"]]}

    def resolve(host, port, **options):
        turns = answers.get(host, [[host]])
        numbers = turns.pop(0) if len(turns) > 1 else turns[0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (number, port)) for number in numbers]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return answers


@pytest.fixture
def redirecting(monkeypatch, names):
    """redirecting(*addresses) has each request sent on to the next, and gives the numbers that get asked."""

    def script(*addresses):
        left, asked = list(addresses), []

        def ask(target, route, headers, deadline):
            asked.extend(route.numbers)
            return Answer(302, {}, b"", left.pop(0)) if left else Answer(200, {}, b"feed", "")

        monkeypatch.setattr(fetching, "ask", ask)
        return asked

    return script


def test_only_numbers_of_the_open_internet_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
        :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"""
    public = [PUBLIC, "2a00::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]
    assert list(filter(is_public, [*private.split(), *public])) == public


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("to", [INSIDE, "//localhost/", f"https://{PRIVATE}/", f"http://[::ffff:{PRIVATE}]/"])
def test_a_public_address_never_leads_to_a_private_one(redirecting, to, private):
    asked = redirecting(to)
    with pytest.raises(Refusal, match="from a public address to a private one"):
        fetch(NEWS, private)
    assert asked == [PUBLIC]


def test_a_private_feed_may_redirect_inside_or_out_but_not_back_in(redirecting):
    asked = redirecting("/moved", NEWS, INSIDE)
    with pytest.raises(Refusal, match="from a public address"):
        fetch(INSIDE, private=True)
    assert asked == [PRIVATE, PRIVATE, PUBLIC]


def test_a_name_that_turns_private_is_refused_at_a_redirect_and_at_the_next_poll(redirecting, names):
    names["news.test"] = [[PUBLIC], [PRIVATE]]
    asked = redirecting("/moved")
    with pytest.raises(Refusal, match="from a public address"):
        fetch(NEWS)
    with pytest.raises(Refusal, match="administrator can allow it"):
        fetch(NEWS)
    assert asked == [PUBLIC]


def test_the_connection_goes_to_the_public_numbers_that_were_judged(monkeypatch, names):
    names["news.test"], tried = [[PRIVATE, PUBLIC], [PRIVATE]], []

    def refuse(address, seconds):
        tried.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    with pytest.raises(Refusal, match="could not be reached"):
        fetch(NEWS)
    assert tried == [(PUBLIC, 80)]


@pytest.mark.parametrize("url", [f"http://{PRIVATE}/feed", "http://localhost:8080/feed"])
def test_an_address_that_is_written_as_private_needs_no_permission(redirecting, url):
    redirecting()
    assert fetch(url).body == b"feed"


@pytest.mark.parametrize("to", ["file:///feed.xml", "ftp://news.test/", "http://[", "http://a..b/"])
def test_a_redirect_must_be_a_web_address(redirecting, to):
    asked = redirecting(to)
    with pytest.raises(Refusal, match=r"http://|malformed"):
        fetch(NEWS)
    assert asked == [PUBLIC]
