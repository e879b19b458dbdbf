"""A method simple enough to follow by eye: each first word is an event, and its documents are the evidence."""

from collections import defaultdict
from dataclasses import replace

import pytest

from extraction.methods.interface import Context
from extraction.methods.registry import METHODS
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.findings import Evidence, Finding
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.stages import Pipeline, Preparation, each_shard, stage
from extraction.pipeline.workspace import Channel


class Settings(MethodSettings, frozen=True, kw_only=True):
    keyword: str = "happened"
    triples: bool = False


WORDS = Channel("words", list[tuple[int, bytes]])


@stage("Noting", steps=each_shard, gives=[WORDS])
def note_first_words(workspace, shard):
    documents = workspace.documents(shard)

    def first_words(texts):
        computed.extend(texts)
        return [text.split()[0].encode() for text in texts]

    words = workspace.cached("first words 1", documents.texts, first_words)
    workspace.put(WORDS, list(zip(documents.ids, words, strict=True)), shard)
    seen = [(text, str(time)) for text, time in zip(documents.texts, documents.times, strict=True)]
    workspace.report(skipped={"in shards": 1}, notes=["Noted."], **{f"shard {shard}": seen})


@stage("Counting", needs=[WORDS])
def count_words(workspace, step):
    documents = defaultdict(list)
    for shard in range(workspace.shards):
        for document, word in workspace.get(WORDS, shard):
            documents[word.decode()].append(Evidence(document, [0, 0, len(word)], len(documents[word.decode()])))
    workspace.report(terms=[term.text for term in workspace.terms()], headlines=workspace.headlines())
    keywords = [workspace.settings.keyword]
    make = triples if workspace.settings.triples else tuples
    workspace.emit(make(sorted(documents.items()), keywords))


def tuples(documents, keywords):
    """“fire/roof” is a development of “fire”."""
    stories = defaultdict(list)
    for word, found in documents:
        stories[word.partition("/")[0]] += found
    rows = sorted({**dict(documents), **stories}.items())
    ranks = {word: rank for rank, (word, _) in enumerate(rows, 1)}
    for word, found in rows:
        rank, parent = ranks[word], ranks[word.partition("/")[0]] if "/" in word else None
        standing = {"rank": rank, "story": rank, "parent": parent, "size": len(found), "importance": -ord(word[0])}
        yield Finding(**standing, score=1 / rank, entity=word, keywords=keywords, parts={}, evidence=found)


def triples(documents, keywords):
    """Each article has one, and those with one first word are a story."""
    rank = 0
    for word, found in documents:
        story = rank + 1
        for rank, item in enumerate(found, story):
            standing = {"rank": rank, "story": story, "size": len(found), "importance": -ord(word[0]), "main": True}
            yield Finding(**standing, score=1, entity=word, trigger=keywords[0], parts={}, evidence=[item])


computed = []
PRESETS = {"default": Settings(), "other": Settings(keyword="occurred")}
FIRST_WORDS = Pipeline(
    stages=[note_first_words, count_words],
    shard_size=ShardSize(2),
    libraries=["numpy"],
    preparation=Preparation(1, lambda settings: settings.seed),
)


@pytest.fixture(autouse=True)
def texts_computed(db, monkeypatch):
    """Puts the method in place of both real ones, and gives the texts that it has had to work on."""
    for name, method in METHODS.items():
        monkeypatch.setitem(
            METHODS,
            name,
            replace(
                method, presets=PRESETS, pipeline=lambda language: FIRST_WORDS, context=lambda settings: Context(4)
            ),
        )
    computed.clear()
    return computed
