"""Chinese, as the registry of languages knows it."""

from extraction.languages.interface import Language


def _articles() -> object:
    from extraction.languages.chinese.reader import Reader

    return Reader


CHINESE = Language("zh", "Chinese", __package__, articles=_articles)
