"""The web server, on a socket that its parent keeps open, so that requests wait while it starts again."""

import socket
import sys

import waitress
from django.conf import settings

from eventsite import limits
from eventsite.processes import child


def serve(listener: socket.socket) -> None:
    from eventsite.wsgi import application

    waitress.serve(
        application,
        sockets=[listener],
        threads=12,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=limits.REQUEST_BYTES,
        # From anybody else these headers are dropped: they would let a client choose its own address.
        trusted_proxy=settings.PROXY_ADDRESS or None,
        trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"} if settings.PROXY_ADDRESS else set(),
    )


if __name__ == "__main__":
    child.begin()
    descriptor, *more_hosts = sys.argv[1:]
    settings.ALLOWED_HOSTS += more_hosts
    serve(socket.socket(fileno=int(descriptor)))
