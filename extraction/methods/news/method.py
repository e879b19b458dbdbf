"""The news method. The web server imports this for the settings, so its stages load only with the pipeline."""

from extraction.languages.interface import Language
from extraction.methods.interface import Context, Method
from extraction.methods.news.settings import PRESETS, NewsSettings
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.stages import Pipeline
from extraction.shapes.triples import TRIPLE


def _pipeline(language: Language) -> Pipeline[NewsSettings]:
    from extraction.methods.news.steps import stages

    return Pipeline(stages(language), ShardSize(500), [*language.article_libraries, "gensim", "numpy", "scipy"])


NEWS = Method(
    name="news",
    kind="articles",
    shape=TRIPLE,
    package=__package__,
    presets=PRESETS,
    reads=lambda language: language.articles is not None,
    pipeline=_pipeline,
    takes_headlines=True,
    context=lambda settings: Context(1000, characters=450),
)
