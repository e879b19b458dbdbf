"""The day and the place of a main event whose own sentence gives none: from the headline, the lead or the dateline."""

import datetime
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from extraction.languages.articles import Span, Triple
from extraction.languages.clues import Mention, Source
from extraction.methods.news.linear import Features, present
from extraction.methods.news.main_events import Page
from extraction.methods.news.reading import Desk

V = TypeVar("V", bound=Hashable)

# Below these, a blank misleads less than the best guess. The labels give a day only where the text states it, and a
# dateline's is seldom far out, so a day needs less.
LEAST_CHANCES = {"day": 0.15, "place": 0.4}
FARTHEST_DAYS, LATEST_COUNTED = 3, 3


class Option(NamedTuple, Generic[V]):
    value: V
    words: str
    source: Source
    features: Features

    @property
    def reason(self) -> str:
        return f"Taken from the {self.source}, which says “{self.words}”."


def _inside(mention: Mention, span: Span) -> bool:
    return span[0] <= mention.start and mention.end <= span[1]


def _options(page: Page, triple: Triple, found: Sequence[tuple[Mention, V]]) -> list[Option[V]]:
    """What days and places have in common: where they stand, in the article and in the event's sentence."""
    options = []
    earlier: Counter[str] = Counter()
    repeats = Counter(value for _, value in found)
    for mention, value in found:
        part = page.article.opening.source_of(mention.start)
        cues = [*mention.cues, part, f"{part}, after {min(earlier[part], LATEST_COUNTED)} others"]
        earlier[part] += 1
        in_sentence = part != "dateline" and _inside(mention, triple.sentence)
        features = present(cues) | {
            "in the sentence": in_sentence,
            "in the subject": _inside(mention, triple.subject.span),
            "in the object": _inside(mention, triple.object.span),
            "repeated": repeats[value] > 1,
            "alone": len(repeats) == 1,
        }
        words = page.text[mention.start : mention.end]
        options.append(Option(value, words, part, features))
    return options


def day_options(desk: Desk, page: Page, triple: Triple) -> list[Option[datetime.date]]:
    article = page.article
    read = {other.date.span: other.day for other in article.triples if other.day}
    days = [
        (
            one,
            read.get((one.start, one.end)) or desk.reader.day(page.plain_text[one.start : one.end], article.published),
        )
        for one in article.opening.days
    ]
    # The day on which a plan was made known is not the day of what is planned.
    earliest = (article.published or datetime.date.min) if triple.planned else None
    found = [(mention, day) for mention, day in days if day and (earliest is None or day > earliest)]
    options = _options(page, triple, found)
    for (mention, day), option in zip(found, options, strict=True):
        ahead = (day - (article.published or day)).days
        option.features[f"days ahead:{min(max(ahead, -FARTHEST_DAYS), 2)}"] = 1
        option.features["is an event's"] = (mention.start, mention.end) in read
    return options


def place_options(desk: Desk, page: Page, triple: Triple) -> list[Option[str]]:
    article = page.article
    read = {other.place.span: other for other in article.triples if 0 < other.place.span[1] <= article.opening.end}
    mentions = [(one, page.text[one.start : one.end]) for one in article.opening.places]
    mentions += [(Mention(*span, ["is an event's"]), other.place.text) for span, other in read.items()]
    barred = desk.wording.barred_spans(page.plain_text[: article.opening.end])
    mentions = [(mention, written) for mention, written in mentions if not any(_inside(mention, one) for one in barred)]
    found = [(mention, shown) for mention, written in mentions if (shown := desk.wording.place(written))]
    options = _options(page, triple, found)
    for option in options:
        others = [other for other in options if other is not option]
        akin = {other.source for other in others if other.value in option.value or option.value in other.value}
        option.features.update(present(f"also in the {source}" for source in sorted(akin)))
    return options


def none_option(page: Page, type_: str) -> Features:
    return present(["none", f"none for type:{type_}", *(f"none with {cue}" for cue in page.article.opening.cues)])


def likeliest(options: Sequence[Option[V]], chances: Sequence[float], least: float) -> Option[V] | None:
    """Options with one value pool their chances. The last chance is that of none."""
    pooled: dict[V, float] = {}
    for option, chance in zip(options, chances, strict=False):
        pooled[option.value] = pooled.get(option.value, 0) + chance
    best = max(range(len(options)), key=lambda row: (pooled[options[row].value], chances[row]))
    return options[best] if pooled[options[best].value] >= least else None
