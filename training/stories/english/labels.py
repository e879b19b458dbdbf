"""The labels of this folder, joined to the reader's labels of the same headlines. All are model-labelled.

headlines.tsv   `batch` is a day, of which about a seventh was drawn. `weight` is 0 (routine), 1 (a section's page),
                2 (the front page) or "-" for commentary. `story` is the first headline on the same happening. `type`
                is that of its first triple, or "-". "headline-N" is line N of news.jsonl.gz, counted from 0.
pairs.tsv       Whether two headlines of a run of whole days report one happening.
"""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from extraction.languages.articles import Article
from extraction.languages.english.articles.clues.words import WORD
from extraction.languages.english.articles.triples import resolve_day
from training.news import examples
from training.news.english.frames import clause_of, in_frame, recipe
from training.news.english.sources import LABELS
from training.stories.labels import NO_OBJECT, Label, Wanted

FOLDER = Path(__file__).parent
DATELINES = ("{city}, {day} (Wire) - ", "{city} (AP) — ", "{day} (Wire) - ", "")


class Headline(NamedTuple):
    article: Article
    triples: list[examples.Label]
    row: dict[str, str]


def rows_of(name: str) -> Iterator[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, delimiter="\t")


def labelled_headlines(articles: dict[str, Article]) -> dict[str, Headline]:
    triples = {name: labels for name, _, labels in examples.read_label_file(LABELS / "headlines.tsv", in_full=True)}
    rows = (row for row in rows_of("headlines.tsv") if row["id"] in articles)
    return {row["id"]: Headline(articles[row["id"]], triples.get(row["id"], []), row) for row in rows}


def slot_text(text: str, triple: examples.Label, slot: str) -> str:
    return "".join(text[start:end] for start, end in triple.slots.get(slot, [])[:1])


def _wanted(text: str, triple: examples.Label) -> Wanted:
    subject, trigger, object_ = (slot_text(text, triple, slot) for slot in ("subject", "trigger", "object"))
    subjects, objects = (WORD.findall(phrase)[-2:] for phrase in (subject, object_))
    return Wanted(subjects, [trigger.lower()], objects or [NO_OBJECT])


def _label(headline: Headline, batch: str, text: str, triple: examples.Label | None) -> Label:
    """`triple` is the main event, as `text` has it."""
    row, published = headline.row, headline.article.published
    weight = None if row["weight"] == "-" else int(row["weight"])
    story = f"{batch} {row['story'] or row['id']}"
    if triple is None or weight is None:
        return Label(batch, weight, story, [], [], [])
    day = resolve_day(slot_text(text, triple, "date"), published, "planned" in triple.marks)
    place = slot_text(text, triple, "place")
    return Label(batch, weight, story, [_wanted(text, triple)], [day] if day else [], [place] if place else [])


def headline_label(headline: Headline) -> Label:
    return _label(headline, headline.row["batch"], headline.article.text, next(iter(headline.triples), None))


def invented_articles(headlines: list[Headline], seed: int) -> Iterator[tuple[Article, Label]]:
    """Each headline with a dateline, a lead that retells it, and a sentence on something else."""
    pick = random.Random(seed)
    told = [
        (one, clause) for one in headlines if one.triples and (clause := clause_of(one.article.text, one.triples[0]))
    ]
    frames = {
        marks: [frame for frame in recipe()["frames"][marks] if frame.endswith(".") and "<s>" in frame]
        for marks in ("none", "planned")
    }
    for headline, clause in told:
        title, published = headline.article.text, headline.article.published
        assert published
        marks = "planned" if "planned" in headline.triples[0].marks else "none"
        others = [pick.choice(told)[1] for _ in range(3)]
        lead = in_frame(pick.choice(frames[marks]), marks, [clause, others[0]], pick)
        further = in_frame(pick.choice(frames["none"]), "none", others[1:], pick)
        city, form = pick.choice(recipe()["fillers"]["place"]).upper(), pick.choice(DATELINES)
        dateline = form.format(city=city, day=f"{published:%b} {published.day}")
        label = _label(headline, f"{headline.row['batch']} retold", lead.text, lead.labels[0])
        if label.main:
            label.main.append(_wanted(title, headline.triples[0]))
            label.days.extend([published] if "{day}" in form and not label.days and marks == "none" else [])
            label.places.extend([city] if "{city}" in form and not label.places else [])
        yield Article(f"{title}\n{dateline}{lead.text} {further.text}", len(title), published), label
