"""Events and mentions are written by COPY and never changed. Their foreign keys are unchecked, for speed."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import BrinIndex
from django.db import models

from corpora.models import Document
from extraction.models.runs import Run
from extraction.pipeline.findings import Slot, sentence_of


class Event(models.Model):
    """A tuple, or one sentence's triple. Most fields are those of `extraction.pipeline.findings.Finding`."""

    class Change(models.TextChoices):
        NEW = "new"
        GROWN = "grown"

    run = models.ForeignKey(Run, models.CASCADE, related_name="events", db_constraint=False, db_index=False)
    key = models.CharField(max_length=32, db_collation="C", help_text="The same in every run that finds the event.")
    change = models.CharField(max_length=8, choices=Change, blank=True, help_text="Since the previous run.")
    surged = models.BooleanField(default=False, db_default=False, help_text="It has grown to several times its size.")
    rank = models.IntegerField()
    story = models.IntegerField(help_text="The rank of the best event that reports the same happening.")
    parent = models.IntegerField(null=True, help_text="The rank of the event that this is a development of.")
    size = models.IntegerField(help_text="How many documents report that happening.")
    score = models.FloatField()
    importance = models.FloatField(default=0, db_default=0, help_text="What the ranks follow.")
    entity = models.TextField(blank=True, help_text="The subject, in news.")
    keywords = ArrayField(models.TextField(), default=list)
    trigger = models.TextField(blank=True, default="", db_default="")
    object = models.TextField(blank=True)
    entity_name = models.TextField(
        blank=True, default="", db_default="", help_text="The name inside a triple's subject."
    )
    object_name = models.TextField(blank=True, default="", db_default="")
    location = models.TextField(blank=True)
    place = models.TextField(blank=True, default="", db_default="", help_text="The location's id in the gazetteer.")
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)
    date = models.DateField(null=True)
    negated = models.BooleanField(default=False)
    planned = models.BooleanField(default=False)
    main = models.BooleanField(default=False, db_default=False, help_text="It is its article's main event.")
    type = models.TextField(blank=True, default="", db_default="")
    first_reported = models.DateTimeField(null=True)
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
        return " ".join(filter(None, [self.entity, *self.words, self.object]))

    @property
    def words(self) -> list[str]:
        """Those that say what happened: a tuple's keywords, or a triple's trigger."""
        return [self.trigger] if self.trigger else self.keywords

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
        return sentence_of(self.document.text, self.spans)
