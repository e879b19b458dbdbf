from django.contrib.postgres.fields import ArrayField
from django.db import models

from annotation.arithmetic.outcomes import Gold
from annotation.models.signed import Signed
from corpora.models import Corpus, Document
from extraction.shapes.shape import Shape
from extraction.shapes.triples import TRIPLE
from extraction.shapes.tuples import TUPLE

LISTS = ("entities", "keywords", "objects_accepted", "locations", "dates", "triggers")
CONTENT = ("summary", *LISTS, "sentence", "core", "development")
PLAIN = ("id", *LISTS, "core", "sentence", "development", "documents_deleted")  # The fields of `Gold`, in order.


class GoldQuerySet(models.QuerySet["GoldEvent"]):
    def live(self) -> "GoldQuerySet":
        return self.filter(removed=False)


class GoldEvent(models.Model):
    """An event that a run ought to find, with every wording that a judge would accept."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="gold_events")
    label = models.TextField(blank=True, help_text="Its id in the file that it came from.")
    summary = models.TextField(blank=True)
    entities = ArrayField(models.TextField(), default=list, blank=True, help_text="Subjects, in news.")
    keywords = ArrayField(models.TextField(), default=list, blank=True)
    triggers = ArrayField(models.TextField(), default=list, blank=True)
    objects_accepted = ArrayField(models.TextField(), default=list, blank=True)
    locations = ArrayField(models.TextField(), default=list, blank=True)
    dates = ArrayField(models.DateField(), default=list, blank=True)
    article = models.ForeignKey(Document, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
    sentence = models.TextField(blank=True, help_text="In news. Empty stands for anywhere in the article.")
    core = models.BooleanField(default=True, help_text="Minor events count toward neither precision nor recall.")
    core_by_labels = models.BooleanField(default=False, help_text="Its file left it to the labels whether it is core.")
    development = models.BooleanField(default=False, help_text="It happened within a larger event.")
    documents_deleted = models.BooleanField(default=False, help_text="All that it rested on, so no run can find it.")
    model_labelled = models.BooleanField(default=False, help_text="A model wrote it, not a person.")
    origin = models.CharField(max_length=24, blank=True, help_text="The key of the tuple that it was made from.")
    version = models.PositiveIntegerField(default=1)
    removed = models.BooleanField(default=False, help_text="Deleted or merged, and kept for its history.")
    merged_into = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="absorbed", db_constraint=False)
    merged_after = models.PositiveIntegerField(null=True, help_text="The version of that event before the merge.")
    moved_verdicts = ArrayField(models.BigIntegerField(), default=list, help_text="Those that the merge took along.")

    objects = GoldQuerySet.as_manager()

    def __str__(self) -> str:
        if self.article_id:
            return " ".join([*self.entities[:1], *self.triggers[:1], *self.objects_accepted[:1]])
        slots = [*self.entities[:1], *self.locations[:1], ", ".join(self.keywords[:3])]
        return self.summary or " · ".join(filter(None, slots))

    @property
    def shape(self) -> Shape:
        return TUPLE if self.article_id is None else TRIPLE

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


class GoldImport(Signed):
    """What one import of gold files did, and all that is needed to undo it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="gold_imports")
    files = ArrayField(models.TextField(), default=list)
    added = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    labelled = models.PositiveIntegerField(default=0, help_text="Posts or articles.")
    notes = ArrayField(models.TextField(), default=list)
    undone = models.BooleanField(default=False)

    events = ArrayField(models.BigIntegerField(), default=list, help_text="Every gold event that its files list.")
    labels = ArrayField(models.TextField(), default=list, help_text="As annotation.gold.intake.labels writes them.")
    labels_added = ArrayField(models.TextField(), default=list, help_text="Those of them that were new.")
    noise_replaced = ArrayField(models.BigIntegerField(), default=list, help_text="Posts that were about no event.")
    complete_before = models.BigIntegerField(null=True, help_text="The protocol's complete_until, if it changed that.")
    complete_after = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        counts = f"Gold events: {self.added:,} added, {self.updated:,} updated, {self.unchanged:,} already there."
        return " ".join([counts, f"Labelled documents: {self.labelled:,}.", *self.notes])

    @property
    def name(self) -> str:
        return ", ".join(self.files[:3]) + ("…" if len(self.files) > 3 else "")


class RevisionQuerySet(models.QuerySet["Revision"]):
    def standing(self) -> "RevisionQuerySet":
        """Without those that an undone import made, or its undoing."""
        return self.exclude(source__undone=True)


class Revision(Signed):
    """A gold event as it stood after one change."""

    class Action(models.TextChoices):
        CREATED = "created"
        IMPORTED = "imported"
        EDITED = "edited"
        MERGED = "merged"
        REMOVED = "removed"
        RESTORED = "restored"
        UNDONE = "undone", "Import undone"

    gold = models.ForeignKey(GoldEvent, models.CASCADE, related_name="revisions", db_index=False)
    version = models.PositiveIntegerField()
    action = models.CharField(max_length=16, choices=Action)
    note = models.TextField(blank=True)
    content = models.JSONField()
    source = models.ForeignKey(GoldImport, models.DO_NOTHING, null=True, related_name="revisions", db_constraint=False)

    objects = RevisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gold", "version"], name="one_revision_of_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of gold event {self.gold_id}"


class LabellingQuerySet(models.QuerySet["Labelling"]):
    def counted(self) -> "LabellingQuerySet":
        """Without those that only record that an article is not finished."""
        return self.exclude(whole=False, sentences=[])


class Labelling(Signed):
    """The part of an article in which every event has been written down. Only that part counts toward recall."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="labellings")
    article = models.OneToOneField(Document, models.DO_NOTHING, related_name="labelling", db_constraint=False)
    whole = models.BooleanField(default=False)
    sentences = ArrayField(models.TextField(), default=list, blank=True)
    category = models.TextField(blank=True)
    by_person = models.BooleanField(default=False, help_text="A person said whether it is whole, so no import may.")

    objects = LabellingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Labelling of document {self.article_id}"
