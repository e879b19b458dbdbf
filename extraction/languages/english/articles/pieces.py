"""Words as the network reads them: in the teacher's word pieces, each written as one character."""

import functools
import gzip
import re
import unicodedata
from pathlib import Path

from extraction.languages.network.outputs import CLAUSE_MARKS

MODEL = Path(__file__).with_name("model")
FIRST_SYMBOL = 0x20000  # A piece is this code point plus its number. There are letters enough from here on.
MOST_PIECES, LONGEST_PART, MOST_PARTS = 3, 30, 5
CLAUSE_PIECES = dict(zip(",;:|", CLAUSE_MARKS, strict=True))
PLAIN_MARKS = str.maketrans("‘’`´“”–—‑", "''''\"\"---")
PART = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w.]|^\.")
SOME_NUMBER = "25"  # Stands for those that have no piece.
SPELLED_OUT = {"pct": "percent", "mln": "million", "bln": "billion", "govt": "government", "'s": "'", "'S": "'"}


@functools.cache
def symbols() -> dict[str, str]:
    """By piece, in the order of the teacher's vocabulary."""
    pieces = gzip.decompress((MODEL / "pieces.txt.gz").read_bytes()).decode().removesuffix("\n").split("\n")
    return {piece: CLAUSE_PIECES.get(piece, chr(FIRST_SYMBOL + number)) for number, piece in enumerate(pieces)}


@functools.lru_cache(maxsize=200_000)
def folded(word: str) -> str:
    """At least one symbol."""
    decomposed = unicodedata.normalize("NFKD", word.translate(PLAIN_MARKS))
    plain = "".join(character for character in decomposed if not unicodedata.combining(character))
    parts = PART.findall(SPELLED_OUT.get(plain, plain))[:MOST_PARTS]
    return "".join(map(_folded_part, parts)) or symbols()["[UNK]"]


def _folded_part(part: str) -> str:
    """In whichever case takes the fewest pieces, since headlines put capitals on words that seldom have them."""
    if part[0].isdigit():
        return symbols().get(part) or symbols()[SOME_NUMBER]
    part = part[:LONGEST_PART]
    pieces = min(map(_pieces, (part, part.capitalize(), part.lower()) if part[0].isupper() else (part,)), key=len)
    return pieces if len(pieces) <= MOST_PIECES else pieces[: MOST_PIECES - 1] + pieces[-1]


def _pieces(part: str) -> str:
    """The longest piece first, as the teacher's tokenizer cuts."""
    known, pieces, start = symbols(), "", 0
    while start < len(part):
        mark = "##" if start else ""
        end = next((end for end in range(len(part), start, -1) if mark + part[start:end] in known), None)
        if end is None:
            return known["[UNK]"]
        pieces += known[mark + part[start:end]]
        start = end
    return pieces
