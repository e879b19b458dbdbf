"""The settings of a news run, and its two presets."""

from typing import Annotated, Literal

from msgspec import Meta

from eventsite import limits
from extraction.pipeline.settings import MethodSettings


class NewsSettings(MethodSettings, frozen=True, kw_only=True):
    threshold: Annotated[
        float, Meta(ge=0, le=1, title="Threshold", description="Triples that score less are left out.")
    ] = 0.35
    candidates: Annotated[
        Literal["phrases", "words"],
        Meta(
            title="Subjects and objects",
            description="Phrases, scored as a probability by the fitted reader; or, as in the paper, "
            "single name, place and time words, scored by the product of the levels.",
        ),
    ] = "phrases"
    segmenter: Annotated[
        Literal["rjieba", "jieba"],
        Meta(title="Segmenter", description="rjieba has jieba's dictionary and is many times faster."),
    ] = "rjieba"
    trigger_share: Annotated[
        float,
        Meta(gt=0, le=1, title="Share of verbs", description="This share of the verbs, commonest first, are triggers."),
    ] = 1.0
    early_cut: Annotated[
        int,
        Meta(
            ge=1,
            le=limits.NEWS_TRIPLES_PER_SENTENCE,
            title="Early cut",
            description="How many of a sentence's candidates go on to the report and topic levels.",
        ),
    ] = 12
    per_sentence: Annotated[
        int,
        Meta(
            ge=1,
            le=limits.NEWS_TRIPLES_PER_SENTENCE,
            title="Triples per sentence",
            description="The most that one sentence may give.",
        ),
    ] = 8
    topics: Annotated[
        Annotated[int, Meta(ge=1, le=limits.NEWS_TOPICS)] | None,
        Meta(title="Topics", description="Leave it empty to have the number chosen from the data."),
    ] = None
    iterations: Annotated[
        int,
        Meta(
            ge=1,
            le=limits.NEWS_ITERATIONS,
            title="LDA iterations",
            description="The most that are spent on one article in one pass.",
        ),
    ] = 20
    sentence_level: Annotated[
        bool, Meta(title="Sentence level", description="Favour words that go with the trigger in headlines.")
    ] = True
    report_level: Annotated[bool, Meta(title="Report level", description="Favour words that the article repeats.")] = (
        True
    )
    topic_level: Annotated[
        bool, Meta(title="Topic level", description="Favour words that are typical of the article's topic.")
    ] = True


PRESETS = {
    "default": NewsSettings(),
    "paper": NewsSettings(
        threshold=0.0,
        candidates="words",
        segmenter="jieba",
        trigger_share=0.3,
        early_cut=3,
        per_sentence=1,
        topics=10,
        iterations=1000,
    ),
}
