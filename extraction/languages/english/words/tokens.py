"""Many texts split into tokens at once, as flat arrays."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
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
LINK, POSSESSIVE = "<link>", "<s>"
LINK_STARTS = ("http:", "https:", "www.", "pic.twitter.")
LONGEST_TOKEN = 255  # Its length is kept in a byte.
MARKS = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."}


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
    """Hashtags come out as their words, without the sign."""
    parts = TOKEN.split("\n".join(texts))  # Gap, token, gap, token... gap.
    written = parts[1::2]
    starts = np.cumsum(np.fromiter(map(len, parts), np.int64, len(parts)))[:-1:2]

    # Each distinct token is read once, into a table with a row for each of its words.
    numbers: dict[str, int] = defaultdict(count().__next__)
    token = np.fromiter(map(numbers.__getitem__, written), np.int64, len(written))
    pieces_of = list(map(_pieces, numbers))
    pieces = list(chain.from_iterable(pieces_of))
    word_numbers: dict[str, int] = defaultdict(count().__next__)
    word = np.array([word_numbers[piece[0]] for piece in pieces], np.int32)
    shape, shift, length, hashtag = (
        np.fromiter(map(itemgetter(n), pieces), np.int32, len(pieces)) for n in range(1, 5)
    )

    sizes = np.fromiter(map(len, pieces_of), np.int64, len(pieces_of))
    rows = ranges(offsets_of(sizes)[token], sizes[token])
    starts = np.repeat(starts, sizes[token]) + shift[rows]
    text_starts = offsets_of(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    offsets = np.searchsorted(starts, text_starts)
    starts -= text_starts[owners(offsets)]
    return Tokens(offsets, list(word_numbers), word[rows], starts, length[rows], shape[rows], hashtag[rows])


def phrases_of(names: Sequence[str]) -> list[str]:
    """Each name as plain words with spaces between them: the form in which names are compared."""
    tokens = tokenise(names)
    words, offsets = [tokens.words[word] for word in tokens.word.tolist()], tokens.offsets.tolist()
    return [" ".join(words[offsets[i] : offsets[i + 1]]) for i in range(len(names))]


@lru_cache(maxsize=200_000)
def _pieces(token: str) -> tuple[tuple[str, int, int, int, int], ...]:
    """Word, shape, start, length and place in a hashtag, for each word of the token."""
    if token.startswith(LINK_STARTS):  # A third of all distinct tokens.
        return ((LINK, Shape.LINK, 0, min(len(token), LONGEST_TOKEN), Hashtag.NO),)
    if (token[0] == "#" and len(token) > 1) or is_run_together(token):
        pieces = [(*read_token(token[start:end]), start, end - start) for start, end in split_hashtag(token)]
        return tuple((*piece, Hashtag.LATER_WORD if i else Hashtag.FIRST_WORD) for i, piece in enumerate(pieces))
    return ((*read_token(token), 0, min(len(token), LONGEST_TOKEN), Hashtag.NO),)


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
