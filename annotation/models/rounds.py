"""How the work is shared out. None of it is people's work, so it goes when its run or its user does."""

from django.conf import settings
from django.db import models

from corpora.models import Corpus
from extraction.models import Event, Run


class Protocol(models.Model):
    """The rules by which a corpus is judged."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    guidelines = models.TextField(blank=True)
    complete_until = models.BigIntegerField(
        default=0, help_text="The gold lists every event of the posts up to this id, so any other tuple is wrong."
    )

    def __str__(self) -> str:
        return f"The protocol of corpus {self.corpus_id}"

    @property
    def gold_complete(self) -> bool:
        return 0 < self.corpus.last_document <= self.complete_until


class Round(models.Model):
    """A run, or a random sample of it, put before the annotators."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="round")
    sample = models.PositiveIntegerField(null=True, help_text="How many tuples were drawn, if not all.")
    last_key = models.CharField(max_length=32, blank=True, help_text="The sample is the events with keys up to this.")
    overlap = models.PositiveSmallIntegerField(help_text="The percentage of tuples that several people judge.")
    judges = models.PositiveSmallIntegerField(help_text="How many people judge each of those.")
    size = models.PositiveIntegerField(default=0, help_text="Its distinct tuples.")
    inherited = models.PositiveIntegerField(default=0, help_text="Those that had a verdict when it was opened.")
    opened_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Round {self.pk}"

    @property
    def corpus_id(self) -> int:
        return self.run.corpus_id


class Item(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="items", db_constraint=False, db_index=False)
    position = models.IntegerField()
    event = models.OneToOneField(Event, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False)
    key = models.CharField(max_length=24, db_collation="C")
    wanted = models.SmallIntegerField(help_text="How many verdicts it should have.")

    class Meta:
        indexes = [
            models.Index(fields=["round", "position"], name="item_by_position"),
            models.Index(fields=["key", "round"], name="item_by_key"),
        ]

    def __str__(self) -> str:
        return f"Item {self.position} of round {self.round_id}"


class Queue(models.Model):
    """One person's way through a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="queues", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    position = models.IntegerField(default=0, help_text="Nothing before it is left for them, so searches start here.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "user"], name="one_queue_a_person")]

    def __str__(self) -> str:
        return f"{self.user} in round {self.round_id}"


class Hold(models.Model):
    """An item that one person has been handed, and that nobody else is given for a while; or one they skipped."""

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="holds")
    item = models.ForeignKey(Item, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)
    until = models.DateTimeField(null=True, help_text="Empty if they skipped it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "queue"], name="one_hold_a_person")]

    def __str__(self) -> str:
        return f"Queue {self.queue_id} holds item {self.item_id}"
