"""A whole site, started by `eventsite up`."""

import contextlib
import re
import signal

import psutil
import requests

from tests.processes import PATIENCE, Background, command_line, environment, is_alive, wait_for


class Site(Background):
    def __init__(self, *options, **variables):
        super().__init__(command_line("up", "--port=0", "--concurrency=1", *options), environment(**variables))

    def __enter__(self):
        try:
            self.url = wait_for(self._address, "the site's address")
            self.wait_until_healthy()
        except BaseException:
            self.__exit__()
            raise
        return self

    def _address(self):
        assert self.process.poll() is None, self.output
        found = re.search(r"(http://[\w.]+:\d+)/", self.output)
        return found and found[1]

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # No proxy stands between a test and its own site.
            return session.request(method, self.url + path, timeout=PATIENCE, allow_redirects=False, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def api(self, method, path, **options):
        """The answer to a call that must succeed, made with `self.token`."""
        answer = self.request(method, f"/api/v1/{path}", headers={"Authorization": f"Bearer {self.token}"}, **options)
        assert answer.ok, answer.text
        return answer.content and answer.json()

    def until_done(self, path):
        wait_for(lambda: self.api("GET", path)["state"] not in ("queued", "running"), f"{path} to end")
        ended = self.api("GET", path)
        assert ended["state"] == "done", ended
        return ended

    def wait_until_healthy(self):
        wait_for(lambda: self.get("/healthz").status_code == 200, "/healthz")

    def children(self, module):
        return [child for child in self.descendants() if is_alive(child) and module in _words(child)]

    def crash(self):
        self.stop(signal.SIGKILL)


def _words(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return [word.rpartition(".")[2] for word in process.cmdline()]
    return []
