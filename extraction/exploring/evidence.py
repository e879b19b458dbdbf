"""The documents behind an event: a tweet event's own posts, or the sentence of every report of a news story.

Documents are looked up by id and never joined: PostgreSQL takes a few posts of a large event for tens of thousands,
and would read the whole corpus to join them.
"""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Max, OuterRef, QuerySet, Subquery

from corpora.models import Document
from eventsite.web.paging import Page
from extraction.exploring.reading import places
from extraction.models import Event, Mention
from extraction.pipeline.findings import Slot

FOLDED_POSTS = 1_500  # How many of the most telling posts are searched for copies.
TREND_POSTS = 2_500  # Beyond this many, the trend is estimated from an even sample.
TRIMMINGS = re.compile(r"^(?:\W*(?:rt|mt)\W+@?\w+:?)+|https?://\S+|via @\w+\W*$|\W+", re.IGNORECASE)


class Copies(NamedTuple):
    mention: Mention
    copies: int


class Trend(NamedTuple):
    hours: dict[datetime.datetime, int]  # Documents by the hour of the corpus's clock.
    step: int  # One document in this many was looked at.
    looked_at: int
    published_on_its_date: int  # Of those looked at. So is the next.
    stating_its_date: int


def wording(text: str) -> str:
    """What a post and its retweets have in common."""
    return TRIMMINGS.sub("", text).casefold() or text


def folded(mentions: Iterable[Mention]) -> list[Copies]:
    """The first of each set of retweets, in the order given."""
    listed = list(mentions)
    return [Copies(listed[place], count) for place, count in _firsts(mention.sentence for mention in listed)]


def _firsts(texts: Iterable[str]) -> list[tuple[int, int]]:
    first: dict[str, int] = {}
    return list(Counter(first.setdefault(wording(text), place) for place, text in enumerate(texts)).items())


def of_document(field: str) -> Subquery:
    """A field of a mention's document."""
    return Subquery(Document.objects.filter(pk=OuterRef("document")).values(field))


class Evidence:
    def __init__(self, event: Event) -> None:
        self.event, self.of_story = event, event.run.shape.in_one_sentence

    @cached_property
    def count(self) -> int:
        if self.of_story:
            return self._all().count()
        return self._all().aggregate(last=Max("position", default=-1))["last"] + 1

    @property
    def foldable(self) -> int:
        return min(self.count, FOLDED_POSTS)

    def page(self, cursor: str | None, size: int) -> Page[Any]:
        """Mentions, the most telling first."""
        page = places(self.count, cursor, size)
        if not page:
            return page
        mentions = self._all().prefetch_related("document")
        first, last = page.rows[0], page.rows[-1]
        rows = mentions[first : last + 1] if self.of_story else mentions.filter(position__range=(first, last))
        return replace(page, rows=list(rows))

    def folded_page(self, cursor: str | None, size: int) -> Page[Any]:
        """`Copies` of the most telling posts."""
        firsts = _firsts(self._all().filter(position__lt=self.foldable).values_list(of_document("text"), flat=True))
        page = places(len(firsts), cursor, size)
        counts = dict(firsts[place] for place in page)
        mentions = self._all().filter(position__in=counts).prefetch_related("document")
        return replace(page, rows=[Copies(mention, counts[mention.position]) for mention in mentions])

    def trend(self) -> Trend:
        step = 1 if self.of_story else max(-(-self.count // TREND_POSTS), 1)
        sample = self._all().filter(position__in=range(0, self.count, step)) if step > 1 else self._all()
        mentions = list(sample.values_list("document", of_document("published_at"), "spans"))
        times = {document: time for document, time, _ in mentions}
        zone = self.event.run.corpus.zone
        local_times = [time.astimezone(zone) for time in times.values() if time]
        hours = Counter(time.replace(minute=0, second=0, microsecond=0) for time in local_times)
        return Trend(
            hours={hour: count * step for hour, count in sorted(hours.items())},
            step=step,
            looked_at=len(times),
            published_on_its_date=sum(time.date() == self.event.date for time in local_times),
            stating_its_date=len({document for document, _, spans in mentions if Slot.DATE in spans[::3]}),
        )

    def _all(self) -> QuerySet[Mention]:
        if not self.of_story:
            return Mention.objects.filter(event=self.event.pk).order_by("position")
        story = Mention.objects.filter(event__run=self.event.run_id, event__story=self.event.story)
        return story.order_by("event__rank", "position")
