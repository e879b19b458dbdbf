"""Bytes and cells as text that PostgreSQL can store."""

import codecs
import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain

# With every encoding that it knows, the library misreads one short Chinese text in seven.
USUAL_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SAMPLE_BYTES = 1 << 18
WITHIN_CHARACTERS = bytes(range(0x30, 0x100))  # Bytes that can be part of a longer character.

# Stands for bytes that the encoding cannot read, so that only their row is lost. Unlike U+FFFD, no real text holds it.
UNREADABLE = "\ufdd0"
UNREADABLE_REASON = "It holds bytes that are not text in the file's encoding."
codecs.register_error("mark", lambda error: (UNREADABLE, error.end))


def as_text(cell: Any) -> str:
    """A cell or JSON value as a person would read it. Of a list, its plain items; of an object, nothing."""
    if isinstance(cell, str):
        return plain(cell).strip()
    if isinstance(cell, list):
        return "\n".join(as_text(item) for item in cell if not isinstance(item, list | dict)).strip()
    if cell is None or isinstance(cell, dict) or cell != cell:
        return ""
    return str(cell).removesuffix(".0")


def encoding_of(sample: bytes) -> str:
    # The library takes a line of emoji for the Chinese that its bytes would spell, and gives up on one cut character.
    readable = len(sample.decode(errors="ignore").encode())
    if readable - len(sample.decode("ascii", "ignore")) >= 9 * (len(sample) - readable):
        return "utf_8"
    if (best := from_bytes(sample, cp_isolation=USUAL_ENCODINGS, preemptive_behaviour=False).best()) is None:
        raise Refusal("It is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as UTF-8, or name its encoding.")
    return best.encoding


def decode(data: bytes, encoding: str = "") -> str:
    encoding = encoding or encoding_of(sample_of(io.BytesIO(data)))
    try:
        return plain(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError:
        raise Refusal(f"It is not text in {encoding}. Choose another encoding, or save it as UTF-8.") from None


def sample_of(stream: BinaryIO) -> bytes:
    """The first lines that are not plain ASCII, which may lie far into the file."""
    stream.seek(0)
    while block := stream.read(SAMPLE_BYTES):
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
            raise Refusal(f"It is not text in {self.encoding}. Choose another encoding.") from None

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

    def head(self) -> str:
        return next(self.blocks())


def check_whole(size: int, what: str) -> None:
    if size > limits.WHOLE_BYTES:
        raise Refusal(f"{what} is over the limit of {limits.WHOLE_BYTES >> 20} MB. Split it, or save it as JSON Lines.")


def read_whole(stream: BinaryIO, what: str) -> bytes:
    stream.seek(0)
    data = stream.read(limits.WHOLE_BYTES + 1)
    check_whole(len(data), what)
    return data
