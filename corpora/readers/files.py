"""The files inside gzip and zip archives, within the limits on size and nesting."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any, BinaryIO, cast

from corpora.readers.text import decode
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile)
LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")  # What file managers leave in folders.
OFFICE_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
ENCRYPTED, UTF8_NAME = 0x1, 0x800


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
    """The file itself or, if it is an archive, its members under their paths. All streams are seekable."""
    with naming(name):
        yield from _unpack(name, stream, Allowance(), 0)


def _unpack(name: str, stream: BinaryIO, allowance: Allowance, depth: int) -> Iterator[tuple[str, BinaryIO]]:
    if depth > limits.ARCHIVE_DEPTH:
        raise Refusal(f"It holds archives more than {limits.ARCHIVE_DEPTH} deep. Unpack it first.")
    head = magic(stream)
    if head.startswith(b"\x1f\x8b"):
        inner = _buffered(gzip.GzipFile(fileobj=stream, mode="rb"), allowance)
        yield from _unpack(re.sub(r"(?i)\.gz(ip)?$", "", name), inner, allowance, depth + 1)
    elif head.startswith((b"PK\3\4", b"PK\5\6")) and OFFICE_PARTS.isdisjoint((archive := open_zip(stream)).namelist()):
        for path, member in _members(archive, allowance):
            yield from _unpack(str(PurePosixPath(name, path.lstrip("/"))), member, allowance, depth + 1)
    else:
        stream.seek(0)
        yield name, stream


def _members(archive: zipfile.ZipFile, allowance: Allowance) -> Iterator[tuple[str, BinaryIO]]:
    entries = archive.infolist()
    allowance.spend(sum(entry.file_size for entry in entries), len(entries))  # zipfile reads no more than is declared.
    for path, entry in sorted(zip(_paths(entries), entries, strict=True), key=lambda pair: pair[0]):
        if path.endswith("/") or LITTER.search(path):
            continue
        if entry.flag_bits & ENCRYPTED:
            raise Refusal("The archive has a password. Pack it again without one.")
        with damage_refused():
            member = archive.open(entry)
        yield path, _buffered(member, None)


def _paths(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Chinese Windows writes names in GBK and macOS in UTF-8, and neither says so."""
    unmarked = [entry for entry in entries if not entry.flag_bits & UTF8_NAME and not entry.filename.isascii()]
    names = decode(b"\n".join(entry.filename.replace("\n", " ").encode("cp437", "replace") for entry in unmarked))
    recovered = dict(zip(unmarked, names.split("\n"), strict=False))
    return [plain(recovered.get(entry, entry.filename)).replace("\\", "/") for entry in entries]


def _buffered(member: Any, allowance: Allowance | None) -> BinaryIO:
    return cast(BinaryIO, io.BufferedReader(Unpacked(member, allowance)))
