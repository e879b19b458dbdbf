"""Short stretches of text as tagged words, and the parts of a phrase."""

import functools
import itertools
from typing import NamedTuple

import rjieba

# Nouns, verbs, names, abbreviations, idioms, places, numbers, foreign and unknown words,
# by the first letter of jieba's tag.
MEANINGFUL_TAGS = frozenset("nvjilsmex")
EMPTY_WORDS = frozenset("没有 进行 表示 认为 具有 成为 作为 需要 能够 可能 应该 一个 一些 获悉 报道 消息".split())  # noqa: SIM905
JOINERS = tuple("·•・-")  # Between the parts of a foreign name.
PHRASES_REMEMBERED = 100_000


class Tagged(NamedTuple):
    """Columns with a row for each word."""

    words: tuple[str, ...]
    tags: tuple[str, ...]
    starts: list[int]  # In the whole text, with one more for the end of the last word.

    def meaningful(self) -> list[str]:
        pairs = zip(self.words, self.tags, strict=True)
        words = [word for word, tag in pairs if len(word) > 1 and tag[0] in MEANINGFUL_TAGS]
        return [word for word in words if word[0].isalnum() and word not in EMPTY_WORDS]

    def word(self, row: int) -> str:
        """Empty past either end."""
        return self.words[row] if 0 <= row < len(self.words) else ""


def tagged(text: str, start: int, end: int) -> Tagged:
    pairs = rjieba.tag(text[start:end])
    words, tags = zip(*pairs, strict=True) if pairs else ((), ())
    return Tagged(words, tags, list(itertools.accumulate(map(len, words), initial=start)))


def meaningful_words(text: str) -> list[str]:
    return tagged(text, 0, len(text)).meaningful()


@functools.lru_cache(maxsize=PHRASES_REMEMBERED)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple([word for word in rjieba.cut(phrase) if word[0].isalnum() or word == "%"])


@functools.lru_cache(maxsize=PHRASES_REMEMBERED)
def head(phrase: str) -> str:
    """Chinese puts it last."""
    return (_words(phrase) or (phrase,))[-1]


@functools.lru_cache(maxsize=PHRASES_REMEMBERED)
def pieces(phrase: str) -> tuple[str, ...]:
    """A word's characters, or the words of a longer phrase."""
    words = _words(phrase)
    return tuple(dict.fromkeys(words if len(words) > 1 else phrase))
