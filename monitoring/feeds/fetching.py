"""Fetching a feed over HTTP, within limits of time and size and by the rule of `network`."""

import contextlib
import http.client
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import urljoin

from urllib3 import BaseHTTPResponse, Retry, exceptions, make_headers
from urllib3.connection import HTTPConnection

from eventsite import limits
from eventsite.errors import Refusal
from monitoring.feeds.network import Route, Target, is_plainly_private, route_to, target_of

SECONDS_TO_CONNECT = 8  # To each of a host's numbers.
HEADERS = {
    "User-Agent": "Eventsite",
    "Accept": "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}
PRIVATE_NAME = "The feed's host is on a private network. If that is meant, a site administrator can allow it."
PRIVATE_REDIRECT = "The feed redirects from a public address to a private one, which is never followed."


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes  # Read only if the status is 200.
    redirect: str


class Rebuffed(Refusal):
    """The server answered with an error, and may have said how many seconds to stay away."""

    def __init__(self, answer: Answer) -> None:
        phrase = http.client.responses.get(answer.status, "")
        super().__init__(f"The feed's server answered {answer.status} {phrase}".strip() + ".")
        self.seconds = 0.0
        with contextlib.suppress(exceptions.InvalidHeader, ValueError, OverflowError):
            self.seconds = Retry().parse_retry_after(answer.headers.get("Retry-After", "0"))


def fetch(url: str, private: bool = False, etag: str = "", last_modified: str = "") -> Answer:
    """A 200 or a 304. `private` lets the first host's name lead to a private network."""
    deadline = time.monotonic() + limits.FEED_SECONDS
    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    headers = HEADERS | {name: value for name, value in conditions.items() if value}
    may_be_private = private or is_plainly_private(target_of(url).host)
    for redirects in range(limits.FEED_REDIRECTS + 1):
        target = target_of(url)
        route = route_to(target)
        if route.is_private and not may_be_private:
            raise Refusal(PRIVATE_REDIRECT if redirects else PRIVATE_NAME)
        may_be_private = route.is_private
        answer = ask(target, route, headers, deadline)
        if answer.status in (200, 304):
            return answer
        if not answer.redirect:
            raise Rebuffed(answer)
        try:
            url = urljoin(url, answer.redirect)
        except ValueError:
            raise Refusal("The feed redirects to a malformed address.") from None
    raise Refusal(f"The feed redirects more than {limits.FEED_REDIRECTS} times.")


def ask(target: Target, route: Route, headers: dict[str, str], deadline: float) -> Answer:
    """One request. The libraries' errors name the host, so their words are not passed on."""
    credentials = make_headers(basic_auth=target.credentials or None, basic_auth_encoding="utf-8")
    connection = HTTPConnection(target.host, target.port, timeout=limits.FEED_SECONDS)
    try:
        with _connected(route, target.port, deadline) as plain, _cut_off_at(deadline, plain):
            connection.sock = _secured(plain, target.host) if target.is_secure else plain
            all_headers = {"Host": target.host_header, **headers, **credentials}
            connection.request("GET", target.path, headers=all_headers, preload_content=False)
            with contextlib.closing(connection.getresponse()) as response:
                body = _body(response) if response.status == 200 else b""
                return Answer(response.status, response.headers, body, response.get_redirect_location() or "")
    except ssl.SSLCertVerificationError:
        raise Refusal("The certificate of the feed's server is not valid for it, or is not trusted.") from None
    except (OSError, ValueError, http.client.HTTPException, exceptions.HTTPError):
        raise Refusal("The feed's server broke off, or its answer was damaged.") from None
    finally:
        connection.close()


def _connected(route: Route, port: int, deadline: float) -> socket.socket:
    for number in route.numbers:
        if (seconds := min(deadline - time.monotonic(), SECONDS_TO_CONNECT)) > 0:
            with contextlib.suppress(OSError):
                return socket.create_connection((number, port), seconds)
    raise Refusal("The feed's server could not be reached.")


def _secured(plain: socket.socket, host: str) -> ssl.SSLSocket:
    return ssl.create_default_context().wrap_socket(plain, server_hostname=host)


@contextlib.contextmanager
def _cut_off_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts again with every byte, so a server that drips could hold a poll for ever."""
    is_over = threading.Event()

    def cut_off() -> None:
        is_over.set()
        with contextlib.suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with connected.dup() as handle:  # TLS takes the socket itself over.
        timer = threading.Timer(deadline - time.monotonic(), cut_off)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if is_over.is_set():  # Whatever was read is cut short, even if it looks whole.
                raise Refusal(f"The feed did not arrive within {limits.FEED_SECONDS} seconds.")


def _body(response: BaseHTTPResponse) -> bytes:
    body = bytearray()
    for block in response.stream(1 << 16, decode_content=True):
        body += block
        if len(body) > limits.FEED_BYTES:
            raise Refusal(f"The feed is larger than {limits.FEED_BYTES // limits.MEGABYTE} MB.")
    return bytes(body)
