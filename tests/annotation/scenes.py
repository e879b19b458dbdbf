"""Small corpora whose scores can be worked out by hand."""

import datetime

from annotation.judging.verdicts import Judgment, judge
from extraction.pipeline.findings import Slot
from tests.factories import make_documents

DAY = datetime.date(2024, 5, 6)


def tuple_of(corpus, entity, *keywords, location="", date=DAY, posts=1):
    """An event for `make_run`, with posts of its own."""
    text = f"😀 {entity} {' '.join(keywords)} {location}".strip()
    documents = make_documents(corpus, [{"text": f"{text} {n}", "time": f"{DAY}T12:00Z"} for n in range(posts)])
    mentions = [(document, [Slot.ENTITY, 2, 2 + len(entity)]) for document in documents]
    return {"entity": entity, "keywords": list(keywords), "location": location, "date": date, "mentions": mentions}


def triple_in(article, sentence, subject, trigger, thing, **fields):
    start = article.text.index(sentence)
    spans = [Slot.SENTENCE, start, start + len(sentence)]
    said = {"entity": subject, "trigger": trigger, "object": thing, "category": article.category}
    return {**said, "mentions": [(article, spans)], **fields}


def say(user, run, rank, answer, *details):
    return judge(run.corpus, user, run.events.get(rank=rank).pk, Judgment(answer, *details))


def counts(score):
    return score.precision.count, score.precision.total, score.recall.count, score.recall.total, score.unjudged
