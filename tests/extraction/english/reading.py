"""Pre-processing run on a few texts, with its arrays turned back into words."""

import datetime
from dataclasses import replace
from types import SimpleNamespace

from extraction.languages.english.posts.stages import SHARD_SIZE, STAGES, load_features, load_vocabulary
from extraction.languages.posts import Use
from extraction.languages.settings import EnglishSettings
from extraction.pipeline.method import Method
from tests.extraction.workspace import MemoryWorkspace

METHOD = Method({"default": EnglishSettings()}, STAGES, SHARD_SIZE, [])
NOON = "2024-05-08T12:00:00"  # A Wednesday.


def prepare(texts, terms=(), shard_size=SHARD_SIZE, cache=None, **settings):
    """Each text is a string, or a string and its time. `tweets` has None for a text that was left out."""
    pairs = [(text, NOON) if isinstance(text, str) else text for text in texts]
    rows = [{"id": text, "text": text, "time": time} for text, time in pairs]
    method = replace(METHOD, shard_size=shard_size)
    workspace = MemoryWorkspace(method, rows, EnglishSettings(**{"min_count": 1, **settings}), terms, cache=cache)
    workspace.run()
    vocabulary, tweets = load_vocabulary(workspace), [None] * len(rows)
    for shard in range(workspace.shards):
        features = load_features(workspace, shard)
        for number, row in enumerate(features.ids):
            tweets[row] = _tweet(features, number, rows[row]["text"], vocabulary)
    types = dict(zip(vocabulary.entities.names, vocabulary.entities.types, strict=True))
    return SimpleNamespace(tweets=tweets, vocabulary=vocabulary, types=types, facts=workspace.facts)


def _tweet(features, number, text, vocabulary):
    tweet = SimpleNamespace(group=features.groups[number], traits=features.traits[number], marked=[], uses={})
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
