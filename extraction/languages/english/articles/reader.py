"""English articles and headlines, behind the interface of `extraction.languages.articles`."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from corpora.lexicon import Term
from extraction.languages.articles import Article, Floors, Triple, VerbCounts
from extraction.languages.english.articles.listed import Listed, ListedWords
from extraction.languages.english.articles.passages import Passage
from extraction.languages.english.articles.pieces import MODEL
from extraction.languages.english.articles.sentences import WORD
from extraction.languages.english.articles.single_words import triggers_with_sides
from extraction.languages.english.articles.triples import circumstances, phrase_triple, resolve_day
from extraction.languages.english.articles.verbs import verb_key
from extraction.languages.english.words.language import in_english
from extraction.languages.english.words.tokens import tokenise
from extraction.languages.english.words.wordlist import Listed as InWordlist
from extraction.languages.english.words.wordlist import wordlist
from extraction.languages.network.pairing import candidates
from extraction.languages.network.running import shipped_network
from extraction.languages.network.sheaves import LISTED_ONLY, Reading, Sheaf, sheaves, sound_readings

OPENING = 600  # Characters that a text's language is judged on.
LONGER_WORD = re.compile(r"[^\W\d_]{3,}")
PLAINLY_ENGLISH = 0.5  # With this share of its words in the dictionary, a text needs no closer look.
VERB_FLOORS = Floors(0.2, 0.2)


class EnglishArticles:
    """An `ArticleReader`."""

    def __init__(self, terms: Sequence[Term] = (), model: Path = MODEL) -> None:
        self.listed, self.model = ListedWords(terms), model

    def reads(self, text: str) -> bool:
        opening, known = text[:OPENING], wordlist()
        words = LONGER_WORD.findall(opening.lower())
        in_dictionary = sum(known.has(word, InWordlist.COMMON) for word in words)
        if words and opening.isascii() and in_dictionary >= PLAINLY_ENGLISH * len(words):
            return True
        return bool(words) and bool(in_english(tokenise([opening]))[0])

    def plain(self, text: str) -> str:
        return text

    def words(self, text: str) -> list[str]:
        return [word for word in WORD.findall(text) if word[-1].isalnum() or word[0].isalnum()]

    def day(self, words: str, published: datetime.date | None, planned: bool = False) -> datetime.date | None:
        return resolve_day(words, published, planned)

    def count_verbs(self, articles: Sequence[Article]) -> VerbCounts:
        """Most English verbs are nouns too, so only what the network takes for a trigger is counted."""
        read = self._readings(articles, VERB_FLOORS)
        uses = Counter(_verb(passage, reading) for passage, readings, _ in read for reading in readings)
        return VerbCounts(dict(uses), sorted(uses), dict(uses))

    def phrase_triples(
        self, articles: Sequence[Article], floors: Floors, triggers: Collection[str] | None = None
    ) -> Iterator[list[Triple]]:
        allowed = None if triggers is None else _verbs(triggers)
        for passage, readings, listed in self._readings(articles, floors):
            kept = [reading for reading in readings if allowed is None or _verb(passage, reading) in allowed]
            yield [phrase_triple(passage, reading, listed) for reading in kept]

    def word_triples(self, articles: Sequence[Article], triggers: Collection[str]) -> Iterator[list[Triple]]:
        allowed = _verbs(triggers)
        for sheaf in sheaves(map(Passage, articles)):
            sides = [triggers_with_sides(passage, allowed) for passage in sheaf.passages]
            read = sheaf.read(shipped_network(self.model), _joined(sheaf, []), LISTED_ONLY, sides)
            for (passage, readings), by_trigger in zip(read, sides, strict=True):
                yield [
                    triple
                    for reading in readings
                    if reading.is_claimed
                    for triple in candidates(circumstances(passage, reading), by_trigger[reading.trigger])
                ]

    def _readings(
        self, articles: Sequence[Article], floors: Floors
    ) -> Iterator[tuple[Passage, list[Reading], list[Listed]]]:
        for sheaf in sheaves(map(Passage, articles)):
            listed = [list(self.listed.find(passage)) for passage in sheaf.passages]
            triggers = ([span for span, kind in words if kind == "triggers"] for words in listed)
            read = sheaf.read(shipped_network(self.model), _joined(sheaf, listed), floors, triggers)
            for (passage, readings), words in zip(read, listed, strict=True):
                yield passage, sound_readings(readings, floors), words


def _joined(sheaf: Sheaf[Passage], listed: Sequence[list[Listed]]) -> np.ndarray:
    """The pieces of one word, and the words of one dictionary entry."""
    joined = np.ones(len(sheaf.codes), bool)
    offsets = sheaf.starts.tolist()
    by_passage = zip(sheaf.passages, offsets, strict=False)
    joined[[offset + start for passage, offset in by_passage for start in passage.word_starts[:-1]]] = False
    for words, offset in zip(listed, offsets, strict=False):
        for (start, end), _ in words:
            joined[offset + start + 1 : offset + end] = True
    return joined


def _verb(passage: Passage, reading: Reading) -> str:
    return verb_key(passage.words[passage.word_at[reading.trigger[0]]][0])


def _verbs(triggers: Collection[str]) -> frozenset[str]:
    """A trigger of several words, such as "step down", counts as its first."""
    return frozenset(verb_key(trigger.partition(" ")[0]) for trigger in triggers)
