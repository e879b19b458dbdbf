"""Edited articles as the findings that a run stores, and their standing as an amendment to those."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from extraction.languages.articles import Triple
from extraction.methods.news.editing import EditedArticle, Main
from extraction.methods.news.ranking import log_odds
from extraction.methods.news.reading import Desk
from extraction.methods.news.standings import Standing
from extraction.pipeline.findings import Amendment, Evidence, Finding, Slot

DIGITS = 4
SENTENCE = int(Slot.SENTENCE)
PHRASE_SLOTS = tuple(map(int, (Slot.SUBJECT, Slot.TRIGGER, Slot.OBJECT, Slot.DATE, Slot.LOCATION)))


def _spans(triple: Triple) -> list[int]:
    spans = [SENTENCE, *triple.sentence]
    phrases = (triple.subject, triple.trigger, triple.object, triple.date, triple.place)
    for slot, phrase in zip(PHRASE_SLOTS, phrases, strict=True):
        if phrase.text:
            spans += (slot, *phrase.span)
    return spans


def _rounded(parts: dict[str, float]) -> dict[str, float]:
    return {name: round(value, DIGITS) + 0.0 for name, value in parts.items()}  # Adding zero takes the sign off -0.0.


@lru_cache(maxsize=10**DIGITS)  # A reader's probabilities have no more digits.
def _phrase_parts(probability: float) -> dict[str, float]:
    return _rounded({"structure": log_odds(probability)})


def _details(triple: Triple, main: Main | None) -> dict[str, Any]:
    details: dict[str, Any] = {}
    if triple.day:
        details["date_reason"] = f"The sentence says “{triple.date.text}”."
    elif main and main.day:
        details["date_reason"] = main.day_reason
    if triple.place.text:
        details["place_reason"] = f"The sentence says “{triple.place.text}”."
    elif main and main.place:
        details["place_reason"] = main.place_reason
    return details


def findings(desk: Desk, edited: Sequence[EditedArticle], ids: Sequence[int]) -> Iterator[Finding]:
    """One for each triple, still without its standing."""
    plain = desk.reader.plain
    for one in edited:
        article = one.article
        other_places = [plain(triple.place.text) for triple in article.triples if triple.place.text]
        for row, triple in enumerate(article.triples):
            main = one.main if one.main and one.main.is_reported and one.main.row == row else None
            location = triple.place.text or (main.place if main else "")
            place = desk.clues.locate(plain(location), other_places) if location else None
            yield Finding(
                rank=0,
                story=0,
                size=0,
                score=triple.probability,
                entity=triple.subject.text,
                trigger=triple.trigger.text,
                object=triple.object.text,
                entity_name=triple.subject_name.text,
                object_name=triple.object_name.text,
                location=location,
                place=place.id if place else "",
                latitude=place.latitude if place else None,
                longitude=place.longitude if place else None,
                date=triple.day or (main.day if main else None),
                negated=triple.negated,
                planned=triple.planned,
                main=main is not None,
                type=article.types[row],
                parts=_rounded(one.parts[row]) if one.parts else dict(_phrase_parts(triple.probability)),
                details=_details(triple, main),
                evidence=[Evidence(ids[article.row], _spans(triple), triple.probability)],
            )


def amendment(shards: Sequence[Standing]) -> Amendment:
    def column(name: str) -> list[Any]:
        return np.concatenate([getattr(standing, name) for standing in shards]).tolist()

    fields = {name: column(name) for name in ("rank", "story", "size", "importance")}
    reports = zip(column("first_report"), fields["rank"], fields["story"], strict=True)
    fields["first_report"] = [document if rank == story else None for document, rank, story in reports]
    return Amendment(fields, {"story_weight": [round(weight, 2) if weight else None for weight in column("weight")]})
