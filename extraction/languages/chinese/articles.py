"""Chinese articles, as the news method reads them."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy.special import expit

from corpora.lexicon import Term
from extraction.languages.articles import NO_PHRASE, Article, Cache, Floors, Phrase, Triple, VerbCounts
from extraction.languages.chinese import triggers as verbs
from extraction.languages.chinese.characters import simplified
from extraction.languages.chinese.dates import event_days, resolve
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.modality import modality
from extraction.languages.chinese.network import shipped_model
from extraction.languages.chinese.places import place_name
from extraction.languages.chinese.reader import Reader, is_chinese
from extraction.languages.chinese.reports import _name_lengths, _offsets
from extraction.languages.chinese.structure import structure
from extraction.languages.chinese.triples import element_tags
from extraction.languages.chinese.wording import ASIDES, with_quotes


class ChineseArticles:
    def __init__(self, segmenter: str = "rjieba", terms: Sequence[Term] = (), cached: Cache | None = None) -> None:
        self.segmenter, self.terms, self.cached = segmenter, terms, cached

    def reads(self, text: str) -> bool:
        return is_chinese(text)

    def plain(self, text: str) -> str:
        return simplified(text)

    def words(self, text: str) -> list[str]:
        import rjieba

        return [word for word in rjieba.cut(simplified(text)) if word[0].isalnum()]

    def day(self, words: str, published: datetime.date | None, planned: bool = False) -> datetime.date | None:
        return resolve(simplified(words), published, planned)

    def count_verbs(self, articles: Sequence[Article]) -> VerbCounts:
        counts = verbs.count_verbs(self._read(articles, "words")[1].tokens, shipped_model())
        return VerbCounts(counts.uses, counts.known, counts.verbal_uses)

    def phrase_triples(
        self, articles: Sequence[Article], floors: Floors, triggers: Collection[str] | None = None
    ) -> Iterator[list[Triple]]:
        for triples in self._triples(articles, "phrases", triggers):
            yield [
                triple
                for triple in triples
                if triple.probability
                >= (floors.opening if triple.sentence_number <= floors.opening_sentences else floors.later)
            ]

    def word_triples(self, articles: Sequence[Article], triggers: Collection[str]) -> Iterator[list[Triple]]:
        return iter(self._triples(articles, "words", triggers))

    def _read(self, articles: Sequence[Article], candidates: str, share: float = 1) -> tuple[Reader, Reading]:
        settings: Any = SimpleNamespace(segmenter=self.segmenter, candidates=candidates, trigger_share=share)
        reader = Reader(settings, self.terms, shipped_model())
        tokens = reader.tokens([a.text for a in articles], [a.title_length for a in articles], self.cached)
        return reader, Reading(tokens, reader.model)

    def _triples(self, articles: Sequence[Article], kind: str, triggers: Collection[str] | None) -> list[list[Triple]]:
        found: list[list[Triple]] = [[] for _ in articles]
        if not articles:
            return found
        reader, reading = self._read(articles, kind, 1 if triggers is None else 0.5)
        tokens, triples = reading.tokens, reader.candidates(reading, triggers or ())
        chance = expit(structure(reading, triples, reader.model)) if kind == "phrases" else np.ones(len(triples))
        negated, planned, _ = modality(reading, triples)
        dated, days, planned = event_days(tokens, triples, planned, [article.published for article in articles])
        opens = np.roll(tokens.tagged("end"), 1) & ~tokens.tagged("end") & ~tokens.in_title
        count, tags = np.cumsum(opens), element_tags(tokens)
        numbers = count - (count - opens)[np.searchsorted(tokens.document, tokens.document)]
        subject_names = _name_lengths(tokens, triples.subject_first, triples.subject)
        object_names = _name_lengths(tokens, triples.object_first, triples.object)
        named = tokens.tagged("nr", "nrfg", "nrt", "ns", "nt", "nz", "work")
        said = set()
        for row, spans in enumerate(_offsets(reading, triples, dated).tolist()):
            number = int(tokens.document[triples.trigger[row]])
            text = articles[number].text
            spans[1], spans[3] = with_quotes(text, *spans[1]), with_quotes(text, *spans[3])
            sentence, subject, trigger, object_, date, place = (
                Phrase(ASIDES.sub("", text[start:end]), (start, end)) for start, end in spans
            )
            key = (number, "".join(sentence.text.split()), subject.text, trigger.text, object_.text)
            if key in said:
                continue
            said.add(key)
            passive = Phrase("被" + trigger.text.removeprefix("被"), trigger.span)
            triple = Triple(
                sentence=sentence.span,
                sentence_number=int(numbers[triples.trigger[row]]),
                subject=subject,
                trigger=passive if triples.passive[row] else trigger,
                object=object_,
                subject_name=_name(subject, int(subject_names[row]), named[triples.subject[row]]),
                object_name=_name(object_, int(object_names[row]), named[triples.object[row]]),
                date=date,
                day=days[row],
                place=Phrase(place_name(place.text), place.span),
                negated=bool(negated[row]),
                planned=bool(planned[row]),
                probability=float(chance[row]),
                tags=f"{tags[triples.subject[row]]} {tags[triples.object[row]]}" if kind == "words" else "",
            )
            found[number].append(triple)
        return found


def _name(phrase: Phrase, length: int, is_named: bool) -> Phrase:
    if length:
        return Phrase(phrase.text[-length:], (phrase.span[1] - length, phrase.span[1]))
    return phrase if is_named else NO_PHRASE
