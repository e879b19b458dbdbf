"""The tweet method's own stages, which follow those of a language."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from extraction.languages.posts import POST_CHANNELS, VOCABULARY, load_features
from extraction.methods.lem import extended, findings
from extraction.methods.lem.clustering import cluster
from extraction.methods.lem.events import Outcome
from extraction.methods.lem.merging import merge
from extraction.methods.lem.published import plain, twical
from extraction.methods.lem.settings import TweetSettings
from extraction.methods.lem.tweets import NONE, Tweets, join, keep_events, part, sizes
from extraction.pipeline.stages import stage
from extraction.pipeline.workspace import Channel, Workspace

Space = Workspace[TweetSettings]
# Tweets that a window reads past each end, so that an event which an edge cuts is seen whole from both sides.
OVERLAP = 1_000
NOTHING = (
    "No event was found. An event needs several tweets that share a name or a place. "
    "What is said at the same rate day after day is left out as chatter."
)


class Clusters(Struct):
    labels: np.ndarray
    trace: list[float]


CLUSTERS = Channel("lem/clusters", Clusters)
BATCHES = Channel("lem/batches", findings.Batch)


def _load(workspace: Space, shards: Iterable[int]) -> Tweets:
    return Tweets(join([load_features(workspace, shard) for shard in shards]), workspace.get(VOCABULARY))


def _cluster_window(workspace: Space, number: int, random: np.random.Generator) -> Clusters:
    """A window is a shard and the tweets on each side: a number of tweets, so its cost is known whatever their pace."""
    own = load_features(workspace, number)
    before = [part(load_features(workspace, number - 1), slice(-OVERLAP, None))] if number else []
    after = [part(load_features(workspace, number + 1), slice(OVERLAP))] if number + 1 < workspace.shards else []
    tweets = Tweets(join([*before, own, *after]), workspace.get(VOCABULARY))
    first = sum(len(features.ids) for features in before)
    labels, trace = cluster(tweets, workspace.settings.sweeps, random, workspace.progress)
    labels = merge(tweets, labels)
    labels = keep_events(labels, sizes(labels) >= min(workspace.settings.min_tweets, extended.SEED_TWEETS))
    return Clusters(labels[first : first + len(own.ids)], trace)


def _groupings(workspace: Space) -> int:
    return {"extended": workspace.shards, "plain": 1, "twical": 0}[workspace.settings.model]


@stage("Grouping tweets", steps=_groupings, needs=POST_CHANNELS, gives=[CLUSTERS])
def group(workspace: Space, number: int) -> None:
    settings = workspace.settings
    random = np.random.default_rng([settings.seed, number])
    if settings.model == "extended":
        clusters = _cluster_window(workspace, number, random)
    else:
        clusters = Clusters(
            *plain.cluster(_load(workspace, range(workspace.shards)), settings, random, workspace.progress)
        )
    workspace.put(CLUSTERS, clusters, number)


def _gather(workspace: Space) -> np.ndarray:
    """The steps' labels as one numbering. Their traces are reported as one sum, each held at its last value."""
    labels, traces, taken = [], [], 0
    for clusters in workspace.every(CLUSTERS):
        labels.append(np.where(clusters.labels == NONE, NONE, clusters.labels + taken))
        taken += int(clusters.labels.max(initial=NONE)) + 1
        traces += [clusters.trace] if clusters.trace else []
    sweeps = range(max(map(len, traces), default=0))
    workspace.report(trace=[round(sum(trace[min(n, len(trace) - 1)] for trace in traces), 1) for n in sweeps])
    return np.concatenate(labels)


def _conclude(workspace: Space, tweets: Tweets) -> Outcome:
    settings = workspace.settings
    if settings.model == "twical":
        return twical.conclude(tweets, settings)
    if settings.model == "plain":
        return plain.conclude(tweets, _gather(workspace), settings)
    labels = _gather(workspace)
    return extended.conclude(tweets, labels, settings.min_tweets, workspace.progress)


@stage("Describing events", needs=[*POST_CHANNELS, CLUSTERS], gives=[BATCHES])
def describe(workspace: Space, _step: int) -> None:
    tweets = _load(workspace, range(workspace.shards))
    outcome = _conclude(workspace, tweets)
    workspace.progress(0.8)
    events, labels = findings.best_first(outcome, workspace.settings.events)
    for number, batch in enumerate(findings.batches(tweets, events, labels)):
        workspace.put(BATCHES, batch, number)
    workspace.report(notes=outcome.notes or [NOTHING] * (not events))


@stage("Gathering evidence", steps=lambda workspace: workspace.parts(BATCHES), needs=[BATCHES])
def hand_in(workspace: Space, number: int) -> None:
    workspace.emit(workspace.get(BATCHES, number))


STAGES = [group, describe, hand_in]
