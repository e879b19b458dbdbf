"""Progress, agreement and disagreements."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Min, Q, QuerySet
from msgspec import Struct

from annotation.arithmetic.agreement import Agreement, agreement
from annotation.judging.cards import Card, cards_of
from annotation.models import Hold, Round, Verdict
from corpora.access import Right
from corpora.models import Corpus
from eventsite import bulk

IN_ROUND = """FROM annotation_verdict verdict JOIN annotation_item item ON item.key = verdict.key
              WHERE corpus_id = %(corpus)s AND round_id = %(round)s"""


class Progress(Struct):
    judged: int  # By this person.
    skipped: int
    left: int  # For this person, unless others get there first.
    finished: int  # Tuples that have all the verdicts they need.


class Person(Struct):
    name: str
    correct: int = 0
    keywords: int = 0
    wrong: int = 0
    skipped: int = 0

    @property
    def judged(self) -> int:
        return self.correct + self.keywords + self.wrong


def progress(opened: Round, user: User) -> Progress:
    query = f"""SELECT count(*) FILTER (WHERE mine), count(*) FILTER (WHERE done), count(*) FILTER (WHERE mine OR done)
                FROM (SELECT bool_or(author_id = %(user)s) AS mine, count(*) >= wanted OR bool_or(settles) AS done
                      {IN_ROUND} AND wanted > 0 GROUP BY event_id) judged"""
    [(mine, done, closed)] = bulk.select(query, {"corpus": opened.corpus_id, "round": opened.pk, "user": user.pk})
    skipped = Hold.objects.filter(queue__round=opened, queue__user=user, until=None).count()
    decided = opened.items.filter(wanted=0).count() if opened.inherited else 0
    return Progress(mine, skipped, max(opened.size - decided - closed - skipped, 0), done + decided)


def people(opened: Round) -> list[Person]:
    """Everybody who may judge, or has, with their verdicts on the round's tuples."""
    members = opened.run.corpus.memberships.filter(role__in=Right.ANNOTATE.value)
    found = {name: Person(name) for name in members.values_list("user__username", flat=True)}
    query = f"SELECT author_name, answer, count(*) {IN_ROUND} AND NOT settles GROUP BY 1, 2"
    skips = Hold.objects.filter(queue__round=opened, until=None).values_list("queue__user__username")
    counts = bulk.select(query, {"corpus": opened.corpus_id, "round": opened.pk})
    for name, what, count in [*counts, *((name, "skipped", count) for name, count in skips.annotate(Count("pk")))]:
        setattr(found.setdefault(name, Person(name)), what, count)
    return sorted(found.values(), key=lambda person: (-person.judged, person.name))


def agreement_in(corpus: Corpus) -> Agreement:
    query = """SELECT answers, count(*) FROM (
                   SELECT array_agg(answer::text ORDER BY answer) AS answers FROM annotation_verdict
                   WHERE corpus_id = %s AND NOT settles GROUP BY key HAVING count(*) > 1) tuples GROUP BY 1"""
    return agreement({tuple(answers): count for answers, count in bulk.select(query, [corpus.pk])})


def disputes(corpus: Corpus) -> QuerySet[Verdict]:
    """The first verdict on each tuple that people answered differently and no owner has settled."""
    tuples: Any = corpus.verdicts.values("key").annotate(
        first=Min("pk"), answers=Count("answer", distinct=True), settled=Count("pk", filter=Q(settles=True))
    )
    return corpus.verdicts.filter(pk__in=tuples.filter(answers__gt=1, settled=0).values("first")).order_by("pk")


def dispute_cards(corpus: Corpus, firsts: Sequence[Verdict]) -> list[Card]:
    by_key = defaultdict(list)
    for verdict in corpus.verdicts.filter(key__in=[first.key for first in firsts]).order_by("pk"):
        by_key[verdict.key].append(verdict)
    dealt = cards_of(firsts)
    for card, first in zip(dealt, firsts, strict=True):
        card.verdicts = by_key[first.key]
    return dealt
