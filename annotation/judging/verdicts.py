"""Giving, settling, undoing and withdrawing verdicts. Each is committed before it is acknowledged."""

import uuid
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct, structs

from annotation import protocol
from annotation.gold.merging import survivor
from annotation.gold.services import remove_gold
from annotation.judging import queues
from annotation.judging.cards import Card, card_of, cards
from annotation.models import GoldEvent, Item, Verdict
from annotation.models.signed import signature
from corpora.access import Right, membership_for, object_for
from corpora.locks import hold_off_deletions
from corpora.models import Corpus
from corpora.readers.dates import read_dates
from eventsite.errors import Conflict, Refusal
from extraction.models import Event
from extraction.shapes.shape import Shape

# What a later answer replaces, and undoing it brings back.
STATE = ("answer", "wrong_slot", "correction", "gold_id", "made_gold", "step", "given_on", "author_id", "author_name")
STATES_KEPT = 10


class Judgment(Struct):
    answer: str
    wrong_slot: str = ""
    correction: str = ""
    step: str = ""  # The sender's name for this act. Sent twice it counts once, and `undo` takes it back by it.


def verdicts_for(user: User, corpus: Corpus) -> QuerySet[Verdict]:
    """Judging is blind: an annotator sees no verdicts but their own."""
    role = membership_for(user, corpus.pk, Right.ENTER).role
    return corpus.verdicts.all() if role in Right.VIEW.value else corpus.verdicts.filter(author=user)


def own_verdict(user: User, verdict_id: int) -> Verdict:
    verdict = object_for(user, Verdict.objects.select_related("corpus", "gold"), Right.ANNOTATE, pk=verdict_id)
    if verdict.author_id != user.pk:
        raise PermissionDenied("Only its author can change a verdict. An owner can outrank it with a settlement.")
    return verdict


@transaction.atomic
def judge(corpus: Corpus, user: User, event_id: int, judgment: Judgment) -> Verdict:
    """Annotators judge what is in a round; analysts and owners any tuple. A second answer replaces the first."""
    hold_off_deletions(corpus.pk)
    events = Event.objects.filter(run__corpus=corpus, run__job__state="done").select_related("run")
    if not Item.objects.filter(pk=event_id).exists():
        role = membership_for(user, corpus.pk, Right.ANNOTATE).role
        events = events if role in Right.ANALYSE.value else events.none()
    event = get_object_or_404(events.defer("run__facts"), pk=event_id)
    [card] = cards(event.run, [event.pk])
    return _record(corpus, user, card, judgment, event.run_id, author=user, settles=False)


@transaction.atomic
def settle(disputed: Verdict, user: User, judgment: Judgment) -> Verdict:
    """Give the last word on the tuple of that verdict. The verdicts that disagreed stay as they are."""
    hold_off_deletions(disputed.corpus_id)
    return _record(disputed.corpus, user, card_of(disputed), judgment, disputed.given_on, settles=True)


@transaction.atomic
def withdraw(verdict: Verdict) -> None:
    """The gold event that it is linked to stays, even if it was made from it."""
    hold_off_deletions(verdict.corpus_id)
    Verdict.objects.filter(pk=verdict.pk).delete()
    queues.reopen(verdict.corpus_id, verdict.key)


@transaction.atomic
def undo(verdict: Verdict, user: User, step: str) -> None:
    """Put back what there was before that answer: the verdict that it replaced, and no gold event made from it."""
    protocol.lock(verdict.corpus)
    current = Verdict.objects.select_for_update().filter(pk=verdict.pk).first()
    if current and any(state["step"] == step for state in current.replaced):
        raise Conflict("This tuple has been answered again since, on another page.")
    if current is None or current.step != step:
        return  # It has been undone already.
    made = current.gold if current.made_gold else None
    if current.replaced:
        _put_back(current, current.replaced.pop())
    else:
        withdraw(current)
    if made and made.version == 1 and not made.verdicts.exists():
        remove_gold(made, user)


def _put_back(verdict: Verdict, state: dict[str, Any]) -> None:
    for name, value in state.items():
        setattr(verdict, name, value)
    verdict.author = User.objects.filter(pk=state["author_id"]).first()  # Another owner, for a settlement.
    gold = GoldEvent.objects.filter(pk=state["gold_id"]).first()
    verdict.gold = gold and survivor(gold)
    verdict.save()


def _record(corpus: Corpus, user: User, card: Card, judgment: Judgment, run_id: int | None, **whose: Any) -> Verdict:
    claim = card.claim
    said = {name: value for name, value in structs.asdict(claim).items() if name != "article"}
    fields = {
        **said,
        **structs.asdict(_checked(judgment, claim.shape)),
        **signature(user),
        "step": judgment.step or uuid.uuid4().hex,
        "given_on": run_id,
        "development": card.is_development,
        "article_id": claim.article,
        "event_key": claim.event_key,
        "name": claim.name,
        "documents": [mention.document_id for mention in card.mentions],
        "spans": [mention.spans for mention in card.mentions],
    }
    verdicts = Verdict.objects.select_for_update()
    verdict, is_first = verdicts.get_or_create(corpus=corpus, key=claim.key, **whose, defaults=fields)
    verdict.corpus = corpus
    if not is_first:
        _replace(verdict, fields)
    queues.release(user, claim.key)
    return verdict


def _replace(verdict: Verdict, fields: dict[str, Any]) -> None:
    if verdict.step != fields["step"]:
        earlier = {name: getattr(verdict, name) for name in STATE}
        verdict.replaced = [*verdict.replaced, earlier][-STATES_KEPT:]
        verdict.made_gold = False
    for name, value in fields.items():
        setattr(verdict, name, value)
    if not verdict.is_linkable:
        verdict.gold = None
    verdict.save()


def _checked(judgment: Judgment, shape: Shape) -> Judgment:
    slot = judgment.wrong_slot
    if judgment.answer == Verdict.Answer.KEYWORDS and "keywords" not in shape.slots:
        raise Refusal(f"A {shape.name} has no keywords: it is correct or wrong.")
    if (slot or judgment.correction) and slot not in shape.slots:
        raise Refusal(f"Name the wrong slot: {', '.join(shape.slots)}.")
    fitting = Verdict.Answer.KEYWORDS if slot == "keywords" else Verdict.Answer.WRONG
    if slot and judgment.answer != fitting:
        raise Refusal(f"If the slot “{slot}” is wrong, the answer must be “{fitting.value}”.")
    if slot == "date" and (moment := read_dates([judgment.correction])[0]):
        return structs.replace(judgment, correction=moment.date().isoformat())
    return judgment
