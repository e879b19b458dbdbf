import msgspec
from django.conf import settings
from django.db import models

from corpora.models.corpus import Corpus
from corpora.models.documents import Document
from corpora.readers.options import Options
from corpora.readers.questions import Question, question_in


class Import(models.Model):
    """Files on their way into a corpus, and afterwards the report. A preview and a batch have no job."""

    PREVIEW = "preview"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="imports")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="imports")
    created_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField("jobs.Job", models.SET_NULL, null=True, related_name="document_import")
    files = models.JSONField(default=list, help_text="Each file's name and size.")
    has_files = models.BooleanField(default=True, help_text="Whether they are still stored, so that it can start.")
    options = models.JSONField(default=dict)
    imported = models.PositiveBigIntegerField(default=0)
    duplicates = models.PositiveBigIntegerField(default=0, help_text="Rows that the corpus held already.")
    rejected = models.PositiveBigIntegerField(default=0)
    notes = models.JSONField(default=list, help_text="What else the user should know about the documents.")
    sources = models.JSONField(default=list, help_text="How the first few files were read.")
    first_document = models.BigIntegerField(null=True, help_text="It added the corpus's documents from this id.")
    last_document = models.BigIntegerField(null=True, help_text="It added the corpus's documents up to this id.")
    undated = models.PositiveBigIntegerField(null=True, help_text="Documents read with no time. Null in 0.1's imports.")
    earliest = models.DateTimeField(null=True, help_text="The first time among the documents read.")
    latest = models.DateTimeField(null=True, help_text="The last time among the documents read.")

    def __str__(self) -> str:
        first, *others = [file["name"] for file in self.files] or ["Nothing"]
        return f"{first} and {len(others)} more" if others else first

    @property
    def state(self) -> str:
        if self.job:
            return self.job.state
        return self.PREVIEW if self.has_files else "done" if self.imported or self.duplicates else "cancelled"

    @property
    def can_start(self) -> bool:
        return self.has_files and self.state in (self.PREVIEW, "failed")

    @property
    def question(self) -> Question | None:
        """What it stopped to ask, while it can still be answered."""
        return question_in(self.job.error) if self.job and self.can_start else None

    @property
    def documents(self) -> models.QuerySet[Document]:
        """Those that it added, in the order read."""
        if self.first_document is None:
            return Document.objects.none()
        added = Document.objects.filter(corpus=self.corpus_id, pk__range=(self.first_document, self.last_document))
        return added.order_by("pk")

    @property
    def reading_options(self) -> Options:
        return msgspec.convert(self.options, Options)

    @property
    def summary(self) -> str:
        counts = f"{self.imported:,} imported, {self.duplicates:,} already there, {self.rejected:,} rejected."
        return " ".join([counts, *self.notes])


class Chunk(models.Model):
    """A piece of an upload. It is kept here, not on a disk, so that any worker can read it."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks", db_index=False)
    file = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "file", "number"], name="one_chunk_a_place")]

    def __str__(self) -> str:
        return f"chunk {self.number} of file {self.file}"


class Rejection(models.Model):
    upload = models.ForeignKey(Import, models.CASCADE, related_name="rejections", db_index=False)
    file = models.TextField()
    place = models.TextField(help_text="Such as “line 7”; empty if the whole file is meant.")
    reason = models.TextField()
    content = models.TextField()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["upload", "id"], name="rejections_in_order")]

    def __str__(self) -> str:
        return self.reason
