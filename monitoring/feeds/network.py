"""Which machines a poll may reach.

A name is looked up once for each request, and the connection goes to the very numbers that were judged, so an answer
that changes in between has no effect. No message here quotes an address, since any member of the corpus may read it.
"""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import unquote

from urllib3.util import parse_url

from eventsite.errors import Refusal

PORTS = {"http": 80, "https": 443}
GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")


class Target(NamedTuple):
    is_secure: bool
    host: str
    port: int
    host_header: str
    path: str  # With the query.
    credentials: str


class Route(NamedTuple):
    numbers: list[str]  # To be tried in turn.
    is_private: bool


def target_of(url: str) -> Target:
    try:
        parts = parse_url(url)
        host = (parts.host or "").strip("[]")
        host.encode("idna")  # As the resolver will.
    except ValueError:
        raise Refusal("The feed's address is malformed.") from None
    if parts.scheme not in PORTS or not host:
        raise Refusal("A feed's address must start with http:// or https://, and name a host.")
    return Target(
        is_secure=parts.scheme == "https",
        host=host,
        port=parts.port or PORTS[parts.scheme],
        host_header=f"{parts.host}:{parts.port}" if parts.port else str(parts.host),
        path=parts.request_uri,
        credentials=unquote(parts.auth or ""),
    )


def is_public(number: str) -> bool:
    address = ip_address(number)
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        inner = address.ipv4_mapped or address.sixtofour or translated
        if inner is None:
            return address in GLOBAL_UNICAST and address.is_global
        address = inner
    return address.is_global and not address.is_multicast


def is_plainly_private(host: str) -> bool:
    """Whoever entered such a host meant a private network, and no answer from DNS has a say in it."""
    try:
        return not is_public(host)
    except ValueError:
        return host == "localhost"


def route_to(target: Target) -> Route:
    """A name that has both public and private numbers is reached by the public ones."""
    try:
        answers = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    except OSError:
        raise Refusal("The feed's host name was not found.") from None
    numbers = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
    public = [number for number in numbers if is_public(number)]
    return Route(public or numbers, is_private=not public)
