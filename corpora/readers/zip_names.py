"""The names in a zip file, which old and Windows programs write in an encoding that they do not state."""

import re
import struct
import zipfile
import zlib
from contextlib import suppress

from eventsite.text import plain

UTF8_FLAG = 0x800
UNICODE_PATH_FIELD = 0x7075
WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
SHARP_S = b"\xe1"  # The one common letter that code page 850 has among those of Windows-1252.
# Two bytes of GBK may happen to be UTF-8 too, for a letter of these alphabets.
UNLIKELY_LETTER = re.compile("[\u0250-\u02ff\u0370-\u07ff]")


def path_of(entry: zipfile.ZipInfo, encoding: str = "") -> str:
    # Unlike `filename`, `orig_filename` is the same in every version of Python.
    name = entry.orig_filename
    if not entry.flag_bits & UTF8_FLAG:
        written = name.encode("cp437")
        name = _unicode_path(entry.extra, written) or _decoded(written, encoding)
    return plain(name).replace("\\", "/")


def _unicode_path(extra: bytes, written: bytes) -> str:
    """The name in UTF-8 that WinRAR and Info-ZIP add, after a version and a checksum of the name that it replaces."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == UNICODE_PATH_FIELD and field[:5] == struct.pack("<BI", 1, zlib.crc32(written)):
            return field[5:].decode(errors="replace")
    return ""


def _decoded(written: bytes, encoding: str) -> str:
    if (name := _strictly(written, "utf-8")) and not (UNLIKELY_LETTER.search(name) and _strictly(written, "gb2312")):
        return name
    accents = _beyond_ascii(written)
    western = "cp1252" if min(accents.replace(SHARP_S, b""), default=0) >= 0xC0 else "cp850"
    # Accented letters are few among plain ones, where Chinese is mostly bytes beyond ASCII.
    is_western = all(2 * len(_beyond_ascii(word)) <= len(word) for word in WORD.findall(written))
    if is_western and not _strictly(written, "gb2312"):
        return written.decode(western)
    chosen = "" if encoding.lower().startswith("utf") else encoding
    return _strictly(written, chosen or "gb18030") or written.decode(western)


def _beyond_ascii(written: bytes) -> bytes:
    return bytes(byte for byte in written if byte > 0x7F)


def _strictly(written: bytes, encoding: str) -> str:
    with suppress(UnicodeError):
        return written.decode(encoding)
    return ""
