"""Uploaded files, kept in PostgreSQL until they are imported."""

import datetime
import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, BinaryIO, cast

from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from corpora.models import Chunk, Import
from eventsite import limits
from eventsite.bulk import copy_rows, select
from eventsite.errors import Refusal
from eventsite.jobs.models import Job
from eventsite.jobs.plans import Progress
from eventsite.text import plain

CHUNK_BYTES = 1 << 20
KEPT_FOR = datetime.timedelta(days=1)

Files = Iterable[tuple[str, IO[bytes]]]


def store(upload: Import, files: Files) -> None:
    copy_rows(Chunk, ["upload", "file", "number", "data"], _chunks(upload, files))
    if not upload.files:
        raise Refusal("Choose a file, or paste some text.")
    upload.save()


def _chunks(upload: Import, files: Files) -> Iterator[tuple[int, int, int, bytes]]:
    total = 0
    for index, (name, stream) in enumerate(files):
        if index == limits.FILES_PER_REQUEST:
            raise Refusal(f"One import takes at most {limits.FILES_PER_REQUEST:,} files. Put them in a zip file.")
        size = 0
        while data := stream.read(CHUNK_BYTES):
            check_size(total + size + len(data))
            yield upload.pk, index, size // CHUNK_BYTES, data
            size += len(data)
        upload.files.append({"name": plain(name), "size": size})
        total += size


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"One import takes at most {limits.UPLOAD_BYTES >> 20:,} MB. Compress the files, or split them.")


def drop(uploads: QuerySet[Import]) -> None:
    ids = list(uploads.values_list("pk", flat=True))
    Import.objects.filter(pk__in=ids).update(has_files=False)
    Chunk.objects.filter(upload__in=ids).delete()


def drop_forgotten(user_id: int | None) -> None:
    """Files wait for a preview or a second try, but not for ever and not in any number."""
    waiting = Import.objects.filter(Q(job=None) | Q(job__state=Job.State.FAILED), has_files=True)
    surplus = waiting.filter(created_by=user_id).order_by("-pk")[limits.WAITING_UPLOADS_PER_USER :]
    forgotten = waiting.filter(Q(created_at__lt=Now() - KEPT_FOR) | Q(pk__in=surplus))
    drop(forgotten.select_for_update(of=["self"], skip_locked=True))


class StoredFile(io.RawIOBase):
    def __init__(self, upload: Import, index: int, reached: Callable[[int], None]) -> None:
        self.reached = reached
        self.key = upload.pk, index
        self.size, self.position = upload.files[index]["size"], 0
        self.number, self.data = -1, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self.position, self.size)[whence]
        if position < 0:
            raise OSError("There is nothing before the start of a file.")
        self.position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self.position >= self.size:
            return 0
        number, start = divmod(self.position, CHUNK_BYTES)
        if number != self.number:
            self.number, self.data = number, self._fetch(number)
        piece = self.data[start : start + len(buffer)]
        buffer[: len(piece)] = piece
        self.position += len(piece)
        return len(piece)

    def _fetch(self, number: int) -> bytes:
        self.reached(number * CHUNK_BYTES)
        query = "SELECT data FROM corpora_chunk WHERE upload_id = %s AND file = %s AND number = %s"
        if not (rows := select(query, [*self.key, number])):
            raise Refusal("The file is no longer stored. Upload it again.")
        return rows[0][0]


def stored_files(upload: Import, progress: Progress = lambda fraction: None) -> Iterator[tuple[str, BinaryIO]]:
    total, before = sum(file["size"] for file in upload.files), 0
    for index, file in enumerate(upload.files):
        stored = StoredFile(upload, index, lambda position: progress((before + position) / total))  # noqa: B023
        yield file["name"], cast(BinaryIO, io.BufferedReader(stored))
        before += file["size"]
