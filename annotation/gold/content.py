"""What a gold event may hold, whether it is typed, imported or made from a tuple."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from django.contrib.auth.models import User

from annotation.arithmetic.phrases import same_sentence
from annotation.models import GoldEvent, Revision
from annotation.models.gold import CONTENT, LISTS
from annotation.models.signed import signature
from annotation.shapes import lists_of
from eventsite import limits
from eventsite.errors import Refusal

Content = Mapping[str, Any]  # Values for some or all of the fields in CONTENT.


def slots_of(gold: GoldEvent) -> dict[str, list[Any]]:
    return {slot: getattr(gold, field) for slot, field in lists_of(gold.shape).items()}


def content_of(gold: GoldEvent) -> dict[str, Any]:
    return {name: getattr(gold, name) for name in CONTENT}


def fill(gold: GoldEvent, content: Content) -> GoldEvent:
    """Set the fields, without blanks or repeats, and refuse an event that could never be matched."""
    for name, value in content.items():
        setattr(gold, name, distinct(value) if name in LISTS else value)
    if lack := lack_of(gold):
        raise Refusal(lack)
    for slot, values in {**slots_of(gold), "summary": [gold.summary], "id": [gold.label]}.items():
        if len(values) > limits.GOLD_PHRASES:
            raise Refusal(f"A gold event can have at most {limits.GOLD_PHRASES:,} {slot}.")
        if any(len(str(value)) > limits.GOLD_PHRASE_CHARACTERS for value in values):
            raise Refusal(f"{slot}: at most {limits.GOLD_PHRASE_CHARACTERS:,} characters in one.")
    return gold


def lack_of(gold: GoldEvent) -> str:
    """Why no tuple could match the event, or nothing if one could."""
    if gold.shape.in_one_sentence:
        is_whole = gold.triggers and (gold.entities or gold.objects_accepted)
        return "" if is_whole else "A gold triple needs a trigger, and a subject or an object."
    return "" if gold.entities or gold.locations else "A gold event needs an entity or a location."


def distinct(values: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(filter(None, (value.strip() if isinstance(value, str) else value for value in values))))


def require_sentence(text: str, sentence: str) -> None:
    if sentence and sentence not in text and not same_sentence(sentence, text):
        raise Refusal(f"The article does not hold the sentence “{sentence[:60]}”.")


def revision(gold: GoldEvent, user: User | None, action: str, posts: Iterable[int], note: str = "") -> Revision:
    """The event as it stands, under the names that users know."""
    state = {"summary": gold.summary, **slots_of(gold), "core": gold.core, "sentence": gold.sentence}
    state["model_labelled"] = gold.model_labelled
    if not gold.shape.in_one_sentence:
        state |= {"development": gold.development, "documents": [str(pk) for pk in sorted(posts)]}
    content = msgspec.to_builtins(state)
    return Revision(gold=gold, version=gold.version, action=action, note=note, content=content, **signature(user))


def content_then(gold: GoldEvent, past: Revision) -> dict[str, Any]:
    """What `content_of` gave when that revision was made."""
    content: dict[str, Any] = {name: [] for name in LISTS}
    content |= {field: past.content[slot] for slot, field in lists_of(gold.shape).items()}
    content |= {name: past.content[name] for name in ("summary", "sentence", "core")}
    content["dates"] = [datetime.date.fromisoformat(day) for day in content["dates"]]
    content["development"] = past.content.get("development", False)
    return content


def posts_then(past: Revision) -> set[int]:
    return {int(pk) for pk in past.content.get("documents", ())}
