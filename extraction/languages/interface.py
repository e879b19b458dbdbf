"""What a language gives the methods. Each part is loaded only when a run needs it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from corpora.lexicon import Term
from extraction.languages.settings import PostSettings
from extraction.pipeline.stages import Pipeline


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1.
    name: str
    package: str  # Where its fitted files are.
    # The stages that give the channels of `extraction.languages.posts`.
    posts: Callable[[], Pipeline[PostSettings]] | None = None
    # A dictionary of names for its posts, from batches of news articles.
    names_from_news: Callable[[Iterable[Sequence[str]]], list[Term]] | None = None
    articles: Callable[[], object] | None = None
