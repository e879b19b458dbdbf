"""The tweet method's settings and presets."""

from typing import Annotated, Literal

from msgspec import Meta

from eventsite import limits
from extraction.languages.settings import PostSettings


class TweetSettings(PostSettings, frozen=True, kw_only=True):
    model: Annotated[
        Literal["extended", "plain", "twical"],
        Meta(
            title="Model",
            description="extended: the Latent Event Model with posting times, merging and a filter for chatter. "
            "plain: that model as published. twical: its baseline, which pairs names with dates.",
        ),
    ] = "extended"
    events: Annotated[
        Annotated[int, Meta(ge=1, le=limits.TWEET_EVENTS)] | None,
        Meta(title="Number of events", description="At most this many (E). Leave it empty to let the data decide."),
    ] = None
    min_tweets: Annotated[
        int, Meta(ge=1, le=1_000_000, title="Smallest event", description="Events with fewer tweets are left out.")
    ] = 5
    sweeps: Annotated[
        int,
        Meta(
            ge=1,
            le=limits.TWEET_SWEEPS,
            title="Sweeps",
            description="The sampler stops after this many passes over the tweets, or sooner if it has converged.",
        ),
    ] = 10
    prior: Annotated[
        float, Meta(ge=0.001, le=100, title="Prior", description="Plain model only: every Dirichlet prior.")
    ] = 0.5
    xi: Annotated[
        float,
        Meta(
            ge=0,
            le=1_000_000,
            title="ξ",
            description="Plain model only: a slot is emptied if its probability is under 1/ξ of the other three's sum. "
            "0 keeps every slot.",
        ),
    ] = 5.0


PRESETS = {
    "default": TweetSettings(),
    "paper": TweetSettings(model="plain", events=25, min_tweets=1, sweeps=10_000),
    "twical": TweetSettings(model="twical", events=25, min_tweets=1, names="tagger"),
}
