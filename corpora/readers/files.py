"""The files inside archives and compressed files, within the limits on size and nesting."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any, BinaryIO, NamedTuple, cast

from backports import zstd

from corpora.readers.zip_names import path_of
from eventsite import limits
from eventsite.errors import Refusal

DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile, zstd.ZstdError)
LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")  # What file managers leave in folders.
OFFICE_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
ENCRYPTED = 0x1
LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # Reddit's dumps are packed with it.
# By the bytes that they start with.
COMPRESSIONS: dict[re.Pattern[bytes], Callable[[BinaryIO], Any]] = {
    re.compile(rb"\x1f\x8b"): lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"): lambda stream: zstd.ZstdFile(stream, options=LONG_WINDOW),
    re.compile(rb"BZh\d1AY"): bz2.BZ2File,
    re.compile(rb"\xfd7zXZ"): lzma.LZMAFile,
}
COMPRESSED_SUFFIX = re.compile(r"(?i)\.(gz|gzip|zstd?|bz2|xz)$")

Selection = Callable[[list[str]], list[str]]  # Given the paths in an archive, those to read, in order.


class Member(NamedTuple):
    path: str
    stream: BinaryIO  # Seekable.
    among: int = 0  # How many files are read from its archive; 0 if it is in none.


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}") from None


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, NotImplementedError, OSError, ValueError) as error:
        raise Refusal(f"The archive is damaged or cut short ({error}). Pack or download it again.") from None


class Allowance:
    """What one uploaded file may still unpack to."""

    def __init__(self) -> None:
        self.bytes = limits.UNPACKED_BYTES
        self.files = limits.ARCHIVE_FILES

    def spend(self, size: int, files: int = 0) -> None:
        self.bytes -= size
        self.files -= files
        if self.bytes < 0:
            raise Refusal(f"It unpacks to more than the limit of {limits.UNPACKED_BYTES >> 30} GB. Split it.")
        if self.files < 0:
            raise Refusal(f"It holds more than the limit of {limits.ARCHIVE_FILES:,} files. Split it.")


class Unpacked(io.RawIOBase):
    """A member of an archive. Damage is a refusal, and bytes count against the allowance when first read."""

    def __init__(self, member: Any, allowance: Allowance | None) -> None:
        self.member, self.allowance, self.reached = member, allowance, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        with damage_refused():
            if whence == io.SEEK_END:  # Seeking would unpack it all without counting.
                while self.read(1 << 20):
                    pass
            return self.member.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        with damage_refused():
            size = self.member.readinto(buffer)
        if self.allowance and (new := self.member.tell() - self.reached) > 0:
            self.reached += new
            self.allowance.spend(new)
        return size


def magic(stream: BinaryIO) -> bytes:
    stream.seek(0)
    head = stream.read(8)
    stream.seek(0)
    return head


def open_zip(stream: BinaryIO) -> zipfile.ZipFile:
    with damage_refused():
        return zipfile.ZipFile(stream)


def unpack(name: str, stream: BinaryIO) -> Iterator[tuple[str, BinaryIO]]:
    """The file itself or, if it is an archive, its members under their paths."""
    return ((member.path, member.stream) for member in members(name, stream))


def members(name: str, stream: BinaryIO, select: Selection = sorted, encoding: str = "") -> Iterator[Member]:
    """`encoding` is tried first on names that an archive gives in an unknown one."""
    allowance = Allowance()

    def within(member: Member, depth: int) -> Iterator[Member]:
        if depth > limits.ARCHIVE_DEPTH:
            raise Refusal(f"It holds archives more than {limits.ARCHIVE_DEPTH} deep. Unpack it first.")
        head = magic(member.stream)
        if opener := next((opener for start, opener in COMPRESSIONS.items() if start.match(head)), None):
            inner = _buffered(opener(member.stream), allowance)
            yield from within(Member(COMPRESSED_SUFFIX.sub("", member.path), inner, member.among), depth + 1)
        elif archive := _archive(member.stream):
            for inner_member in _zipped(member.path, archive, allowance, select, encoding):
                yield from within(inner_member, depth + 1)
        else:
            member.stream.seek(0)
            yield member

    with naming(name):
        yield from within(Member(name, stream), 0)


def _archive(stream: BinaryIO) -> zipfile.ZipFile | None:
    """A workbook is a zip file too, but no archive."""
    if not magic(stream).startswith((b"PK\3\4", b"PK\5\6")):
        return None
    archive = open_zip(stream)
    return archive if OFFICE_PARTS.isdisjoint(archive.namelist()) else None


def _zipped(
    name: str, archive: zipfile.ZipFile, allowance: Allowance, select: Selection, encoding: str
) -> Iterator[Member]:
    listed = archive.infolist()
    allowance.spend(sum(entry.file_size for entry in listed), len(listed))  # zipfile reads no more than is declared.
    entries: dict[str, list[zipfile.ZipInfo]] = {}  # A path may occur twice.
    for entry in listed:
        path = path_of(entry, encoding)
        if not path.endswith("/") and not LITTER.search(path):
            entries.setdefault(path, []).append(entry)
    paths = select(list(entries))
    for path in paths:
        for entry in entries[path]:
            if entry.flag_bits & ENCRYPTED:
                raise Refusal("The archive has a password. Pack it again without one.")
            with damage_refused():
                opened = archive.open(entry)
            yield Member(str(PurePosixPath(name, path.lstrip("/"))), _buffered(opened, None), len(paths))


def _buffered(member: Any, allowance: Allowance | None) -> BinaryIO:
    return cast(BinaryIO, io.BufferedReader(Unpacked(member, allowance)))
