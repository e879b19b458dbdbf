import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from corpora.models import Corpus
from monitoring.models.addresses import Address

LATE = datetime.timedelta(minutes=2)  # What has been due for longer than this suggests that no worker is running.


class Feed(models.Model):
    """A corpus's polling of one address."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="feeds", db_index=False)
    address = models.ForeignKey(Address, models.CASCADE, related_name="feeds")
    minutes = models.PositiveIntegerField(
        default=15, validators=[MinValueValidator(1), MaxValueValidator(24 * 60)], help_text="Between two polls."
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="When it is polled next.")
    polled_at = models.DateTimeField(null=True)
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Polls that have failed since the last good one.")
    error = models.TextField(blank=True, help_text="Why the last poll failed, if it did.")
    imported = models.PositiveBigIntegerField(default=0, help_text="Documents that it has brought.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "address"], name="one_feed_of_an_address")]

    def __str__(self) -> str:
        return self.address.name

    @property
    def is_late(self) -> bool:
        return self.due_at < timezone.now() - LATE


class SeenItem(models.Model):
    """An item that a feed has offered to the corpus. It outlasts its document, so that a deleted one stays away."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="seen_items", db_index=False)
    digest = models.CharField(max_length=32, db_collation="C")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="an_item_is_seen_once")]

    def __str__(self) -> str:
        return self.digest
