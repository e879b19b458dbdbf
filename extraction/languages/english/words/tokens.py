"""Many texts split into tokens at once, as flat arrays."""

import re
from collections import defaultdict
from collections.abc import Sequence, Sized
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from operator import itemgetter
from string import digits

import numpy as np
from msgspec import Struct

from extraction.languages.english.words.hashtags import is_run_together, split_hashtag
from extraction.languages.english.words.spelling import plain
from extraction.pipeline.arrays import offsets_of, owners, ranges

TOKEN = re.compile(
    r"""(?=\S)(                                       # a space is passed at once
      [A-Za-z]{2,99}+(?=[ ,!?])                       # most words, found quickly
    | (?:https?:|www\.|pic\.twitter\.)\S*
    | [@\#]\w{1,100}
    | (?:[A-Za-z]\.){2,8}+(?!\w) | [A-Z]\.[A-Z]\b     # U.S.
    | (?:[A-HJ-Z]|(?i:st|mt|ft|mrs?|dr|gov|sen|rep|gen|jr|vs))\.(?=[ ])
    | \d+(?:[.,:/-]\d+)+
    | \w[\w\u0300-\u036f]{0,99}(?:['’](?![sS]\b)\w{1,30}|(?<=\b\w)&\w\b|(?<=\b\w\w)&\w\b)?
    | ['’][sS]\b | &(?:amp|lt|gt|quot);
    | [.!?]+ | (?<!\w)- | -(?!\w) | [^\s\w-]          # a hyphen inside a word only parts it
    )""",
    re.VERBOSE,
)
END_OF_TEXT = "\n "  # A text's last chunk is not one that a space follows.
LINK, POSSESSIVE = "<link>", "<s>"
LINK_STARTS = ("http:", "https:", "www.", "pic.twitter.")
LONGEST_TOKEN = 255  # Its length is kept in a byte.
MARKS = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."}

Pieces = tuple[tuple[str, int, int, int, int], ...]  # For each word of a token: it, shape, start, length and `Hashtag`.


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3
    NUMBER = 4
    MARK = 5
    LINK = 6
    HANDLE = 7


class Hashtag(IntEnum):
    NO = 0
    FIRST_WORD = 1
    LATER_WORD = 2


class Tokens(Struct, dict=True):
    offsets: np.ndarray  # Text i has the tokens from offsets[i] up to offsets[i + 1].
    words: list[str]  # The distinct plain words.
    word: np.ndarray  # This and the rest have an item for each token.
    start: np.ndarray
    length: np.ndarray
    shape: np.ndarray
    hashtag: np.ndarray

    def are(self, *words: str) -> np.ndarray:
        marked = np.zeros(len(self.words), bool)
        marked[[self._numbers[word] for word in words if word in self._numbers]] = True
        return marked[self.word]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def of_texts(self, chosen: np.ndarray) -> "Tokens":
        kept = np.repeat(chosen, np.diff(self.offsets))
        columns = (column[kept] for column in (self.word, self.start, self.length, self.shape, self.hashtag))
        return Tokens(offsets_of(np.diff(self.offsets) * chosen), self.words, *columns)


def tokenise(texts: Sequence[str]) -> Tokens:
    """Hashtags come out as their words, without the sign.

    No token crosses a space, so each distinct chunk between spaces is read once, and so is each distinct token.
    """
    chunk, distinct = _numbered((END_OF_TEXT.join(texts) + END_OF_TEXT).split(" "))
    table, widths = _tokens_of_chunks(distinct), _lengths(distinct) + 1
    sizes = np.diff(table.offsets)[chunk]
    rows = ranges(table.offsets[chunk], sizes)
    starts = np.repeat(offsets_of(widths[chunk])[:-1], sizes) + table.start[rows]
    offsets, starts = _within(offsets_of(_lengths(texts) + len(END_OF_TEXT)), starts)
    columns = (column[rows] for column in (table.length, table.shape, table.hashtag))
    return Tokens(offsets, table.words, table.word[rows], starts, *columns)


