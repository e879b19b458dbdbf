"""The settings of pre-processing, which the tweet method's own settings extend."""

from typing import Annotated, Literal

from msgspec import Meta

from extraction.pipeline.settings import MethodSettings


class PostSettings(MethodSettings, frozen=True, kw_only=True):
    names: Annotated[
        Literal["both", "tagger", "news"],
        Meta(
            title="Names from",
            description="tagger: what the tagger finds in each tweet. news: the corpus's dictionaries. "
            "both: those dictionaries and one gathered from all the tweets.",
        ),
    ] = "both"
    min_count: Annotated[
        int, Meta(ge=1, le=1000, title="Frequency cut", description="Keywords seen less often than this are left out.")
    ] = 3
