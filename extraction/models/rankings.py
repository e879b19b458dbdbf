from django.contrib.postgres.fields import ArrayField
from django.db import models

from corpora.models import Corpus


class RankingQuerySet(models.QuerySet["Ranking"]):
    def light(self) -> "RankingQuerySet":
        return self.defer("taste", "fitted_on")


class Ranking(models.Model):
    """One attempt to learn from a corpus's verdicts. Apart from being switched on and off, it never changes."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rankings")
    taste = models.BinaryField(help_text="An `extraction.learning.taste.Taste`. Empty if it did not gain.")
    fitted_on = ArrayField(models.TextField(), help_text="The keys of the verdicts that it was fitted on.")
    trial = models.JSONField(help_text="An `extraction.learning.trial.Gain`.")
    gains = models.BooleanField()
    in_use = models.BooleanField(default=False, help_text="Runs that are launched now use it.")
    author_name = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RankingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus"], condition=models.Q(in_use=True), name="one_ranking_in_use")
        ]

    def __str__(self) -> str:
        return f"Ranking {self.pk}"
