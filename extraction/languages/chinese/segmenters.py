"""jieba and rjieba, which share a dictionary, behind one face."""

import functools
import logging
from collections.abc import Callable
from typing import NamedTuple

Tagged = tuple[str, str]


class Library(NamedTuple):
    cut: Callable[[str], list[str]]
    tag: Callable[[str], list[Tagged]]
    has_word: Callable[[str], bool]  # Any other word is the library's guess.


@functools.cache
def library(name: str) -> Library:
    return _jieba() if name == "jieba" else _rjieba()


def _rjieba() -> Library:
    import rjieba

    return Library(rjieba.cut, rjieba.tag, rjieba.has_word)


def _jieba() -> Library:
    import jieba.posseg

    from eventsite.home import cache_folder

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = str(cache_folder("jieba"))
    tokenizer.initialize()
    tagger = jieba.posseg.POSTokenizer(tokenizer)

    def tag(text: str) -> list[Tagged]:
        return [(pair.word, pair.flag) for pair in tagger.cut(text)]

    return Library(tokenizer.lcut, tag, lambda word: bool(tokenizer.FREQ.get(word)))
