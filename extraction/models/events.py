"""Events and mentions are written by COPY and never changed. Their foreign keys are unchecked, for speed."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import BrinIndex
from django.db import models

from corpora.models import Document
from extraction.models.runs import Run
from extraction.pipeline.method import Slot


class Event(models.Model):
    """A tweet tuple, or one sentence's news triple. The fields are those of `extraction.pipeline.method.Finding`."""

    class Change(models.TextChoices):
        NEW = "new"
        GROWN = "grown"

    run = models.ForeignKey(Run, models.CASCADE, related_name="events", db_constraint=False, db_index=False)
    key = models.CharField(max_length=32, db_collation="C", help_text="The same in every run that finds the event.")
    change = models.CharField(max_length=8, choices=Change, blank=True, help_text="Since the previous run.")
    rank = models.IntegerField()
    story = models.IntegerField(help_text="The rank of the best event that reports the same happening.")
    size = models.IntegerField(help_text="How many documents report that happening.")
    score = models.FloatField()
    entity = models.TextField(blank=True, help_text="The subject, in news.")
    keywords = ArrayField(models.TextField(), help_text="The trigger alone, in news.")
    object = models.TextField(blank=True)
    location = models.TextField(blank=True)
    date = models.DateField(null=True)
    negated = models.BooleanField(default=False)
    planned = models.BooleanField(default=False)
    category = models.TextField(blank=True, help_text="That of its most telling document.")
    parts = models.JSONField(default=dict)
    details = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "rank"], name="one_event_of_a_rank")]
        indexes = [
            models.Index(fields=["run", "story", "rank"], name="event_by_story"),
            models.Index(fields=["run", "key"], name="event_by_key"),
        ]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.entity, *self.keywords, self.object]))

    @property
    def corpus_id(self) -> int:
        return self.run.corpus_id


class Mention(models.Model):
    pk = models.CompositePrimaryKey("event", "position")
    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="mentions", db_constraint=False, db_index=False)
    position = models.IntegerField(help_text="From 0, the most telling document first.")
    run = models.ForeignKey(Run, models.CASCADE, related_name="mentions", db_constraint=False, db_index=False)
    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="mentions", db_constraint=False)
    spans = ArrayField(models.IntegerField(), help_text="Slot, start, end, slot, start, end...: code points.")

    class Meta:
        indexes = [BrinIndex(fields=["run"], name="mention_by_run", autosummarize=True)]

    def __str__(self) -> str:
        return f"Mention {self.position} of event {self.event_id}"

    @property
    def slots(self) -> list[tuple[Slot, int, int]]:
        return [(Slot(self.spans[i]), self.spans[i + 1], self.spans[i + 2]) for i in range(0, len(self.spans), 3)]

    @property
    def sentence(self) -> str:
        """The sentence that reports the event, or the whole of a tweet."""
        text = self.document.text
        return next((text[start:end] for slot, start, end in self.slots if slot is Slot.SENTENCE), text)
