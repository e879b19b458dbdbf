"""Posts cut into words, as flat arrays."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import count
from operator import itemgetter

import numpy as np
from msgspec import Struct

from extraction.languages.chinese.characters import code_points, folded
from extraction.languages.chinese.listed import Listed
from extraction.languages.chinese.segmenters import library
from extraction.pipeline.arrays import offsets_of, row_sums

LISTED = "listed"  # The tag of a word that the corpus's dictionaries have.
COMPOUND, MARK = "compound", "mark"
LINKS = "·-"  # Between the parts of a foreign name.
UP_TO_BORDER = re.compile("[^\0]+\0?|\0")
WITHIN_WORD = re.compile(f"[ {LINKS}](?<=[^\0].)")


class Part(IntEnum):
    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    OTHER = 3  # It says nothing by itself: a pronoun, a particle, a number.
    MARK = 4


# By the first letter of jieba's tag. Its guess at an unknown word is x.
PARTS = {**dict.fromkeys("njlsxig", Part.NOUN), "v": Part.VERB, **dict.fromkeys("abz", Part.ADJECTIVE)}
PERSON_TAGS = frozenset(("nr", "nrt", "nrfg"))
NOUN_TAGS = {"eng", "vn", LISTED, COMPOUND}


class Tokens(Struct, dict=True):
    """Post i has the tokens from `offsets[i]` up to `offsets[i + 1]`. A run of spaces is one token."""

    offsets: np.ndarray
    word: np.ndarray  # A position in the three lists of words.
    start: np.ndarray  # Code points of the post's text.
    end: np.ndarray
    words: list[str]  # As written, but for marks, which are folded.
    tags: list[str]
    keys: list[str]

    @cached_property
    def parts(self) -> np.ndarray:
        """For each token."""
        return self._each(part_of, self.tags, np.uint8)

    def tagged(self, *wanted: str) -> np.ndarray:
        return self._each(frozenset(wanted).__contains__, self.tags, bool)

    def among(self, keys: Container[str]) -> np.ndarray:
        return self._each(keys.__contains__, self.keys, bool)

    def are(self, *keys: str) -> np.ndarray:
        return self.among(frozenset(keys))

    def _each(self, function: Callable[[str], int], by_word: list[str], kind: type) -> np.ndarray:
        return np.fromiter(map(function, by_word), kind, len(by_word))[self.word]


@cache
def part_of(tag: str) -> Part:
    return Part.MARK if tag == MARK else Part.NOUN if tag in NOUN_TAGS else PARTS.get(tag[0], Part.OTHER)


def all_folded(words: Sequence[str]) -> list[str]:
    """Spaces stay spaces, which `folded` makes bars of."""
    return folded("\0".join(words)).replace("|", " ").split("\0") if words else []


def keys_of(words: Sequence[str]) -> list[str]:
    """What the ways of writing one word have in common: 臺灣 and 台湾, Wi-Fi and wifi."""
    return WITHIN_WORD.sub("", "\0".join(all_folded(words))).split("\0") if words else []


def joined(texts: Sequence[str]) -> tuple[str, np.ndarray]:
    """The texts as one, and where each starts. No word runs from one into the next, since a NUL ends each."""
    return "\0".join([*texts, ""]), offsets_of(np.array([len(text) + 1 for text in texts], np.int64))


def _tagged(said: str, listed: Sequence[Listed]) -> Iterator[list[tuple[str, str]]]:
    """Words and tags, a post at a time: a whole shard's pairs at once would keep the garbage collector busy."""
    tag, done = library("rjieba").tag, 0
    for start, end, _ in listed:
        yield from map(tag, UP_TO_BORDER.findall(said, done, start))
        yield [(said[start:end], LISTED)]
        done = end
    yield from map(tag, UP_TO_BORDER.findall(said, done))


def segment(written: str, said: str, post_starts: np.ndarray, listed: Sequence[Listed] = ()) -> Tokens:
    """`written` and `said` are `joined` texts of one length. The second is folded, and is the one that is cut."""
    cut: list[str] = []
    jieba_tags: dict[str, str] = {}
    for tagged in _tagged(said, listed):
        cut += map(itemgetter(0), tagged)
        jieba_tags.update(tagged)
    tags = {word: tag if word[0].isalnum() or tag == LISTED else MARK for word, tag in jieba_tags.items()}
    numbers = dict(zip(tags, count()))
    word = np.fromiter(map(numbers.__getitem__, cut), np.int32, len(cut))
    bounds = offsets_of(np.fromiter(map(len, tags), np.int32, len(tags))[word])

    # Few words are written otherwise than they are folded, and only those are cut from the written text.
    changed = row_sums(code_points(written) != code_points(said), bounds) > 0
    is_worded = np.array([tag != MARK for tag in tags.values()], bool)[word]
    for row in np.flatnonzero(changed & is_worded).tolist():
        as_written = written[bounds[row] : bounds[row + 1]]
        tags.setdefault(as_written, tags[cut[row]])
        word[row] = numbers.setdefault(as_written, len(numbers))

    is_space, is_border = (word == numbers.get(mark, -1) for mark in " \0")
    kept = np.flatnonzero(~is_border & ~(is_space & np.roll(is_space | is_border, 1)))
    offsets = np.searchsorted(bounds[kept], post_starts)
    shifts = np.repeat(post_starts[:-1], np.diff(offsets))
    starts, ends = ((edges - shifts).astype(np.int32) for edges in (bounds[kept], bounds[kept + 1]))
    words = [" " if word == "\0" else word for word in tags]
    return Tokens(offsets, word[kept], starts, ends, words, list(tags.values()), keys_of(words))
