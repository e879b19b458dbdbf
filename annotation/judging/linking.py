"""Saying which gold event a judged tuple is, or making it one."""

import datetime
import re
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import structs

from annotation import protocol
from annotation.arithmetic.claims import JUDGED_KEYWORDS, Claim
from annotation.arithmetic.words import name_key, stem
from annotation.gold.services import create_gold
from annotation.judging.cards import EVIDENCE, card_of
from annotation.models import GoldEvent, Verdict
from eventsite.errors import Conflict, Refusal

# The list of a gold event that takes each field of a claim.
GOLD_LISTS = {
    "entity": "entities",
    "location": "locations",
    "date": "dates",
    "keywords": "keywords",
    "trigger": "triggers",
    "object": "objects_accepted",
}


@transaction.atomic
def link(verdict: Verdict, gold: GoldEvent | None) -> Verdict:
    """An event that it was linked to before stays."""
    _take(verdict)
    if gold:
        _require_linkable(verdict)
        if not verdict.corpus.gold_events.live().filter(pk=gold.pk, article=verdict.article_id).exists():
            raise Refusal("That gold event has been removed, or belongs to another article or corpus.")
    return _link(verdict, gold, is_made=False)


@transaction.atomic
def make_gold(verdict: Verdict, user: User) -> Verdict:
    """The tuple, as corrected, becomes a gold event. If it has become that already, it is linked to it."""
    _take(verdict)
    _require_linkable(verdict)
    for gold in verdict.corpus.gold_events.live().filter(origin=verdict.key).order_by("pk"):
        if all(lists_all(gold, name, wordings) for name, wordings in wordings_of(verdict).items()):
            return _link(verdict, gold, is_made=False)
    content: dict[str, Any] = wordings_of(verdict)
    mentions = card_of(verdict).mentions[:EVIDENCE]
    if not verdict.article_id:
        content["development"] = verdict.development
    elif mentions:
        mentions = mentions[:1]
        content["sentence"] = mentions[0].sentence
    else:
        raise Refusal("The article of this triple has been deleted.")
    documents = [mention.document_id for mention in mentions]
    gold = create_gold(verdict.corpus, user, content, documents, origin=verdict.key)
    return _link(verdict, gold, is_made=gold.origin == verdict.key)


def corrected(verdict: Verdict) -> Claim:
    """What the judge holds to be true."""
    claim, text = verdict.claim, verdict.correction
    right_keywords = [] if verdict.answer == Verdict.Answer.KEYWORDS else claim.keywords[:JUDGED_KEYWORDS]
    claim = structs.replace(claim, keywords=right_keywords)
    match verdict.wrong_slot if text else "":
        case "":
            return claim
        case "keywords":
            return structs.replace(claim, keywords=re.findall(r"[^\s,;，；、]+", text))
        case "date":
            return structs.replace(claim, date=datetime.date.fromisoformat(text))
        case slot:
            return structs.replace(claim, **{claim.shape.slots[slot]: text})


def wordings_of(verdict: Verdict) -> dict[str, list[Any]]:
    """The lists of a gold event that says just what the judge holds to be true."""
    claim = corrected(verdict)
    values = {GOLD_LISTS[field]: getattr(claim, field) for field in claim.shape.slots.values()}
    return {name: value if isinstance(value, list) else [value] * bool(value) for name, value in values.items()}


def has_correction(gold: GoldEvent, verdict: Verdict) -> bool:
    """Whether linking to this event would keep what the judge typed, if they typed anything."""
    if not verdict.correction:
        return True
    name = GOLD_LISTS[verdict.claim.shape.slots[verdict.wrong_slot]]
    return lists_all(gold, name, wordings_of(verdict)[name])


def lists_all(gold: GoldEvent, name: str, wordings: list[Any]) -> bool:
    simplified = stem if name == "keywords" else name_key
    listed = {simplified(str(wording)) for wording in getattr(gold, name)}
    return all(simplified(str(wording)) in listed for wording in wordings)


def _take(verdict: Verdict) -> None:
    """Lock the corpus's gold and then the verdict, and read that again."""
    protocol.lock(verdict.corpus)
    try:
        verdict.refresh_from_db(from_queryset=Verdict.objects.select_for_update(of=["self"]).select_related("corpus"))
    except Verdict.DoesNotExist:
        raise Conflict("That verdict has been withdrawn.") from None


def _require_linkable(verdict: Verdict) -> None:
    if not verdict.is_linkable:
        raise Refusal("Only a tuple that is right or corrected, and not negated, stands for a gold event.")


def _link(verdict: Verdict, gold: GoldEvent | None, is_made: bool) -> Verdict:
    if verdict.gold != gold:
        verdict.gold, verdict.made_gold = gold, is_made
        verdict.save(update_fields=["gold", "made_gold"])
    return verdict
