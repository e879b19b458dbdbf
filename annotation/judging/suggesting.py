"""The nearest earlier verdict for a new tuple, and the likeliest gold events for a right one."""

import datetime
from collections import Counter
from collections.abc import Collection, Sequence
from operator import itemgetter
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.news import fitting_slots
from annotation.arithmetic.phrases import same_sentence
from annotation.arithmetic.tweets import Target
from annotation.judging import queues
from annotation.judging.cards import Card, card_of, cards
from annotation.judging.linking import corrected, has_correction
from annotation.models import GoldEvent, Round, Support, Verdict
from eventsite import bulk

SUGGESTED = 5
SEARCHED = 12  # The latest verdicts that share documents with a tuple, and as many that share its name.
NEAR = 0.5  # Less alike than this, an earlier verdict would mislead more than help.
DAYS = 3

RELATED = """
    SELECT verdict.id FROM unnest(%(names)s::text[], %(documents)s::text[]) card (name, documents), LATERAL (
        (SELECT id FROM annotation_verdict WHERE documents && card.documents::bigint[]
         ORDER BY id + 0 DESC LIMIT %(most)s)
        UNION
        (SELECT id FROM annotation_verdict WHERE corpus_id = %(corpus)s AND name = card.name AND article_id IS NULL
         ORDER BY id DESC LIMIT %(most)s)) verdict"""


class Suggestion(NamedTuple):
    gold: GoldEvent
    likely: bool  # It is probably this event, and not merely like it.


def next_cards(opened: Round, user: User, count: int, held: Collection[int] = ()) -> list[Card]:
    dealt = cards(opened.run, queues.take(opened, user, count, held))
    values = {
        "names": [None if card.claim.article else card.claim.name for card in dealt],
        "documents": [f"{{{','.join(map(str, _documents(card)))}}}" for card in dealt],
        "corpus": opened.corpus_id,
        "most": SEARCHED,
    }
    # What others have said in this round would not leave the judging blind.
    known = Verdict.objects.filter(Q(author=user) | Q(created_at__lt=opened.opened_at), corpus=opened.corpus_id)
    related = known.filter(pk__in={row[0] for row in bulk.select(RELATED, values)})
    earlier = list(related.select_related("gold").defer("spans", "replaced").order_by("-settles", "-pk"))
    for card in dealt:
        card.nearest = _nearest(card, earlier)
    return dealt


def _documents(card: Card) -> set[int]:
    return {mention.document_id for mention in card.mentions}


def _nearest(card: Card, earlier: Sequence[Verdict]) -> Verdict | None:
    documents, key = _documents(card), card.claim.key
    if any(verdict.key == key for verdict in earlier):
        return None  # A second opinion is wanted, and it should be an independent one.

    def likeness(verdict: Verdict) -> float:
        if verdict.article_id:
            same_place = (verdict.article_id, verdict.offset) == (card.claim.article, card.claim.offset)
            return same_place * card.claim.likeness(verdict.claim)
        shared = len(documents.intersection(verdict.documents)) / max(len(documents), 1)
        return card.claim.likeness(verdict.claim) + shared

    nearest = max(earlier, key=likeness, default=None)
    return nearest if nearest and likeness(nearest) >= NEAR else None


def suggestions(verdict: Verdict) -> list[Suggestion]:
    """Best first."""
    if not verdict.is_linkable:
        return []
    rated = (_rate_triples if verdict.article_id else _rate_events)(verdict, corrected(verdict))
    ranked = []
    for likeness, (gold, likely) in rated:
        is_linked, is_made_from_it = gold.pk == verdict.gold_id, gold.origin == verdict.key
        # Enter takes a likely event, and must not pass over what the judge has typed.
        likely = (likely or is_linked) and has_correction(gold, verdict)
        if likeness or is_linked:
            ranked.append(((likely, is_linked, is_made_from_it, likeness), Suggestion(gold, likely)))
    ranked.sort(key=itemgetter(0), reverse=True)
    return [suggestion for _, suggestion in ranked[:SUGGESTED]]


def _rate_triples(verdict: Verdict, claim: Claim) -> list[tuple[float, Suggestion]]:
    sentence = next((mention.sentence for mention in card_of(verdict).mentions), "")
    rated = []
    for gold in GoldEvent.objects.live().filter(article=claim.article).order_by("pk"):
        if not gold.sentence or same_sentence(sentence, gold.sentence):
            trigger, *others = fitting_slots(claim, gold.plain)
            rated.append((1.0 + 2 * trigger + sum(others), Suggestion(gold, trigger and any(others))))
    return rated


def _rate_events(verdict: Verdict, claim: Claim) -> list[tuple[float, Suggestion]]:
    shared = Counter(Support.objects.filter(document__in=verdict.documents).values_list("gold", flat=True))
    events = GoldEvent.objects.live().filter(corpus=verdict.corpus_id).order_by("pk")
    if claim.date:
        first, last = max(claim.date.toordinal() - DAYS, 1), min(claim.date.toordinal() + DAYS, 3_652_059)
        days = [datetime.date.fromordinal(day) for day in range(first, last + 1)]
        events = events.filter(Q(dates__overlap=days) | Q(dates=[]) | Q(pk__in=[*shared, verdict.gold_id]))
    rated = []
    for gold in events:
        target, votes = Target(gold.plain), shared[gold.pk]
        likely = votes >= 2 or gold.origin == verdict.key or not target.faults(claim)
        rated.append((target.likeness(claim) + votes, Suggestion(gold, likely)))
    return rated
