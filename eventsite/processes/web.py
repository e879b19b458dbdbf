"""The web server, on a socket that its parent keeps open, so that requests wait while it starts again."""

import socket
import sys

import waitress
from django.conf import settings

from eventsite import limits
from eventsite.processes import child
from eventsite.server.lanes import Lanes


def serve(listener: socket.socket) -> None:
    # Both need Django to be set up.
    from eventsite.server.channel import Channel
    from eventsite.wsgi import application

    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=12,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=limits.REQUEST_BYTES,
        # What a client has not read yet waits in a temporary file, and never in a thread.
        outbuf_high_watermark=sys.maxsize,
        # From anybody else these headers are dropped: they would let a client choose its own address.
        trusted_proxy=settings.PROXY_ADDRESS or None,
        trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"} if settings.PROXY_ADDRESS else set(),
    )
    server.channel_class = Channel
    server.task_dispatcher = Lanes(server.task_dispatcher)
    server.run()


if __name__ == "__main__":
    child.begin()
    descriptor, *more_hosts = sys.argv[1:]
    settings.ALLOWED_HOSTS += more_hosts
    serve(socket.socket(fileno=int(descriptor)))
