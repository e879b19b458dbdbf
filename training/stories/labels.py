"""The labels of this folder, joined to the articles that they point at. All are model-labelled.

A span is START+LENGTH in an article's title, a line break and its body. A slash parts equally right answers.

articles.tsv    `batch` is a day of news, or a sample of other sources. `weight` is 0 (routine), 1 (a section's page),
                2 (the front page) or "-" for commentary. `main` has triples parted by commas, each the spans of a
                key word of its subject, trigger and object ("-" for no object, "*" for any). It is "?" where only the
                headline was read, and then `days` and `places` are unknown too.
                `story` is "?" in batches that were picked for their likely weight, which are no whole days.
                Reports of a press conference on one subject are one story; a regular briefing's go by their subjects.
pairs.tsv       Whether two articles of different days report one happening.
references.tsv  A pronoun or the like, and the name that it stands for; empty if none stands shortly before it.
types.tsv       A triple and its type, or "-". "headline-N" is line N of headlines.jsonl.gz, counted from 0.
"""

import csv
import datetime
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from extraction.languages.articles import Article, Span

FOLDER = Path(__file__).parent
NO_OBJECT, ANY_OBJECT, UNKNOWN = "-", "*", "?"


class Wanted(NamedTuple):
    """A main event, by key words, so that the label holds however a reader bounds its phrases."""

    subjects: list[str]
    triggers: list[str]
    objects: list[str]

    def accepts(self, subject: str, trigger: str, object_: str) -> bool:
        same_trigger = any(one in trigger or (len(trigger) > 1 and trigger in one) for one in self.triggers)
        if self.objects == [NO_OBJECT]:
            same_object = not object_
        else:
            same_object = self.objects == [ANY_OBJECT] or any(one in object_ for one in self.objects)
        return same_trigger and same_object and any(one in subject for one in self.subjects)


class Label(NamedTuple):
    batch: str
    weight: int | None  # None for commentary.
    story: str
    main: list[Wanted]  # Empty for commentary, and where only the headline was read.
    days: list[datetime.date]
    places: list[str]

    def accepts_place(self, place: str) -> bool:
        return len(place) > 1 and any(place in one or one in place for one in self.places)


def load_articles(data: Path) -> dict[str, Article]:
    """By id, in order of time with the undated last, and then the headlines."""
    with gzip.open(data / "news/bulk.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = sorted(map(json.loads, lines), key=lambda row: (row.get("published_at") or "~", row["id"]))
    articles = {}
    for row in rows:
        published = datetime.date.fromisoformat(row["published_at"][:10]) if row.get("published_at") else None
        articles[row["id"]] = Article(f"{row['title']}\n{row['body']}", len(row["title"]), published)
    with gzip.open(data / "news/headlines.jsonl.gz", "rt", encoding="utf-8") as lines:
        titles = [json.loads(line)["title"] for line in lines]
    return articles | {f"headline-{number}": Article(title, len(title)) for number, title in enumerate(titles)}


def rows_of(name: str) -> Iterator[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, delimiter="\t")


def span_of(written: str) -> Span:
    start, length = map(int, written.split("+"))
    return start, start + length


def words_at(text: str, written: str) -> list[str]:
    if written in (NO_OBJECT, ANY_OBJECT):
        return [written]
    return [text[slice(*span_of(span))] for span in written.split("/") if span]


def article_labels(articles: dict[str, Article]) -> dict[str, Label]:
    labels = {}
    for row in rows_of("articles.tsv"):
        text = articles[row["id"]].text
        triples = row["main"].split(",") if row["main"] not in ("", UNKNOWN) else []
        labels[row["id"]] = Label(
            batch=row["batch"],
            weight=None if row["weight"] == "-" else int(row["weight"]),
            story=row["story"] or row["id"],
            main=[Wanted(*(words_at(text, spans) for spans in triple.split())) for triple in triples],
            days=[datetime.date.fromisoformat(day) for day in row["days"].split("/") if day],
            places=words_at(text, row["places"]),
        )
    return labels
