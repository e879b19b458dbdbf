"""Characters that are written in several ways, brought to one. Every change is one for one, so offsets hold."""

import functools
import re
import unicodedata

import numpy as np

HAN = "\u3400-\u9fff"
HAN_CODES = range(0x3400, 0xA000)
FULL_WIDTH_CODES = range(0xFF01, 0xFF5F)
PLANE = 0x10000

# The right side is what the teacher's vocabulary has. 著 and 妳 are 着 and 你 as Taiwan writes them.
READ_ALIKE = dict(zip(",:;?!()“”‘’『』—–…•・‧ 著妳", "，：；？！（）「」「」「」--⋯···|着你", strict=True))


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: np.ndarray) -> str:
    return codes.astype(np.uint32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def simplified(text: str) -> str:
    """Most text is simplified already, and finding that out is several times faster than translating it."""
    return _translated(text, _simplifying_table()) if _traditional().search(text) else text


def folded(text: str) -> str:
    """The text as the network reads it: simplified, in lower case, and with one form of each mark."""
    return _translated(text, _folding_table())


def _translated(text: str, table: np.ndarray) -> str:
    codes = code_points(text)
    return from_code_points(np.where(codes < PLANE, table.take(codes, mode="clip"), codes))


@functools.cache
def _simplifying_table() -> np.ndarray:
    import opencc

    # A character to a line, so that none is converted as part of a phrase.
    lines = opencc.OpenCC("t2s").convert("\n".join(map(chr, HAN_CODES))).split("\n")
    table = np.arange(PLANE, dtype=np.uint32)
    table[HAN_CODES] = [ord(line[0]) for line in lines]
    return table


@functools.cache
def _traditional() -> re.Pattern[str]:
    changed = np.flatnonzero(_simplifying_table() != np.arange(PLANE))
    return re.compile(f"[{from_code_points(changed)}]")


@functools.cache
def _folding_table() -> np.ndarray:
    table = _simplifying_table().copy()
    for code in (*range(0x20, 0x7F), *FULL_WIDTH_CODES, *map(ord, "\t\xa0\u3000")):
        plain = unicodedata.normalize("NFKC", chr(code)).lower().replace("\t", " ")
        table[code] = ord(plain)
    for written, read in READ_ALIKE.items():
        table[table == ord(written)] = ord(read)
    return table