def _tokens_of_chunks(chunks: list[str]) -> Tokens:
    parts = TOKEN.split(" ".join(chunks) + " ")  # Gap, token, gap, token... gap.
    token, distinct = _numbered(parts[1::2])
    pieces_of = list(map(_pieces, distinct))
    pieces = list(chain.from_iterable(pieces_of))
    word, words = _numbered(list(map(itemgetter(0), pieces)))
    shape, shift, length, hashtag = (
        np.fromiter(map(itemgetter(n), pieces), np.int32, len(pieces)) for n in range(1, 5)
    )

    sizes = _lengths(pieces_of)
    rows = ranges(offsets_of(sizes)[token], sizes[token])
    starts = np.repeat(np.cumsum(_lengths(parts))[:-1:2], sizes[token]) + shift[rows]
    offsets, starts = _within(offsets_of(_lengths(chunks) + 1), starts)
    return Tokens(offsets, words, word[rows], starts, length[rows], shape[rows], hashtag[rows])


def _numbered(strings: list[str]) -> tuple[np.ndarray, list[str]]:
    """Each one's place among the distinct ones, and those."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, strings), np.int32, len(strings)), list(numbers)


def _lengths(items: Sequence[Sized]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64, len(items))


def _within(text_starts: np.ndarray, token_starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For texts laid end to end: each one's first token, and where each token starts in its own text."""
    offsets = np.searchsorted(token_starts, text_starts)
    return offsets, token_starts - text_starts[owners(offsets)]


def phrases_of(names: Sequence[str]) -> list[str]:
    """Each name as plain words with spaces between them: the form in which names are compared."""
    tokens = tokenise(names)
    words, offsets = [tokens.words[word] for word in tokens.word.tolist()], tokens.offsets.tolist()
    return [" ".join(words[offsets[i] : offsets[i + 1]]) for i in range(len(names))]


@lru_cache(maxsize=200_000)
def _pieces(token: str) -> Pieces:
    if token.startswith(LINK_STARTS):  # A third of all distinct tokens.
        return _link(min(len(token), LONGEST_TOKEN))
    if (token[0] == "#" and len(token) > 1) or is_run_together(token):
        pieces = [(*read_token(token[start:end]), start, end - start) for start, end in split_hashtag(token)]
        return tuple((*piece, Hashtag.LATER_WORD if i else Hashtag.FIRST_WORD) for i, piece in enumerate(pieces))
    return ((*read_token(token), 0, min(len(token), LONGEST_TOKEN), Hashtag.NO),)


@cache
def _link(length: int) -> Pieces:
    return ((LINK, Shape.LINK, 0, length, Hashtag.NO),)


def word_of(token: str) -> str:
    """The word that `read_token` gives, the common case first."""
    return token.lower() if len(token) > 5 and token.isascii() and token.isalnum() else read_token(token)[0]


def read_token(token: str) -> tuple[str, Shape]:
    if token.startswith(LINK_STARTS) or token in ("http", "https"):
        return LINK, Shape.LINK
    if token[0] == "@" and len(token) > 1:
        return plain(token[1:]).replace("_", "").rstrip(digits) or "@", Shape.HANDLE
    if token in ("'s", "’s", "'S", "’S", "s"):  # Some exports put a space for the apostrophe.
        return POSSESSIVE, Shape.MARK
    if token[0].isalnum():
        return plain(token), _shape(token)
    return "..." if token.startswith("..") else MARKS.get(token, token[0]), Shape.MARK


def _shape(word: str) -> Shape:
    if word[0].isdigit():
        return Shape.NUMBER
    if word.isupper():
        return Shape.UPPER if len(word) > 1 else Shape.TITLE
    if word == word.lower():
        return Shape.LOWER
    return Shape.TITLE if word[0].isupper() else Shape.MIXED
