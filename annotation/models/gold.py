from django.contrib.postgres.fields import ArrayField
from django.db import models

from annotation.arithmetic.outcomes import Gold
from annotation.models.signed import Signed
from corpora.models import Corpus, Document

LISTS = ("entities", "keywords", "objects_accepted", "locations", "dates")
CONTENT = ("summary", *LISTS, "sentence", "core")
PLAIN = ("id", *LISTS, "core", "sentence")  # The fields of `Gold`, in order.


class GoldQuerySet(models.QuerySet["GoldEvent"]):
    def live(self) -> "GoldQuerySet":
        return self.filter(removed=False)


class GoldEvent(models.Model):
    """An event that a run ought to find, with every wording that a judge would accept."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="gold_events")
    label = models.TextField(blank=True, help_text="Its id in the file that it came from.")
    summary = models.TextField(blank=True)
    entities = ArrayField(models.TextField(), default=list, blank=True, help_text="Subjects, in news.")
    keywords = ArrayField(models.TextField(), default=list, blank=True, help_text="Triggers, in news.")
    objects_accepted = ArrayField(models.TextField(), default=list, blank=True)
    locations = ArrayField(models.TextField(), default=list, blank=True)
    dates = ArrayField(models.DateField(), default=list, blank=True)
    article = models.ForeignKey(Document, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
    sentence = models.TextField(blank=True, help_text="In news. Empty stands for anywhere in the article.")
    core = models.BooleanField(default=True, help_text="Minor events count toward neither precision nor recall.")
    model_labelled = models.BooleanField(default=False, help_text="A model wrote it, not a person.")
    origin = models.CharField(max_length=24, blank=True, help_text="The key of the tuple that it was made from.")
    version = models.PositiveIntegerField(default=1)
    removed = models.BooleanField(default=False, help_text="Deleted or merged, and kept for its history.")

    objects = GoldQuerySet.as_manager()

    def __str__(self) -> str:
        if self.article_id:
            return " ".join([*self.entities[:1], *self.keywords[:1], *self.objects_accepted[:1]])
        slots = [*self.entities[:1], *self.locations[:1], ", ".join(self.keywords[:3])]
        return self.summary or " · ".join(filter(None, slots))

    @property
    def spare_label(self) -> str:
        """What exports call it if it has no label, or shares its label with another."""
        return f"{self.label}g{self.pk}"

    @property
    def plain(self) -> Gold:
        return Gold(*(getattr(self, name) for name in PLAIN))


class Support(models.Model):
    """A tweet that reports a gold event. Without an event, a tweet that is labelled as reporting none."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="supports", db_constraint=False)
    gold = models.ForeignKey(GoldEvent, models.DO_NOTHING, null=True, related_name="supports", db_constraint=False)
    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "gold"], name="one_support_of_a_kind", nulls_distinct=False)
        ]

    def __str__(self) -> str:
        return f"Document {self.document_id} supports {self.gold_id or 'no event'}"


class Revision(Signed):
    """A gold event as it stood after one change."""

    class Action(models.TextChoices):
        CREATED = "created"
        IMPORTED = "imported"
        EDITED = "edited"
        MERGED = "merged"
        REMOVED = "removed"
        RESTORED = "restored"

    gold = models.ForeignKey(GoldEvent, models.CASCADE, related_name="revisions", db_index=False)
    version = models.PositiveIntegerField()
    action = models.CharField(max_length=16, choices=Action)
    note = models.TextField(blank=True)
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gold", "version"], name="one_revision_of_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of gold event {self.gold_id}"


class Labelling(Signed):
    """The part of an article in which every event has been written down. Only that part counts toward recall."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="labellings")
    article = models.OneToOneField(Document, models.DO_NOTHING, related_name="labelling", db_constraint=False)
    whole = models.BooleanField(default=False)
    sentences = ArrayField(models.TextField(), default=list, blank=True)
    category = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Labelling of document {self.article_id}"
