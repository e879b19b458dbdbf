"""What holds for every streamed download.

The web server takes a download as fast as it is made, and keeps in a temporary file what the client has not yet read.
So a slow client holds no thread and no transaction, but it does hold disk.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from eventsite import limits
from eventsite.errors import Refusal

BYTES_BETWEEN_LOOKS = 16 * limits.MEGABYTE


def guard_downloads(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], Any]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = _in_one_transaction(_while_disk_lasts(iter(response)))
        return response

    return middleware


def _in_one_transaction(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Outside one, PostgreSQL first copies all of a cursor's rows, and a pooler loses the cursor between fetches."""
    with transaction.atomic():
        yield from chunks


def _while_disk_lasts(chunks: Iterable[bytes]) -> Iterator[bytes]:
    unchecked = 0
    for chunk in chunks:
        unchecked += len(chunk)
        if unchecked > BYTES_BETWEEN_LOOKS:
            unchecked = 0
            if shutil.disk_usage(tempfile.gettempdir()).free < limits.SPARE_DISK_FOR_DOWNLOADS:
                raise Refusal(f"A download was broken off because {tempfile.gettempdir()} is nearly full.")
        yield chunk
