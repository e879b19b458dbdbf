"""What a gold event may hold, whether it is typed, imported or made from a tuple."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from annotation.arithmetic.phrases import same_sentence
from annotation.models import GoldEvent, Revision
from annotation.models.gold import CONTENT, LISTS
from annotation.models.signed import signature
from eventsite import limits
from eventsite.errors import Refusal

# What users call each list, by whether the corpus is news.
SLOTS = {
    False: {"entities": "entities", "locations": "locations", "dates": "dates", "keywords": "keywords"},
    True: {"subjects": "entities", "triggers": "keywords", "objects": "objects_accepted"},
}


def slots_of(gold: GoldEvent) -> dict[str, list[Any]]:
    return {slot: getattr(gold, field) for slot, field in SLOTS[gold.article_id is not None].items()}


def content_of(gold: GoldEvent) -> dict[str, Any]:
    return {name: getattr(gold, name) for name in CONTENT}


def fill(gold: GoldEvent, content: Mapping[str, Any]) -> GoldEvent:
    """Set the fields, without blanks or repeats, and refuse an event that could never be matched."""
    for name, value in content.items():
        setattr(gold, name, distinct(value) if name in LISTS else value)
    news = gold.article_id is not None
    if news and not (gold.keywords and (gold.entities or gold.objects_accepted)):
        raise Refusal("A gold triple needs a trigger, and a subject or an object.")
    if not news and not (gold.entities or gold.locations):
        raise Refusal("A gold event needs an entity or a location.")
    for slot, values in {**slots_of(gold), "summary": [gold.summary], "id": [gold.label]}.items():
        if len(values) > limits.GOLD_PHRASES:
            raise Refusal(f"A gold event can have at most {limits.GOLD_PHRASES:,} {slot}.")
        if any(len(str(value)) > limits.GOLD_PHRASE_CHARACTERS for value in values):
            raise Refusal(f"{slot}: at most {limits.GOLD_PHRASE_CHARACTERS:,} characters in one.")
    return gold


def distinct(values: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(filter(None, (value.strip() if isinstance(value, str) else value for value in values))))


def require_sentence(text: str, sentence: str) -> None:
    if sentence and sentence not in text and not same_sentence(sentence, text):
        raise Refusal(f"The article does not hold the sentence “{sentence[:60]}”.")


def snapshot(gold: GoldEvent) -> dict[str, Any]:
    return msgspec.to_builtins(
        {"summary": gold.summary, **slots_of(gold), "core": gold.core, "sentence": gold.sentence}
    )


def revision(gold: GoldEvent, user: Any, action: str, documents: Iterable[int], note: str = "") -> Revision:
    content = snapshot(gold) | ({} if gold.article_id else {"documents": [str(pk) for pk in sorted(documents)]})
    return Revision(gold=gold, version=gold.version, action=action, note=note, content=content, **signature(user))
