"""Articles as the later stages need them: their triples, named and typed, and their openings."""

import datetime
from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec import Struct

from corpora.lexicon import Term
from extraction.languages.articles import Article, Cache, Floors, Triple
from extraction.languages.clues import Opening
from extraction.languages.interface import Language
from extraction.methods.news.levels import Elements
from extraction.methods.news.linear import Linear, load_models
from extraction.methods.news.references import Telling, resolve
from extraction.methods.news.settings import NewsSettings
from extraction.methods.news.types import Typist
from extraction.methods.news.wording import Wording
from extraction.pipeline.documents import Documents


class ReadArticle(Struct, array_like=True, gc=False):
    row: int  # Among its shard's documents.
    published: datetime.date | None
    triples: list[Triple]
    types: list[str]  # Of each triple.
    opening: Opening
    whole_bag: list[str] = []  # The meaningful words of all its text, where the paper's topics are wanted.

    @property
    def bag(self) -> list[str]:
        return self.whole_bag or self.opening.headline_words + self.opening.lead_words


def articles_of(documents: Documents) -> list[Article]:
    published = documents.times.astype("datetime64[D]").tolist()
    return list(map(Article, documents.texts, documents.title_lengths, published))


class Desk:
    """A language's reader, clues and models, under one run's settings and dictionaries."""

    def __init__(
        self,
        language: Language,
        settings: NewsSettings,
        terms: Sequence[Term] = (),
        cached: Cache | None = None,
        models: dict[str, Linear] | None = None,
    ) -> None:
        """`models` stand in for the language's shipped ones."""
        assert language.articles
        assert language.clues
        self.settings, self.terms = settings, terms
        self.reader = language.articles(settings.segmenter, terms, cached)
        self.clues = language.clues()
        self.wording = Wording(terms, self.reader.plain)
        self.models = load_models(self.clues.weights) if models is None else models

    def triples(self, articles: Sequence[Article], triggers: Collection[str] | None = None) -> Iterator[list[Triple]]:
        if self.settings.candidates == "words":
            return self.reader.word_triples(articles, triggers or ())
        floors = Floors(opening=self.settings.threshold, later=self.settings.threshold)
        return self.reader.phrase_triples(articles, floors, triggers)

    def read(
        self,
        articles: Sequence[Article],
        triggers: Collection[str] | None = None,
        progress: Callable[[float], None] = lambda fraction: None,
    ) -> list[ReadArticle]:
        """Those that are in the reader's language."""
        rows = [row for row, article in enumerate(articles) if self.reader.reads(article.text)]
        tellings = []
        for row, triples in zip(rows, self.triples([articles[row] for row in rows], triggers), strict=True):
            text = articles[row].text
            tellings.append(Telling(text, self.reader.plain(text), triples))
            progress(row / len(articles))
        resolve(tellings, self.clues, self.models["reference"])
        read = [self._complete(row, articles[row], telling) for row, telling in zip(rows, tellings, strict=True)]
        self._set_types(read)
        return read

    def _complete(self, row: int, article: Article, telling: Telling) -> ReadArticle:
        _, plain, triples = telling
        opening = self.clues.opening(plain, article.title_length)
        whole_bag = self.clues.meaningful_words(plain) if self.settings.candidates == "words" else []
        return ReadArticle(row, article.published, self.wording.reworded(triples, plain), [], opening, whole_bag)

    def _set_types(self, articles: Sequence[ReadArticle]) -> None:
        typist = Typist(self.clues, self.models["type"], self.terms, self.reader.plain)
        words = [self.plain_words(triple) for article in articles for triple in article.triples]
        types = iter(typist.types(words))
        for article in articles:
            article.types = [next(types) for _ in article.triples]

    def plain_words(self, triple: Triple) -> tuple[str, str, str]:
        plain = self.reader.plain
        return plain(triple.subject.text), plain(triple.trigger.text), plain(triple.object.text)

    def elements(self, article: int, triple: Triple) -> Elements:
        subject, trigger, object_ = self.plain_words(triple)
        if self.settings.candidates == "words":
            return Elements(article, subject, trigger, object_, triple.tags)
        kinds = f"named {bool(triple.subject_name.text)} {bool(triple.object_name.text)}"
        return Elements(article, self.clues.head(subject), trigger, object_ and self.clues.head(object_), kinds)
