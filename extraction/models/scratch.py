"""What runs keep for their own use. No user ever sees it."""

from django.db import models

from corpora.models import Corpus
from extraction.models.runs import Run


class Handover(models.Model):
    """A value that a step hands on to later stages. It goes when the run ends, unless it is pre-processing."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="handovers", db_index=False)
    stage = models.SmallIntegerField()
    name = models.TextField(db_collation="C")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "name"], name="one_value_of_a_name")]

    def __str__(self) -> str:
        return self.name


class CachedText(models.Model):
    """Pre-processing that depends on one text alone. Keys may repeat, so that two runs never wait for each other."""

    key = models.BinaryField(db_index=True, help_text="A hash of the text and of the version of the code.")
    data = models.BinaryField()
    corpus = models.ForeignKey(
        Corpus,
        models.CASCADE,
        related_name="+",
        db_constraint=False,
        db_index=False,
        help_text="Where the text came from, so that nothing of a deleted corpus stays behind.",
    )

    def __str__(self) -> str:
        return bytes(self.key).hex()
