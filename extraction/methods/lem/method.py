"""The tweet method. The web server imports this for the settings, so SciPy and numba load only with the pipeline."""

from extraction.languages.interface import Language
from extraction.methods.interface import Context, Method
from extraction.methods.lem.settings import PRESETS, TweetSettings
from extraction.pipeline.stages import Pipeline, Preparation
from extraction.shapes.tuples import TUPLE


def _pipeline(language: Language) -> Pipeline[TweetSettings]:
    from extraction.methods.lem.steps import STAGES

    assert language.posts
    reading = language.posts()
    return Pipeline(
        stages=[*reading.stages, *STAGES],
        shard_size=reading.shard_size,
        libraries=[*reading.libraries, "numba", "scipy"],
        preparation=Preparation(reading.preparation.stages, reading.preparation.key),
    )


TWEETS = Method(
    name="tweets",
    kind="tweets",
    shape=TUPLE,
    package=__package__,
    presets=PRESETS,
    reads=lambda language: language.posts is not None,
    pipeline=_pipeline,
    context=lambda settings: Context(20_000) if settings.model == "extended" and settings.events is None else None,
)
