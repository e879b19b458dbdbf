"""Bytes and cells as text that PostgreSQL can store."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from corpora.readers.options import is_encoding
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

# With every encoding that it knows, the library misreads one short Chinese text in seven.
USUAL_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SAMPLE_BYTES = 1 << 18
SEARCHED_BYTES = 1 << 26  # A file that is plain ASCII this far is taken for UTF-8.
WITHIN_CHARACTERS = bytes(range(0x30, 0x100))  # Bytes that can be part of a longer character.

# Stands for bytes that the encoding cannot read, so that only their row is lost. Unlike U+FFFD, no real text holds it.
UNREADABLE = "\ufdd0"
UNREADABLE_REASON = "It holds bytes that are not text in the file's encoding."
codecs.register_error("mark", lambda error: (UNREADABLE, error.end))

XML_DECLARATION = re.compile(rb"<\?xml[^>]{0,100}encoding=[\"']([\w-]+)")
# What is declared as one of these is written in its larger successor, as browsers know.
SUCCESSORS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "iso8859-1": "cp1252"}


class UnknownEncoding(Refusal):
    """Naming the encoding may help."""


def as_text(cell: Any) -> str:
    """A cell or JSON value as a person would read it. Of a list, its plain items; of an object, nothing."""
    if isinstance(cell, str):
        return plain(cell).strip()
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, list):
        return "\n".join(as_text(item) for item in cell if not isinstance(item, list | dict)).strip()
    if cell is None or isinstance(cell, dict) or cell != cell:
        return ""
    if isinstance(cell, bytes):
        return as_text(cell.decode(errors="replace"))
    return str(cell).removesuffix(".0")


def _is_utf8(sample: bytes, odds: int) -> bool:
    """Whether it has `odds` sound bytes beyond ASCII for each that is not UTF-8."""
    readable = len(sample.decode(errors="ignore").encode())
    return readable - len(sample.decode("ascii", "ignore")) >= odds * (len(sample) - readable)


def encoding_of(sample: bytes) -> str:
    # The library takes a line of emoji for the Chinese that its bytes would spell, and gives up on one cut character.
    if _is_utf8(sample, odds=9):
        return "utf_8"
    if (best := from_bytes(sample, cp_isolation=USUAL_ENCODINGS, preemptive_behaviour=False).best()) is None:
        raise UnknownEncoding(
            "It is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as UTF-8, or name its encoding."
        )
    return best.encoding


def declared_encoding(stream: BinaryIO) -> str:
    """What an XML file says that it is in, unless its bytes show that it was saved again. Empty if that is unknown."""
    stream.seek(0)
    declaration = XML_DECLARATION.search(stream.read(300))
    if not declaration or not is_encoding(name := declaration[1].decode()):
        return ""
    name = codecs.lookup(name).name
    if _is_utf8(sample_of(stream), odds=2 if name == "utf-8" else 9):
        return "utf_8"
    return "" if name.startswith(("utf", "ascii")) else SUCCESSORS.get(name, name)


def decode(data: bytes, encoding: str = "") -> str:
    encoding = encoding or encoding_of(sample_of(io.BytesIO(data)))
    try:
        return plain(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError:
        raise Refusal(f"It is not text in {encoding}. Choose another encoding, or save it as UTF-8.") from None


def sample_of(stream: BinaryIO) -> bytes:
    """The first lines that are not plain ASCII, which may lie far into the file."""
    stream.seek(0)
    while stream.tell() < SEARCHED_BYTES and (block := stream.read(SAMPLE_BYTES)):
        if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return block[:4]
        if not block.isascii():
            block += stream.read(SAMPLE_BYTES)
            lines = (block.rstrip(WITHIN_CHARACTERS) if stream.read(1) else block).splitlines()
            return b"\n".join(line for line in lines if not line.isascii())
    return b""


class Text:
    """A file's text, which can be read from the start any number of times, by one reader at a time."""

    def __init__(self, stream: BinaryIO, encoding: str = "") -> None:
        self.stream = stream
        self.encoding = encoding or encoding_of(sample_of(stream))
        self._head: str | None = None

    def blocks(self, size: int = 1 << 18) -> Iterator[str]:
        """Pieces of the text, with every kind of line end as a line feed."""
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)("mark"), translate=True)
        self.stream.seek(0)
        try:
            yield decoder.decode(self.stream.read(size)).removeprefix("\ufeff")
            while data := self.stream.read(size):
                yield decoder.decode(data)
            yield decoder.decode(b"", final=True)
        except UnicodeError:
            raise UnknownEncoding(f"It is not text in {self.encoding}. Choose another encoding.") from None

    def lines(self) -> Iterator[str]:
        """Lines without their ends. U+2028 and the like end no line: they occur inside posts."""
        pieces: list[str] = []
        length = 0
        for block in self.blocks():
            *whole, rest = block.split("\n")
            if whole:
                whole[0] = "".join([*pieces, whole[0]])
                pieces, length = [], 0
                yield from whole
            pieces.append(rest)
            check_whole(length := length + len(rest), "A line")
        if length:
            yield "".join(pieces)

    def utf8_lines(self) -> Iterator[bytes]:
        """The same lines in UTF-8, for a parser that would only have to encode them again."""
        self.stream.seek(0)
        block = self.stream.read(1 << 18)
        if codecs.lookup(self.encoding).name != "utf-8" or b"\n" not in block:
            yield from map(str.encode, map(plain, self.lines()))
            return
        while block:
            rest_of_line = self.stream.readline(limits.WHOLE_BYTES + 1)
            check_whole(len(rest_of_line), "A line")
            yield from (block + rest_of_line).splitlines()
            block = self.stream.read(1 << 18)

    def head(self) -> str:
        if self._head is None:
            self._head = next(self.blocks())
        return self._head


def check_whole(size: int, what: str) -> None:
    if size > limits.WHOLE_BYTES:
        raise Refusal(f"{what} is over the limit of {limits.WHOLE_BYTES >> 20} MB. Split it, or save it as JSON Lines.")


def read_whole(stream: BinaryIO, what: str) -> bytes:
    stream.seek(0)
    data = stream.read(limits.WHOLE_BYTES + 1)
    check_whole(len(data), what)
    return data
