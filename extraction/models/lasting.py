"""What a corpus remembers of its runs, also once they are deleted. It holds no text."""

from django.db import models

from corpora.models import Corpus


class LastingEvent(models.Model):
    """What the key of a tuple names. A triple needs no such row: its key is its place in its article."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="lasting_events", db_index=False)
    key = models.CharField(max_length=32, db_collation="C")
    documents = models.BinaryField(help_text="Their ids as last found, each as eight bytes, the highest first.")
    is_development = models.BooleanField()
    listed_at = models.DateTimeField(null=True, help_text="When it first was among the corpus's current events.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "key"], name="one_event_of_a_key")]

    def __str__(self) -> str:
        return self.key


class Coverage(models.Model):
    """From this moment the corpus's current events covered its documents up to an id. Later ones are “added”."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="coverage", db_index=False)
    last_document = models.BigIntegerField()
    run_number = models.BigIntegerField()
    reached_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "last_document"], name="covered_once")]

    def __str__(self) -> str:
        return f"Run {self.run_number} covered up to document {self.last_document}"
