"""Chinese articles, as the news method reads them."""

import datetime
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from corpora.lexicon import Term
from extraction.languages.articles import Article, Cache, Floors, Span, Triple, VerbCounts
from extraction.languages.chinese import single_words, tagging
from extraction.languages.chinese.characters import HAN, folded, simplified
from extraction.languages.chinese.dates import resolve
from extraction.languages.chinese.listed import ListedWords
from extraction.languages.chinese.passages import Passage, joined_characters
from extraction.languages.chinese.segmenters import library
from extraction.languages.chinese.triples import phrase_triple
from extraction.languages.network.running import shipped_network
from extraction.languages.network.sheaves import LISTED_ONLY, Reading, Sheaf, sheaves, sound_readings

MODEL = Path(__file__).with_name("model")

HAN_RUN = re.compile(f"[{HAN}]+")
OTHER_WORD = re.compile(rf"[\u3040-\u30ff\uac00-\ud7af]|[^\W\d_{HAN}\u3040-\u30ff\uac00-\ud7af]+")
KANA = re.compile(r"[\u3041-\u3096]")


def is_chinese(text: str) -> bool:
    """Judged on the opening. Chinese news is full of Latin names, and Japanese of Chinese characters."""
    opening = text[:600]
    characters = sum(map(len, HAN_RUN.findall(opening)))
    outnumber_words = 2 * characters > len(opening) or characters > len(OTHER_WORD.findall(opening))
    return outnumber_words and characters > 5 * len(KANA.findall(opening))


class ChineseArticles:
    """An `ArticleReader`."""

    def __init__(
        self, segmenter: str = "rjieba", terms: Sequence[Term] = (), cached: Cache | None = None, model: Path = MODEL
    ) -> None:
        self.segmenter, self.model = segmenter, model
        self.listed = ListedWords(terms)
        self.tagger = tagging.Tagger(segmenter, self.listed, cached)

    def reads(self, text: str) -> bool:
        return is_chinese(text)

    plain = staticmethod(simplified)

    def words(self, text: str) -> list[str]:
        text, cut = simplified(text), library(self.segmenter).cut
        words: list[str] = []
        done = 0
        for start, end, _ in self.listed.find(folded(text)) if self.listed.terms else ():
            words += [*cut(text[done:start]), text[start:end]]
            done = end
        return [word for word in (*words, *cut(text[done:])) if word[0].isalnum()]

    def day(self, words: str, published: datetime.date | None, planned: bool = False) -> datetime.date | None:
        return resolve(simplified(words), published, planned)

    def count_verbs(self, articles: Sequence[Article]) -> VerbCounts:
        return tagging.count_verbs(self.tagger.tag([Passage(article, self.listed).plain for article in articles]))

    def phrase_triples(
        self, articles: Sequence[Article], floors: Floors, triggers: Collection[str] | None = None
    ) -> Iterator[list[Triple]]:
        allowed = None if triggers is None else frozenset(triggers)
        for sheaf in self._sheaves(articles):
            for passage, readings in self._read(sheaf, floors, map(_listed_triggers, sheaf.passages)):
                sound = sound_readings(readings, floors)
                yield [phrase_triple(passage, reading) for reading in sound if _is_allowed(passage, reading, allowed)]

    def word_triples(self, articles: Sequence[Article], triggers: Collection[str]) -> Iterator[list[Triple]]:
        allowed = frozenset(triggers)
        for sheaf in self._sheaves(articles):
            tagged = zip(sheaf.passages, self.tagger.tag([passage.plain for passage in sheaf.passages]), strict=True)
            sides = [single_words.triggers_with_sides(passage, words, allowed) for passage, words in tagged]
            for (passage, readings), by_trigger in zip(self._read(sheaf, LISTED_ONLY, sides), sides, strict=True):
                yield [
                    triple
                    for reading in readings
                    if reading.is_claimed
                    for triple in single_words.candidates(passage, reading, by_trigger[reading.trigger])
                ]

    def _sheaves(self, articles: Sequence[Article]) -> Iterator[Sheaf[Passage]]:
        return sheaves(Passage(article, self.listed) for article in articles)

    def _read(
        self, sheaf: Sheaf[Passage], floors: Floors, triggers: Iterable[Iterable[Span]]
    ) -> Iterator[tuple[Passage, list[Reading]]]:
        return sheaf.read(shipped_network(self.model), joined_characters(sheaf), floors, triggers)


def _listed_triggers(passage: Passage) -> list[Span]:
    return [(word.start, word.end) for word in passage.listed if word.term.kind == "triggers"]


def _is_allowed(passage: Passage, reading: Reading, triggers: frozenset[str] | None) -> bool:
    """A trigger of two words, such as 举行会谈 or 迁到, counts as its first."""
    trigger = passage.plain[slice(*reading.trigger)].removeprefix("被")
    return triggers is None or not triggers.isdisjoint((trigger, trigger[:2], trigger[:-1]))
