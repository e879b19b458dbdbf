"""English, as the registry of languages knows it."""

from collections.abc import Iterable, Sequence

from corpora.lexicon import Term
from extraction.languages.articles import ArticleReader, Cache
from extraction.languages.clues import Clues
from extraction.languages.interface import Language
from extraction.languages.settings import PostSettings
from extraction.pipeline.stages import Pipeline


def _posts() -> Pipeline[PostSettings]:
    from extraction.languages.english.posts.stages import PIPELINE

    return PIPELINE


def _names_from_news(batches: Iterable[Sequence[str]]) -> list[Term]:
    from extraction.languages.english.names.from_news import terms_from_news

    return terms_from_news(batches)


def _articles(segmenter: str, terms: Sequence[Term], cached: Cache | None) -> ArticleReader:
    from extraction.languages.english.articles.reader import EnglishArticles

    return EnglishArticles(terms)


def _clues() -> Clues:
    from extraction.languages.english.articles.clues.clues import EnglishClues

    return EnglishClues()


ENGLISH = Language(
    "en",
    "English",
    __package__,
    word_pattern="[A-Za-z]+",
    time_zone="UTC",
    posts=_posts,
    names_from_news=_names_from_news,
    articles=_articles,
    article_libraries=("onnxruntime",),
    clues=_clues,
)
