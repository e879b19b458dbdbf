from django.db import models

from extraction.models.runs import Run


class Catalogue(models.Model):
    """A done run's events as packed columns. See `extraction.exploring.columns`."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="catalogue")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"The catalogue of run {self.run_id}"
