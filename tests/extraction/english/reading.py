"""Pre-processing run on a few texts, with its arrays turned back into words."""

import datetime
from dataclasses import replace
from types import SimpleNamespace

from extraction.languages.english.posts.stages import PIPELINE
from extraction.languages.posts import VOCABULARY, Use, load_features
from extraction.languages.settings import PostSettings
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.memory import MemoryRun
from tests.extraction.running import documents_of

NOON = "2024-05-08T12:00:00"  # A Wednesday.


def prepare(texts, terms=(), shard_size=10_000, cache=None, pipeline=PIPELINE, **settings):
    """Each text is a string, or a string and its time. `tweets` has None for a text that was left out."""
    pairs = [(text, NOON) if isinstance(text, str) else text for text in texts]
    rows = [{"id": text, "text": text, "time": time} for text, time in pairs]
    pipeline = replace(pipeline, shard_size=ShardSize(shard_size))
    run = MemoryRun(pipeline, PostSettings(**{"min_count": 1, **settings}), documents_of(rows), terms, cache=cache)
    run.run()
    workspace = run.workspace()
    vocabulary, tweets = workspace.get(VOCABULARY), [None] * len(rows)
    for shard in range(workspace.shards):
        features = load_features(workspace, shard)
        for number, row in enumerate(features.ids):
            tweets[row] = _tweet(features, number, rows[row]["text"], vocabulary)
    types = dict(zip(vocabulary.entities.names, vocabulary.entities.types, strict=True))
    return SimpleNamespace(tweets=tweets, vocabulary=vocabulary, types=types, facts=run.facts)


def _tweet(features, number, text, vocabulary):
    tweet = SimpleNamespace(group=features.groups[number], traits=features.traits[number], marked=[], uses={})
    tweet.reporting, tweet.statement = features.reporting[number], text[slice(*features.statements[number])]
    for slot, show in {
        "entities": vocabulary.entities.names.__getitem__,
        "locations": vocabulary.places.names.__getitem__,
        "keywords": vocabulary.keywords.words.__getitem__,
        "dates": lambda day: str(datetime.date(1970, 1, 1) + datetime.timedelta(int(day))),
    }.items():
        field = getattr(features, slot)
        items = range(field.offsets[number], field.offsets[number + 1])
        setattr(tweet, slot, [show(field.values[item]) for item in items])
        tweet.marked += [text[field.starts[item] : field.ends[item]] for item in items]
        tweet.uses |= {show(field.values[item]): Use(int(field.uses[item])) for item in items}
    return tweet
