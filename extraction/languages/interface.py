"""What a language gives the methods. Each part is loaded only when a run needs it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from corpora.lexicon import Term
from eventsite.errors import Refusal
from extraction.languages.articles import ArticleReader, Cache
from extraction.languages.clues import Clues
from extraction.languages.settings import PostSettings
from extraction.pipeline.stages import Pipeline

NEWS_BATCH = 2000  # Articles that names are gathered from at once.


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1.
    name: str
    package: str  # Where its fitted files are.
    word_pattern: str  # Matches about once for each word in its script. By it a collection's language is told.
    time_zone: str  # That of a corpus in it, unless its owner names another.
    # The stages that give the channels of `extraction.languages.posts`.
    posts: Callable[[], Pipeline[PostSettings]] | None = None
    # A dictionary of names for its posts, from batches of news articles.
    names_from_news: Callable[[Iterable[Sequence[str]]], list[Term]] | None = None
    # The reader of its articles, given a run's segmenter, dictionaries and cache.
    articles: Callable[[str, Sequence[Term], Cache | None], ArticleReader] | None = None
    article_libraries: Sequence[str] = ()  # Distributions that it reads articles with. A run records their versions.
    clues: Callable[[], Clues] | None = None  # For the main events, stories, types and references of its articles.

    def gather_names(self, batches: Iterable[Sequence[str]]) -> list[Term]:
        terms = self.names_from_news(batches) if self.names_from_news else []
        if not terms:
            raise Refusal(f"No {self.name} names were found in the news.")
        return terms
