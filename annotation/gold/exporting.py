"""A corpus's gold in the shapes that the import reads."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.http import StreamingHttpResponse

from annotation.arithmetic.news import Article
from annotation.gold.content import distinct, slots_of
from annotation.gold.reading import BETWEEN_PHRASES, BETWEEN_WORDS, NO_EVENT, NOTHING, SENTENCES, WHOLE
from annotation.models import GoldEvent
from annotation.protocol import protocol_of
from annotation.shapes import TRIPLE_LISTS, TUPLE_LISTS, shape_of
from corpora.cells import list_cell
from corpora.models import Corpus, Document
from eventsite.web.exports import download

Row = dict[str, Any]

FLAGS = ["core", "model_labelled"]
TWEET_COLUMNS = ["event", "summary", *TUPLE_LISTS, *FLAGS, "documents", "development", "complete"]
NEWS_COLUMNS = ["id", "category", "labelled", "sentence", *TRIPLE_LISTS, *FLAGS]
SEPARATORS = dict.fromkeys([*TUPLE_LISTS, *TRIPLE_LISTS], BETWEEN_PHRASES)
SEPARATORS |= {"keywords": BETWEEN_WORDS, "documents": BETWEEN_WORDS}
IDS_IN_A_CELL = 50  # More go on in further rows, since a spreadsheet's cell holds only so much.


def export_gold(corpus: Corpus, extension: str) -> StreamingHttpResponse:
    if shape_of(corpus).in_one_sentence:
        columns, lines, rows_of = NEWS_COLUMNS, _articles(corpus), _flat
    else:
        columns, lines, rows_of = TWEET_COLUMNS, _events(corpus), _cut
    table = (_as_cells(row) for line in lines for row in rows_of(line))
    return download(f"{corpus.name} gold.{extension}", columns, lines if extension == "jsonl" else table)


def _as_cells(row: Row) -> Row:
    return row | {name: list_cell(row[name], SEPARATORS[name]) for name in row.keys() & SEPARATORS}


def _said(gold: GoldEvent) -> Row:
    return {**slots_of(gold), "core": gold.core, "model_labelled": gold.model_labelled}


def _events(corpus: Corpus) -> Iterator[Row]:
    ids = ArrayAgg("document__external_id", distinct=True)
    supporters = dict(corpus.supports.values_list("gold").annotate(ids=ids))
    used, complete = {"", NO_EVENT}, protocol_of(corpus).gold_complete
    for gold in corpus.gold_events.live().order_by("pk"):
        label = gold.spare_label if gold.label in used else gold.label
        used.add(label)
        event = {"event": label, "summary": gold.summary, **_said(gold), "documents": supporters.get(gold.pk, [])}
        yield event | {"development": gold.development, "complete": complete}
    if None in supporters:
        yield {"event": NO_EVENT, "documents": supporters[None], "complete": complete}


def _cut(line: Row) -> Iterator[Row]:
    ids = line["documents"]
    yield line | {"documents": ids[:IDS_IN_A_CELL]}
    for start in range(IDS_IN_A_CELL, len(ids), IDS_IN_A_CELL):
        yield {"event": line["event"], "documents": ids[start : start + IDS_IN_A_CELL]}


def _articles(corpus: Corpus) -> Iterator[Row]:
    """A line for what is labelled of each article, and another for gold outside that."""
    labelled = {
        row[0]: Article(*row[1:])
        for row in corpus.labellings.counted().values_list("article", *Article.__struct_fields__[:3])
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


def _flat(line: Row) -> Iterator[Row]:
    """A row for each triple, and one for each labelled sentence or article that has none."""
    sentences = dict(enumerate(line["sentences"]))
    used = {event["s"] for event in line["events"]}
    rows = [event | {"sentence": sentences.get(event["s"])} for event in line["events"]]
    rows += [{"sentence": sentence} for number, sentence in sentences.items() if number not in used]
    return (line | row for row in rows or [{}])
