"""Giving, linking, settling and withdrawing verdicts. Each is committed before it is acknowledged."""

import datetime
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct, structs

from annotation import protocol
from annotation.arithmetic.claims import JUDGED_KEYWORDS, Claim
from annotation.gold.services import create_gold, set_removed
from annotation.judging import queues
from annotation.judging.cards import EVIDENCE, Card, card_of, cards
from annotation.models import GoldEvent, Item, Verdict
from annotation.models.signed import signature
from corpora.access import Right, membership_for, object_for
from corpora.models import Corpus
from corpora.readers.dates import read_dates
from eventsite.errors import Refusal
from extraction.models import Event

SLOTS = {False: ("entity", "date", "location", "keywords"), True: ("subject", "trigger", "object")}  # By "is news".


class Judgment(Struct):
    answer: str
    wrong_slot: str = ""
    correction: str = ""


def verdicts_for(user: User, corpus: Corpus) -> QuerySet[Verdict]:
    """Judging is blind: an annotator sees no verdicts but their own."""
    role = membership_for(user, corpus.pk, Right.ENTER).role
    return corpus.verdicts.all() if role in Right.VIEW.value else corpus.verdicts.filter(author=user)


def own_verdict(user: User, verdict_id: int) -> Verdict:
    verdict = object_for(user, Verdict.objects.select_related("corpus", "gold"), Right.ANNOTATE, pk=verdict_id)
    if verdict.author_id != user.pk:
        raise PermissionDenied("Only its author can change a verdict. An owner can outrank it with a settlement.")
    return verdict


def judge(corpus: Corpus, user: User, event_id: int, judgment: Judgment) -> Verdict:
    """Annotators judge what is in a round; analysts and owners any tuple. A second answer replaces the first."""
    events = Event.objects.filter(run__corpus=corpus, run__job__state="done").select_related("run")
    if not Item.objects.filter(pk=event_id).exists():
        role = membership_for(user, corpus.pk, Right.ANNOTATE).role
        events = events if role in Right.ANALYSE.value else events.none()
    event = get_object_or_404(events.defer("run__facts"), pk=event_id)
    for card in cards(event.run, [event.pk]):
        return _record(corpus, user, card, judgment, author=user, settles=False)
    raise Refusal("The run of that tuple has just been deleted.")


def settle(disputed: Verdict, user: User, judgment: Judgment) -> Verdict:
    """Give the last word on the tuple of that verdict. The verdicts that disagreed stay as they are."""
    return _record(disputed.corpus, user, card_of(disputed), judgment, settles=True)


@transaction.atomic
def withdraw(verdict: Verdict, user: User) -> None:
    _relink(verdict, user, None)
    queues.reopen(verdict.corpus_id, verdict.key)
    verdict.delete()


@transaction.atomic
def link(verdict: Verdict, user: User, gold: GoldEvent | None) -> Verdict:
    if gold:
        _require_linkable(verdict)
        if gold.removed or (gold.corpus_id, gold.article_id) != (verdict.corpus_id, verdict.article_id):
            raise Refusal("That gold event has been removed, or belongs to another article or corpus.")
    _relink(verdict, user, gold)
    return verdict


@transaction.atomic
def make_gold(verdict: Verdict, user: User) -> Verdict:
    """The tuple, as corrected, becomes a gold event. If it has become one already, it is linked to that."""
    _require_linkable(verdict)
    protocol.lock(verdict.corpus)
    claim, card = corrected(verdict), card_of(verdict)
    gold = verdict.corpus.gold_events.live().filter(origin=verdict.key).first()
    if gold is None:
        content: dict[str, Any] = {"entities": [claim.entity], "keywords": claim.keywords}
        if claim.article:
            content |= {"objects_accepted": [claim.object], "sentence": card.mentions[0].sentence}
        else:
            content |= {"locations": [claim.location], "dates": [claim.date]}
        gold = create_gold(verdict.corpus, user, content, verdict.documents[:EVIDENCE], origin=verdict.key)
    return link(verdict, user, gold)


def is_linkable(verdict: Verdict) -> bool:
    return not verdict.negated and (verdict.answer != Verdict.Answer.WRONG or bool(verdict.correction))


def corrected(verdict: Verdict) -> Claim:
    """What the judge holds to be true."""
    claim, text = verdict.claim, verdict.correction
    right_keywords = [] if verdict.answer == Verdict.Answer.KEYWORDS else claim.keywords[:JUDGED_KEYWORDS]
    claim = structs.replace(claim, keywords=right_keywords)
    match verdict.wrong_slot if text else "":
        case "entity" | "subject":
            claim.entity = text
        case "location":
            claim.location = text
        case "object":
            claim.object = text
        case "trigger":
            claim.keywords = [text]
        case "keywords":
            claim.keywords = text.replace(",", " ").replace(";", " ").split()
        case "date":
            claim.date = datetime.date.fromisoformat(text)
    return claim


@transaction.atomic
def _record(corpus: Corpus, user: User, card: Card, judgment: Judgment, **whose: Any) -> Verdict:
    claim = card.claim
    said = {name: value for name, value in structs.asdict(claim).items() if name != "article"}
    fields = {
        **said,
        **structs.asdict(_checked(judgment, news=claim.article is not None)),
        **signature(user),
        "article_id": claim.article,
        "event_key": claim.event_key,
        "name": claim.name,
        "documents": [mention.document_id for mention in card.mentions],
        "spans": [mention.spans for mention in card.mentions],
    }
    verdict, _ = Verdict.objects.update_or_create(corpus=corpus, key=claim.key, **whose, defaults=fields)
    if not is_linkable(verdict):
        _relink(verdict, user, None)
    queues.release(user, claim.key)
    return verdict


def _checked(judgment: Judgment, news: bool) -> Judgment:
    slot = judgment.wrong_slot
    if news and judgment.answer == Verdict.Answer.KEYWORDS:
        raise Refusal("A triple has no keywords: it is correct or wrong.")
    if (slot or judgment.correction) and slot not in SLOTS[news]:
        raise Refusal(f"Name the wrong slot: {', '.join(SLOTS[news])}.")
    fitting = Verdict.Answer.KEYWORDS if slot == "keywords" else Verdict.Answer.WRONG
    if slot and judgment.answer != fitting:
        raise Refusal(f"If the slot “{slot}” is wrong, the answer must be “{fitting.value}”.")
    if slot == "date" and (moment := read_dates([judgment.correction])[0]):
        return structs.replace(judgment, correction=moment.date().isoformat())
    return judgment


def _require_linkable(verdict: Verdict) -> None:
    if not is_linkable(verdict):
        raise Refusal("Only a tuple that is right or corrected, and not negated, stands for a gold event.")


def _relink(verdict: Verdict, user: User, gold: GoldEvent | None) -> None:
    earlier, verdict.gold = verdict.gold, gold
    if earlier == gold:
        return
    verdict.save(update_fields=["gold"])
    # Taking back the key press that made a gold event takes back the event, unless anybody has touched it since.
    if earlier and earlier.origin == verdict.key:
        protocol.lock(verdict.corpus)
        authors = list(earlier.revisions.values_list("author", flat=True))
        if authors == [user.pk] and not earlier.verdicts.exists():
            set_removed(earlier, user, True)
