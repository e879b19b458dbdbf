from django.db import models

from corpora.models import Corpus
from extraction.models import Run


class Sweep(models.Model):
    """Runs that differ in one setting."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="sweeps")
    setting = models.CharField(max_length=64)
    preset = models.CharField(max_length=32)
    runs = models.ManyToManyField(Run, related_name="sweeps")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Sweep {self.pk} over {self.setting}"
