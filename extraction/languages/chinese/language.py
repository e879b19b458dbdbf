"""Chinese, as the registry of languages knows it."""

from collections.abc import Sequence

from corpora.lexicon import Term
from extraction.languages.articles import ArticleReader, Cache
from extraction.languages.clues import Clues
from extraction.languages.interface import Language
from extraction.languages.settings import PostSettings
from extraction.pipeline.stages import Pipeline


def _posts() -> Pipeline[PostSettings]:
    from extraction.languages.chinese.posts.stages import PIPELINE

    return PIPELINE


def _articles(segmenter: str, terms: Sequence[Term], cached: Cache | None) -> ArticleReader:
    from extraction.languages.chinese.articles import ChineseArticles

    return ChineseArticles(segmenter, terms, cached)


def _clues() -> Clues:
    from extraction.languages.chinese.clues.clues import ChineseClues

    return ChineseClues()


CHINESE = Language(
    "zh",
    "Chinese",
    __package__,
    word_pattern="[\u4e00-\u9fff]{1,2}",
    time_zone="Asia/Shanghai",
    posts=_posts,
    articles=_articles,
    article_libraries=("rjieba", "jieba", "opencc", "onnxruntime"),
    clues=_clues,
)
