"""Many segmented texts as one table of tokens, so that everything after segmenting works on arrays."""

import itertools
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from extraction.languages.chinese.segmenting import Tagged

Mend = Callable[[Tagged], list[Tagged]]

TAGS = (  # noqa: SIM905
    "x end gap link work date period number eng a ad an b c d df f i j k l m mq n ng nr nrfg nrt ns nt nz p q r s t "
    "u ug uj ul uv uz v vd vg vn y z zg"
).split()
TAG = {tag: number for number, tag in enumerate(TAGS)}
CLAUSE_MARKS = frozenset("，,；;：:—…|｜")


def tag_number(tag: str) -> int:
    """Rare tags count as their family, which jieba gives by the first letter."""
    return TAG.get(tag) or TAG.get(tag[:1], 0)


class Tokens(Struct, dict=True):
    """An `end` token stands before and after every sentence, so a token's neighbours always exist."""

    vocabulary: list[str]
    word: np.ndarray
    tag: np.ndarray
    start: np.ndarray  # In code points of the token's own text.
    document: np.ndarray
    in_title: np.ndarray

    @classmethod
    def of(cls, texts: Iterable[list[Tagged]], title_lengths: Sequence[int], mend: Mend) -> "Tokens":
        kinds, kind, document = _distinct(itertools.chain([[("", "end")]], texts), mend)
        words: dict[str, int] = defaultdict(itertools.count().__next__)
        word = np.array([words[word] for word, _ in kinds], np.int32)[kind]
        tag = np.array([tag_number(tag) for _, tag in kinds], np.uint8)[kind]
        lengths = np.array([len(word) for word, _ in kinds])[kind]
        start = np.cumsum(lengths) - lengths
        start -= np.maximum.accumulate(start * (np.diff(document, prepend=0) > 0))
        in_title = start < np.array([*title_lengths, 0])[document]
        kept = np.array([tag not in ("skip", "space") for _, tag in kinds])[kind]
        # A space parts the halves of a headline, but in a body it is as often a slip.
        kept &= in_title | (tag != TAG["gap"])
        return cls(list(words), word[kept], tag[kept], start[kept].astype(np.int32), document[kept], in_title[kept])

    def __len__(self) -> int:
        return len(self.word)

    def text(self, token: int) -> str:
        return self.vocabulary[self.word[token]]

    def among(self, words: Collection[str]) -> np.ndarray:
        numbers = [self.numbers[word] for word in words if word in self.numbers]
        marked = np.zeros(len(self.vocabulary), bool)
        marked[numbers] = True
        return marked.take(self.word) if numbers else np.zeros(len(self), bool)

    def matching(self, pattern: re.Pattern[str]) -> np.ndarray:
        if pattern not in self.matches:
            self.matches[pattern] = np.fromiter(map(bool, map(pattern.fullmatch, self.vocabulary)), bool).take(
                self.word
            )
        return self.matches[pattern].copy()

    @cached_property
    def matches(self) -> dict[re.Pattern[str], np.ndarray]:
        return {}

    def tagged(self, *tags: str) -> np.ndarray:
        marked = np.zeros(len(TAGS), bool)
        marked[[TAG[tag] for tag in tags]] = True
        return marked.take(self.tag)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    @cached_property
    def length(self) -> np.ndarray:
        return np.array([len(word) for word in self.vocabulary], np.int32)[self.word]

    @cached_property
    def end(self) -> np.ndarray:
        return self.start + self.length

    @cached_property
    def vocabulary_keys(self) -> np.ndarray:
        """A number for each word that is the same in every shard."""
        return word_keys(self.vocabulary)

    @cached_property
    def key(self) -> np.ndarray:
        return self.vocabulary_keys[self.word]

    @cached_property
    def repeats(self) -> np.ndarray:
        """How often each token's word is in its document."""
        _, group, counts = np.unique(self.word_in_document, return_inverse=True, return_counts=True)
        return counts[group]

    @cached_property
    def word_in_document(self) -> np.ndarray:
        return self.document.astype(np.int64) * len(self.vocabulary) + self.word

    @cached_property
    def is_word(self) -> np.ndarray:
        return np.array([any(map(str.isalnum, word)) for word in self.vocabulary])[self.word]

    @cached_property
    def sentence(self) -> "Stretches":
        return Stretches(self.tagged("end"))

    @cached_property
    def clause(self) -> "Stretches":
        return Stretches(self.tagged("end", "gap") | self.among(CLAUSE_MARKS))


def _distinct(texts: Iterable[list[Tagged]], mend: Mend) -> tuple[list[Tagged], np.ndarray, np.ndarray]:
    """The tagged words, mended once each; which of them each token is; and its text, the first two counting as one."""
    kinds: dict[Tagged, int] = defaultdict(itertools.count().__next__)
    by_text = [np.fromiter(map(kinds.__getitem__, words), np.int32, len(words)) for words in texts]
    kind = np.concatenate(by_text)
    text = np.repeat(np.arange(-1, len(by_text) - 1, dtype=np.int32).clip(0), [len(words) for words in by_text])
    pieces = [mend(tagged) for tagged in kinds]
    bounds = np.cumsum([0, *map(len, pieces)])
    token, piece = pairs(bounds[kind], bounds[kind + 1] - 1, np.ones(bounds[-1], bool))
    return list(itertools.chain.from_iterable(pieces)), piece, text[token]


class Stretches:
    """For each token, the marks that open and close its sentence or clause. A mark opens and closes itself."""

    def __init__(self, marks: np.ndarray) -> None:
        self.marks = marks
        self.opening = np.where(marks, np.arange(len(marks)), previous(marks))
        self.closing = np.where(marks, np.arange(len(marks)), following(marks))


def previous(marked: np.ndarray) -> np.ndarray:
    """For each token, the nearest marked one before it; 0 where there is none."""
    places = np.append(0, np.flatnonzero(marked[:-1]))
    return np.repeat(places, np.diff(np.append(0, places[1:] + 1), append=len(marked)))


def following(marked: np.ndarray) -> np.ndarray:
    """For each token, the nearest marked one after it; the last token where there is none."""
    places = np.append(np.flatnonzero(marked[1:]) + 1, len(marked) - 1)
    return np.repeat(places, np.diff(np.append(places[:-1], len(marked)), prepend=0))


def pairs(first: np.ndarray, last: np.ndarray, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each range's number, beside each allowed token from its first to its last."""
    places, before = np.flatnonzero(allowed), np.append(0, np.cumsum(allowed))
    counts = np.maximum(before[last + 1] - before[first], 0)
    owner = np.repeat(np.arange(len(first)), counts)
    return owner, places[np.arange(len(owner)) + (before[first] - np.cumsum(counts) + counts)[owner]]


def word_keys(words: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(word.encode()) for word in words], np.uint64)
