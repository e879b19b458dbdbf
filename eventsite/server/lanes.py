"""Downloads have threads of their own, so that pages never wait behind them."""

from pathlib import PurePosixPath
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

DOWNLOAD_THREADS = 4


def is_download(path: str) -> bool:
    """Only the addresses of exports and of static files end in an extension."""
    return bool(PurePosixPath(path).suffix) and not path.startswith(str(settings.STATIC_URL))


class Lanes:
    """Stands in for waitress's dispatcher."""

    def __init__(self, pages: ThreadedTaskDispatcher) -> None:
        self.pages, self.downloads = pages, ThreadedTaskDispatcher()
        self.downloads.set_thread_count(DOWNLOAD_THREADS)

    def add_task(self, task: Any) -> None:
        downloading = isinstance(task, HTTPChannel) and is_download(task.requests[0].path)
        (self.downloads if downloading else self.pages).add_task(task)

    def shutdown(self) -> None:
        self.downloads.shutdown(timeout=0)
        self.pages.shutdown()
