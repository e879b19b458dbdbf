"""Text to tagged words, by jieba or rjieba."""

import functools
import logging
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from extraction.languages.chinese.network import Model
from extraction.languages.chinese.patterns import HAN, OPENING, SPANS

Tagged = tuple[str, str]
Entry = tuple[str, int, str]  # A line of jieba's dictionary: word, count and tag.

ALL_HAN = re.compile(f"[{HAN}]+")
# Common in traditional text and absent from simplified.
TRADITIONAL = re.compile("[國會為個來與對發說時經過們這於將開業動產進長學問關機實現場總報區隊選議訪]")
CUTS = {2: (1,), 3: (2, 1), 4: (2,)}  # Where a word of each length may come apart.
# Guessing at an unknown name, jieba often takes in one of these too.
STRAY_BEFORE, STRAY_AFTER = "由对在与被将从及也已则", "将于以因在对与等则也已被把及曾还就都却并从"
ADDED_COUNT = 300
OVERRIDING_COUNT = 10_000_000  # Far above any count in the dictionary, so that a user's word is always kept whole.


def simplified(text: str) -> str:
    """Character for character, so that offsets hold."""
    return "".join(map(_simplified_character, text)) if TRADITIONAL.search(text) else text


@functools.cache
def _simplified_character(character: str) -> str:
    return _converter().convert(character)[0] if ALL_HAN.match(character) else character


@functools.cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class Library(NamedTuple):
    tag: Callable[[str], list[Tagged]]
    has_word: Callable[[str], bool]  # Any other word is the library's guess.


def _rjieba(entries: list[Entry]) -> Library:
    import rjieba

    tagger = rjieba.Jieba()
    for entry in entries:
        tagger.add_word(*entry)
    return Library(tagger.tag, tagger.has_word)


def _jieba(entries: list[Entry]) -> Library:
    import jieba.posseg

    from eventsite.home import cache_folder

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = str(cache_folder("jieba"))
    for entry in entries:
        tokenizer.add_word(*entry)
    tagger = jieba.posseg.POSTokenizer(tokenizer)
    return Library(
        lambda text: [(pair.word, pair.flag) for pair in tagger.cut(text)], lambda word: bool(tokenizer.FREQ.get(word))
    )


class Segmenter:
    """Cuts a text into words that, joined, are the text again in simplified characters, and a line break."""

    def __init__(self, library: str, model: Model, overrides: tuple[Tagged, ...] = ()) -> None:
        self.model, self.overrides = model, dict(overrides)
        self.entries = [(word, ADDED_COUNT, tag) for word, tag in model.additions]
        self.entries += [(word, OVERRIDING_COUNT, tag) for word, tag in overrides if ALL_HAN.fullmatch(word)]
        self.tag, self.has_word = {"rjieba": _rjieba, "jieba": _jieba}[library](self.entries)
        self.mend = functools.lru_cache(maxsize=200_000)(self._mend)
        spans = OPENING + "(?:" + "|".join(f"(?P<{tag}>{pattern})" for tag, pattern in SPANS.items()) + ")"
        # The patterns would take the digits and letters out of these before the library saw them.
        mixed = sorted((word for word in self.overrides if not ALL_HAN.fullmatch(word)), key=len, reverse=True)
        self.spans = re.compile("|".join([*map(re.escape, mixed), spans]))

    def __call__(self, text: str) -> list[Tagged]:
        text = simplified(text) + "\n"
        words: list[Tagged] = []
        done = 0
        for span in self.spans.finditer(text):
            start, end = span.span()
            if start > done:
                words += self.tag(text[done:start])
            words.append((span[0], span.lastgroup or self.overrides[span[0]]))
            done = end
        return words

    def _mend(self, tagged: Tagged) -> list[Tagged]:
        """Part a word that hides a verb (出席会议, 明确提出, 刚签) or a word of grammar (贾樟柯于, 由该)."""
        word, tag = tagged
        if len(word) < 2 or word in self.overrides or tag in SPANS:
            return [tagged]
        if not self.has_word(word):
            if word[-1] in STRAY_AFTER and (len(word) > 2 or not tag.startswith("nr") or word[-1] == "将"):
                return [*self.mend((word[:-1], tag) if len(word) > 2 else self.tag(word[0])[0]), *self.tag(word[-1])]
            if word[0] in STRAY_BEFORE:
                return [*self.tag(word[0]), *self.mend((word[1:], tag) if len(word) > 2 else self.tag(word[1])[0])]
        known, is_verb = self.model.words, self.model.is_verb
        if tag.startswith(("nr", "ns", "nt")) or (word in known and (len(word) < 4 or tag == "i")):
            return [tagged]
        for cut in CUTS.get(len(word), ()):
            left, right = word[:cut], word[cut:]
            if left in known and right in known and (is_verb(left) or is_verb(right)):
                return self.tag(left) + self.tag(right)
        return [tagged]


segmenter = functools.lru_cache(maxsize=2)(Segmenter)
