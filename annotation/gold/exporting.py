"""A corpus's gold in the shapes that the import reads."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.http import StreamingHttpResponse

from annotation.arithmetic.news import Article
from annotation.gold.content import SLOTS, distinct, slots_of
from annotation.gold.reading import NO_EVENT, NOTHING, SENTENCES, WHOLE
from annotation.models import GoldEvent
from corpora.models import Corpus, Document
from eventsite.web.exports import download

Row = dict[str, Any]

FLAGS = ["core", "model_labelled"]
TWEET_COLUMNS = ["event", "summary", *SLOTS[False], *FLAGS, "documents"]
NEWS_COLUMNS = ["id", "category", "labelled", "sentence", *SLOTS[True], *FLAGS]
IDS_IN_A_CELL = 50  # More go on in further rows, since a spreadsheet's cell holds only so much.


def export_gold(corpus: Corpus, extension: str) -> StreamingHttpResponse:
    name, table = f"{corpus.name} gold.{extension}", extension != "jsonl"
    if corpus.kind == Corpus.Kind.TWEETS:
        events = _events(corpus)
        return download(name, TWEET_COLUMNS, (row for event in events for row in _cut(event)) if table else events)
    articles = _articles(corpus)
    return download(name, NEWS_COLUMNS, (row for article in articles for row in _flat(article)) if table else articles)


def _said(gold: GoldEvent) -> Row:
    return {**slots_of(gold), "core": gold.core, "model_labelled": gold.model_labelled}


def _events(corpus: Corpus) -> Iterator[Row]:
    ids = ArrayAgg("document__external_id", distinct=True)
    supporters = dict(corpus.supports.values_list("gold").annotate(ids=ids))
    used = {"", NO_EVENT}
    for gold in corpus.gold_events.live().order_by("pk"):
        label = gold.spare_label if gold.label in used else gold.label
        used.add(label)
        yield {"event": label, "summary": gold.summary, **_said(gold), "documents": supporters.get(gold.pk, [])}
    if None in supporters:
        yield {"event": NO_EVENT, "documents": supporters[None]}


def _cut(event: Row) -> Iterator[Row]:
    ids = event["documents"]
    yield event | {"documents": ids[:IDS_IN_A_CELL]}
    for start in range(IDS_IN_A_CELL, len(ids), IDS_IN_A_CELL):
        yield {"event": event["event"], "documents": ids[start : start + IDS_IN_A_CELL]}


def _articles(corpus: Corpus) -> Iterator[Row]:
    """A line for what is labelled of each article, and another for gold outside that."""
    labelled = {
        row[0]: Article(*row[1:]) for row in corpus.labellings.values_list("article", *Article.__struct_fields__[:3])
    }
    golds = defaultdict(list)
    for gold in corpus.gold_events.live().order_by("pk"):
        golds[gold.article_id or 0].append(gold)
    documents = Document.objects.filter(pk__in=labelled.keys() | golds.keys()).order_by("pk")
    for pk, name, category in documents.values_list("pk", "external_id", "category"):
        article = labelled.get(pk) or Article()
        head = {"id": name, "category": article.category or category}
        if pk in labelled:
            inside = [gold for gold in golds[pk] if article.holds(gold.plain)]
            yield head | _part(WHOLE if article.whole else SENTENCES, article.sentences, inside)
        if outside := [gold for gold in golds[pk] if not article.holds(gold.plain)]:
            yield head | _part(NOTHING, [], outside)


def _part(labelled: str, sentences: list[str], golds: list[GoldEvent]) -> Row:
    sentences = distinct([*sentences, *(gold.sentence for gold in golds)])
    events = [{"s": sentences.index(gold.sentence) if gold.sentence else None, **_said(gold)} for gold in golds]
    return {"labelled": labelled, "sentences": sentences, "events": events}


def _flat(article: Row) -> Iterator[Row]:
    """A row for each triple, and one for each labelled sentence or article that has none."""
    sentences = dict(enumerate(article["sentences"]))
    used = {event["s"] for event in article["events"]}
    rows = [event | {"sentence": sentences.get(event["s"])} for event in article["events"]]
    rows += [{"sentence": sentence} for number, sentence in sentences.items() if number not in used]
    return (article | row for row in rows or [{}])
