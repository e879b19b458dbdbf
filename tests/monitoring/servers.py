"""An HTTP server on loopback, which records what it is asked and answers as it is told."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    headers: object
    body: bytes


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.path, self.headers, body))
        with contextlib.suppress(OSError):  # The client may have left.
            self.server.answers.get(self.path.partition("?")[0], answer())(self)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


def answer(body=b"", status=200, **headers):
    def respond(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return respond


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers, self.closing = [], {}, threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"

    @property
    def posted(self):
        return [json.loads(request.body) for request in self.requests]

    @contextlib.contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        with self:
            yield self
            self.closing.set()
            self.shutdown()
