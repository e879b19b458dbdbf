"""Texts to tokens and candidate triples, under one run's settings and dictionaries."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from importlib.metadata import version

import msgspec
import numpy as np

from corpora.lexicon import Term
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.modality import modality
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.patterns import HAN
from extraction.languages.chinese.phrases import phrase_triples
from extraction.languages.chinese.segmenting import Tagged, segmenter, simplified
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triggers import listed
from extraction.languages.chinese.triples import Triples, word_triples
from extraction.methods.news.settings import NewsSettings

Cache = Callable[[str, Sequence[str], Callable[[list[str]], list[bytes]]], list[bytes]]

NAME_TAGS = {"person": "nr", "place": "ns", "organisation": "nt", "outlet": "nt"}
HAN_RUN = re.compile(f"[{HAN}]+")
OTHER_WORD = re.compile(rf"[\u3040-\u30ff\uac00-\ud7af]|[^\W\d_{HAN}\u3040-\u30ff\uac00-\ud7af]+")
KANA = re.compile(r"[\u3041-\u3096]")


def is_chinese(text: str) -> bool:
    """Judged on the opening. Chinese news is full of Latin names, and Japanese of Chinese characters."""
    opening = text[:600]
    characters = sum(map(len, HAN_RUN.findall(opening)))
    return characters > len(OTHER_WORD.findall(opening)) and characters > 5 * len(KANA.findall(opening))


class Reader:
    def __init__(self, settings: NewsSettings, terms: Sequence[Term], model: Model) -> None:
        self.settings, self.model, self.listed = settings, model, listed(terms, "triggers")
        names = (term for term in terms if term.kind == "names")
        overrides = {
            **{
                name: NAME_TAGS.get(t.type, "nz")
                for t in names
                for name in (t.text, *t.aliases)
                if HAN_RUN.fullmatch(name)
            },
            **dict.fromkeys(self.listed, "v"),
            **{term.text: term.type or "n" for term in terms if term.kind == "segmentation"},
        }
        self.overrides = tuple(
            (simplified(word), tag) for word, tag in overrides.items() if len(word) > 1 and "\n" not in word
        )

    def tokens(self, texts: Sequence[str], title_lengths: Sequence[int], cached: Cache | None = None) -> Tokens:
        segment = segmenter(self.settings.segmenter, self.model, self.overrides)
        # rjieba cuts a text in about the time that it takes to fetch one.
        if cached is None or self.settings.segmenter == "rjieba":
            return Tokens.of(map(segment, texts), title_lengths, segment.mend)
        recipe = msgspec.json.encode([version("jieba"), segment.spans.pattern, segment.entries, self.overrides])
        name = f"jieba-{hashlib.sha256(recipe).hexdigest()[:16]}"
        packed = cached(name, texts, lambda new: [msgspec.msgpack.encode(segment(text)) for text in new])
        return Tokens.of((msgspec.msgpack.decode(p, type=list[Tagged]) for p in packed), title_lengths, segment.mend)

    def candidates(self, reading: Reading, triggers: Collection[str]) -> Triples:
        tokens = reading.tokens
        is_trigger = tokens.among(triggers)
        if self.settings.candidates == "words":
            triples = word_triples(tokens, is_trigger)
        else:
            # The whole share means any verb, and in its context a word may be one that the counts did not show.
            is_trigger |= np.bool_(self.settings.trigger_share == 1)
            triples = phrase_triples(reading, self.model, is_trigger, tokens.among(self.listed))
        return triples[~modality(reading, triples).supposed]
