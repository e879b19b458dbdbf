"""The tweet method's own stages, which follow those of a language."""

import numpy as np
from scipy.sparse import csr_array

from extraction.languages.posts import POST_CHANNELS, VOCABULARY, load_features
from extraction.methods.lem import extended, findings
from extraction.methods.lem.events import Outcome
from extraction.methods.lem.grouping import judges
from extraction.methods.lem.grouping.fragments import sample_fragments
from extraction.methods.lem.grouping.kernels import nearest_before
from extraction.methods.lem.grouping.pool import pool_of
from extraction.methods.lem.grouping.windows import Grouped, Window, group_window, joined
from extraction.methods.lem.published import plain, twical
from extraction.methods.lem.sampler.model import Sampler
from extraction.methods.lem.settings import TweetSettings
from extraction.methods.lem.tweets import Tweets, join, part
from extraction.pipeline.stages import stage
from extraction.pipeline.workspace import Channel, Workspace

Space = Workspace[TweetSettings]
# Tweets that a window reads past each end, so that an event which an edge cuts is seen whole from both sides.
OVERLAP = 1_000
NOTHING = (
    "No event was found. An event needs several tweets that tell of one happening. "
    "Remarks, adverts and what is said at the same rate day after day are left out as chatter."
)

GROUPED = Channel("lem/grouped", Grouped)
BATCHES = Channel("lem/batches", findings.FindingBatch)


def load_tweets(workspace: Space) -> Tweets:
    shards = [load_features(workspace, shard) for shard in range(workspace.shards)]
    return Tweets(join(shards), workspace.get(VOCABULARY))


def _random(workspace: Space, number: int) -> np.random.Generator:
    return np.random.default_rng([workspace.settings.seed, number])


def sample_window(workspace: Space, number: int) -> Window:
    own = load_features(workspace, number)
    before = [part(load_features(workspace, number - 1), slice(-OVERLAP, None))] if number else []
    after = [part(load_features(workspace, number + 1), slice(OVERLAP))] if number + 1 < workspace.shards else []
    pool = pool_of(Tweets(join([*before, own, *after]), workspace.get(VOCABULARY)))
    fragments, trace = sample_fragments(pool, workspace.settings.sweeps, _random(workspace, number), workspace.progress)
    first = sum(len(features.ids) for features in before)
    return Window(pool, slice(first, first + len(own.ids)), fragments, trace)


def _groupings(workspace: Space) -> int:
    return {"extended": workspace.shards, "plain": 1, "twical": 0}[workspace.settings.model]


def _load_kernels() -> None:
    """numba loads a compiled function, and much of itself, at the first call."""
    one_word = csr_array(np.ones((2, 1), np.float32))
    Sampler(1, 1.0, 1, np.random.default_rng(0)).fit([one_word], [np.ones(1)], lambda _: None)
    nearest_before(one_word, np.zeros(2), 1.0, 0.5, 1)


@stage("Grouping tweets", steps=_groupings, needs=POST_CHANNELS, gives=[GROUPED], loads=[_load_kernels])
def group(workspace: Space, number: int) -> None:
    settings = workspace.settings
    if settings.model == "extended":
        grouped = group_window(sample_window(workspace, number), settings.min_tweets, judges.shipped())
    else:
        labels, trace = plain.cluster(load_tweets(workspace), settings, _random(workspace, number), workspace.progress)
        grouped = Grouped(labels, labels, trace)
    workspace.put(GROUPED, grouped, number)


def _conclude(workspace: Space, tweets: Tweets) -> Outcome:
    settings = workspace.settings
    if settings.model == "twical":
        return twical.conclude(tweets, settings)
    grouped = joined(list(workspace.every(GROUPED)))
    workspace.report(trace=grouped.trace)
    if settings.model == "plain":
        return plain.conclude(tweets, grouped.clusters, settings)
    return extended.conclude(pool_of(tweets), grouped, settings.min_tweets, judges.shipped(), workspace.progress)


@stage("Describing events", needs=[*POST_CHANNELS, GROUPED], gives=[BATCHES])
def describe(workspace: Space, _step: int) -> None:
    tweets = load_tweets(workspace)
    outcome = _conclude(workspace, tweets)
    workspace.progress(0.8)
    batches = list(findings.batches(tweets, outcome, workspace.settings.events))
    for number, batch in enumerate(batches):
        workspace.put(BATCHES, batch, number)
    workspace.report(notes=outcome.notes or [NOTHING] * (not batches))


@stage("Gathering evidence", steps=lambda workspace: workspace.parts(BATCHES), needs=[BATCHES])
def hand_in(workspace: Space, number: int) -> None:
    workspace.emit(workspace.get(BATCHES, number))


STAGES = [group, describe, hand_in]
