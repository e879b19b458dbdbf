"""A method simple enough to follow by eye: each first word is an event, and its documents are the evidence."""

from collections import defaultdict

import pytest

from extraction.pipeline.method import Evidence, Finding, Method, MethodSettings, Preparation, Stage
from extraction.runs import methods


class Settings(MethodSettings, frozen=True, kw_only=True):
    keyword: str = "happened"


def note_first_words(workspace, shard):
    documents = workspace.documents(shard)

    def first_words(texts):
        computed.extend(texts)
        return [text.split()[0].encode() for text in texts]

    words = workspace.cached("first words 1", documents.texts, first_words)
    workspace.put(f"words {shard}", list(zip(documents.ids, words, strict=True)))
    seen = [(text, str(time)) for text, time in zip(documents.texts, documents.times, strict=True)]
    workspace.report(skipped={"in shards": 1}, notes=["Noted."], **{f"shard {shard}": seen})


def count_words(workspace, step):
    documents = defaultdict(list)
    for shard in range(workspace.shards):
        for document, word in workspace.get(f"words {shard}", list[tuple[int, bytes]]):
            documents[word.decode()].append(Evidence(document, [0, 0, len(word)], len(documents[word.decode()])))
    workspace.report(terms=[term.text for term in workspace.terms()], headlines=workspace.headlines())
    keywords = [workspace.settings.keyword]
    workspace.emit(
        Finding(rank=n, story=n, size=len(found), score=1 / n, entity=word, keywords=keywords, parts={}, evidence=found)
        for n, (word, found) in enumerate(sorted(documents.items()), 1)
    )


computed = []
FIRST_WORDS = Method(
    presets={"default": Settings(), "other": Settings(keyword="occurred")},
    stages=[Stage("Noting", note_first_words, lambda workspace: workspace.shards), Stage("Counting", count_words)],
    shard_size=2,
    libraries=["numpy"],
    preparation=Preparation(1, lambda settings: settings.seed),
)


@pytest.fixture(autouse=True)
def texts_computed(db, monkeypatch):
    """Puts the method in place of both real ones, and gives the texts that it has had to work on."""
    monkeypatch.setattr(methods, "import_string", lambda path: FIRST_WORDS)
    computed.clear()
    return computed
