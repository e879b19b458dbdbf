"""The collections that the judges are fitted on, read by the method as far as the sampler's fragments."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extraction.languages.english.posts.stages import PIPELINE
from extraction.methods.lem.grouping.pool import Pool, pool_of
from extraction.methods.lem.grouping.windows import Window
from extraction.methods.lem.settings import TweetSettings
from extraction.methods.lem.steps import load_tweets, sample_window
from extraction.pipeline.documents import Documents
from extraction.pipeline.memory import MemoryRun
from training.posts import sources
from training.posts.labelled import STREAMS, Collection, halves, stream, unscored
from training.posts.sources import Post
from training.posts.variants import Mixer, afternoons, everyday, undated


@dataclass
class Corpus:
    """A collection as the method has read it. Its features' ids are positions in the collection's posts."""

    collection: Collection
    pool: Pool
    windows: list[Window]


def for_fitting(data: Path) -> Iterator[Collection]:
    # The Broad Twitter Corpus has too much real news to pass for chatter.
    chatter = [post for post in sources.everyday(data) if not post.id.startswith("btc")]
    for name in STREAMS:
        whole = stream(data, name)
        yield from (whole, everyday(whole), undated(whole), *afternoons(whole, 3))
        yield Mixer(whole, chatter).with_hangers_on()
    for half in halves(data, "cased"):
        mixer = Mixer(half, chatter)
        yield from (half, undated(half), mixer.whole())
        for _ in range(6):
            yield from (mixer.small(), mixer.small(), undated(mixer.small()), mixer.one_story())
            yield from (mixer.small_afternoon(), mixer.small_afternoon())
    for half in halves(data, "lower"):
        yield from (half, *afternoons(half, 2))
    yield from unscored(data)


def documents_of(posts: list[Post]) -> Documents:
    order = sorted(range(len(posts)), key=lambda row: (posts[row].time or "~", posts[row].id))
    times = np.array([posts[row].time or "NaT" for row in order], "datetime64[s]")
    return Documents(order, [posts[row].text for row in order], [0] * len(posts), times)


def read(collection: Collection, tags: dict[tuple[str, str], bytes], seed: int = 0) -> Corpus:
    """`tags` keeps each text's tags from one collection to the next."""
    run = MemoryRun(PIPELINE, TweetSettings(seed=seed), documents_of(collection.posts), cache=tags)
    run.run()
    workspace = run.workspace()
    windows = [sample_window(workspace, number) for number in range(workspace.shards)]
    return Corpus(collection, pool_of(load_tweets(workspace)), windows)
