"""Have the news reader mark the names and the happenings in headlines and leads, for `training.chinese.posts`.

python -m training.chinese.lessons DATA_FOLDER LESSONS.json
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import msgspec

from extraction.languages.articles import Article, Floors, Span
from extraction.languages.chinese.articles import ChineseArticles
from training.news.chinese.sources import Sources
from training.news.data import read_rows

FLOORS = Floors(opening=0.1, later=0.1)
LEAD = 140  # Characters.


class Lesson(msgspec.Struct, array_like=True):
    text: str
    category: str  # Of a headline, as its source has it. An article's headline or lead has "article".
    names: list[Span]
    phrases: list[Span]  # The subjects and objects, with or without a name in them.
    happening: float  # The probability of its likeliest triple.


def texts_in(folder: Path) -> Iterator[tuple[str, str]]:
    categories = {row["title"]: row["category"] for row in read_rows(folder / "news/headlines.jsonl.gz")}
    for row in Sources(folder).rows.values():
        if row["title"]:
            yield row["title"], "article" if row["body"] else categories[row["title"]]
        if lead := row["body"][:LEAD].rpartition("。")[0]:
            yield lead.replace("\n", " "), "article"


def lessons_in(folder: Path) -> Iterator[Lesson]:
    texts = dict(texts_in(folder))
    read = ChineseArticles().phrase_triples([Article(text, len(text)) for text in texts], FLOORS)
    for (text, category), triples in zip(texts.items(), read, strict=True):
        names = {name.span for triple in triples for name in (triple.subject_name, triple.object_name) if name.text}
        phrases = {phrase.span for triple in triples for phrase in (triple.subject, triple.object) if phrase.text}
        happening = max((triple.probability for triple in triples), default=0)
        yield Lesson(text, category, sorted(names), sorted(phrases), happening)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("lessons", type=Path)
    arguments = parser.parse_args()
    arguments.lessons.write_bytes(msgspec.json.encode(list(lessons_in(arguments.data))))
