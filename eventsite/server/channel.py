"""A connection that reads a large body only from somebody who is logged in.

waitress stores a whole request before the application sees any of it. This stops reading once a body proves large,
has one of the server's threads look at the headers, and then reads on or answers at once.
"""

import contextlib
import socket

from django.http import HttpResponse
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from eventsite import limits
from eventsite.server.admission import refusal_of_large_body


class Channel(HTTPChannel):
    request: HTTPRequestParser | None  # The one that is arriving.
    will_close: bool
    checked: HTTPRequestParser | None = None  # The last request whose sender was looked up.
    paused = False
    refused = False

    def readable(self) -> bool:
        return not self.paused and super().readable()

    def received(self, data: bytes) -> bool:
        taken = super().received(data)
        request = self.request
        if request is not None and request is not self.checked and _is_large(request):
            self.checked, self.paused = request, True
            self.server.add_task(SenderCheck(self, request))
        return taken

    def resume(self, request: HTTPRequestParser, refusal: HttpResponse | None) -> None:
        with self.requests_lock:
            still_arriving = self.request is request
            if refusal is not None and still_arriving:
                request.error, request.completed = Answer(refusal), True
                self.request, self.no_more_requests, self.refused = None, True, True
                self.requests.append(request)
                if len(self.requests) == 1:  # Otherwise it follows the request that is being answered.
                    self.server.add_task(self)
            self.paused = False
        self.server.pull_trigger()

    def handle_close(self) -> None:
        """After a refusal, drop what still arrives. Closing on a client that is sending would lose it the answer."""
        if self.refused and self.connected and self.will_close:
            self.refused = self.will_close = False
            with contextlib.suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                return
        super().handle_close()


def _is_large(request: HTTPRequestParser) -> bool:
    # A chunked body states no length.
    return max(request.content_length, request.body_bytes_received) > limits.ANONYMOUS_BODY_BYTES


class SenderCheck:
    """A task for waitress's threads. The thread that serves every socket must not wait for the database."""

    def __init__(self, channel: Channel, request: HTTPRequestParser) -> None:
        self.channel, self.request = channel, request

    def service(self) -> None:
        self.channel.resume(self.request, refusal_of_large_body(self.request.path, self.request.headers))

    def cancel(self) -> None:
        self.channel.cancel()


class Answer:
    """A Django response in the place of one of waitress's errors."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response

    def to_response(self, server_name: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
        status = f"{self.response.status_code} {self.response.reason_phrase}"
        return status, list(self.response.items()), self.response.content
