import msgspec
from django.conf import settings
from django.db import models

from corpora.models.corpus import Corpus
from corpora.readers.options import Options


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
