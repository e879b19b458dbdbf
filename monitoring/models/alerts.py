"""What a watch has been told. These rows refer to no run or event, since superseded updates are deleted."""

from django.db import models
from django.utils import timezone

from monitoring.models.feeds import LATE
from monitoring.models.watches import Watch


class Message(models.Model):
    """One delivery to a watch's address. It is worded from its alerts as it is sent."""

    class Kind(models.TextChoices):
        SINGLE = "single", "One event"
        REST = "rest", "The rest of a run's news"
        DIGEST = "digest", "Daily digest"
        TEST = "test", "Test"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"

    watch = models.ForeignKey(Watch, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=8, choices=Kind)
    unlisted = models.PositiveIntegerField(default=0, help_text="News past the limit of one run, which has no alerts.")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, help_text="When it is tried next, while it waits.")
    sent_at = models.DateTimeField(null=True)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True, help_text="Why the last try failed, or why it was dropped.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=models.Q(state="waiting"), name="waiting_messages")]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def is_late(self) -> bool:
        return self.due_at < timezone.now() - LATE


class AlertQuerySet(models.QuerySet["Alert"]):
    def standing(self) -> "AlertQuerySet":
        return self.exclude(document=None)


class Alert(models.Model):
    """One piece of news for one watch: an entry of its Atom feed, and part of a message if it has an address."""

    class Kind(models.TextChoices):
        NEW = "new", "New"
        DEVELOPMENT = "development", "New development"
        SURGE = "surge", "Surge"

    watch = models.ForeignKey(Watch, models.CASCADE, related_name="alerts", db_index=False)
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="alerts")
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=32, db_collation="C", help_text="The event's.")
    run_number = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveIntegerField(help_text="How many documents reported it then.")
    document = models.BigIntegerField(null=True, help_text="The one that it quotes. Null once it has been withdrawn.")
    headline = models.TextField(blank=True)
    slots = models.JSONField(default=list, help_text="Pairs of a slot's name and its text, in the order shown.")

    objects = AlertQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["watch", "key"], name="alert_by_key")]

    def __str__(self) -> str:
        return self.headline

    @property
    def link(self) -> str:
        return self.watch.link("lasting-event", self.watch.member.corpus_id, self.key)
