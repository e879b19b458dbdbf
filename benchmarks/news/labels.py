"""Labelled articles, with every accepted phrase as offsets into the article's text."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

FOLDS = 5

Span = tuple[int, int]


class Label(NamedTuple):
    """A triple. Each slot lists the spans that are right for it, best first."""

    subjects: list[Span]
    triggers: list[Span]
    objects: list[Span]
    core: bool


class Article(NamedTuple):
    text: str
    title_length: int
    labels: list[Label]
    labelled: list[Span]  # The sentences that were labelled.
    source: str
    fold: int


def read_rows(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_set(folder: Path, name: str) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The articles and the gold of `four` or `open`."""
    return read_rows(next(folder.glob(f"news/{name}.jsonl*"))), read_rows(folder / f"news/{name}.gold.jsonl")


def text_of(row: dict[str, Any]) -> str:
    return f"{row['title']}\n{row['body']}" if row["title"] else row["body"]


def fold_of(text: str) -> int:
    return zlib.crc32(text.encode()) % FOLDS


def occurrences(phrases: list[str], text: str, start: int, end: int) -> list[Span]:
    return [match.span() for phrase in phrases for match in re.compile(re.escape(phrase)).finditer(text, start, end)]


def locate(event: dict[str, Any], text: str, sentence: Span) -> Label | None:
    """Gold gives phrases without offsets: of a trigger that is there twice, take the one nearest its object."""
    subjects, objects = (occurrences(event[slot], text, *sentence) for slot in ("subjects", "objects"))

    def remoteness(trigger: Span) -> int:
        after = min((start - trigger[1] for start, _ in objects if start >= trigger[1]), default=50)
        return after + min((trigger[0] - end for _, end in subjects if end <= trigger[0]), default=200) // 4

    found = (occurrences([trigger], text, *sentence) for trigger in event["triggers"])
    triggers = [min(spans, key=remoteness) for spans in found if spans]
    return Label(subjects, triggers, objects, event["core"]) if subjects and triggers else None


def gold_articles(rows: list[dict[str, Any]], golds: list[dict[str, Any]], source: str) -> Iterator[Article]:
    by_id = {row["id"]: row for row in rows}
    for gold in golds:
        row = by_id[gold["id"]]
        text, sentences, done = text_of(row), [], 0
        for sentence in gold["sentences"]:
            start = text.find(sentence, done)
            done = max(done, start + len(sentence)) if start >= 0 else done
            sentences.append((start, done) if start >= 0 else (0, 0))
        labels = [label for event in gold["events"] if (label := locate(event, text, sentences[event["s"]]))]
        yield Article(text, len(row["title"]), labels, sentences, source, fold_of(text))


def _spans(cell: str) -> list[Span]:
    return [(int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", cell)]


def own_articles(rows: list[dict[str, Any]]) -> list[Article]:
    """The articles of labels.tsv, none of which has gold."""
    by_id = {row["id"]: row for row in rows}
    articles: dict[str, Article] = {}
    for line in Path(__file__).with_name("labels.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, sentence, *triples = line.split("\t")
            text = text_of(by_id[name])
            article = articles.setdefault(name, Article(text, len(by_id[name]["title"]), [], [], "own", fold_of(text)))
            article.labelled.extend(_spans(sentence))
            for triple in triples:
                subjects, triggers, objects = map(_spans, f"{triple} ".split(" ")[:3])
                article.labels.append(Label(subjects, triggers, objects, core=True))
    return list(articles.values())


def invented_articles() -> Iterator[Article]:
    for line in Path(__file__).with_name("constructions.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            text, *triples = line.split("\t")
            slots = ([occurrences([word], text, 0, len(text)) for word in triple.split()] for triple in triples)
            labels = [
                Label(subjects, triggers, objects[0] if objects else [], core=True)
                for subjects, triggers, *objects in slots
            ]
            yield Article(text, 0, labels, [(0, len(text))], "own", fold_of(text))
