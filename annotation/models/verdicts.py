from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models

from annotation.arithmetic import rulings
from annotation.arithmetic.claims import Claim
from annotation.models.gold import GoldEvent
from annotation.models.signed import Signed
from corpora.models import Corpus, Document


class Verdict(Signed):
    """One person's answer on what a tuple says. It belongs to no run or event, and holds for every run that says so."""

    class Answer(models.TextChoices):
        CORRECT = rulings.CORRECT, "Correct"
        KEYWORDS = rulings.KEYWORDS, "Right event, wrong keywords"
        WRONG = rulings.WRONG, "Wrong"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="verdicts", db_index=False)
    key = models.CharField(max_length=24, db_collation="C", help_text="The same for tuples that say the same.")
    event_key = models.CharField(max_length=24, db_collation="C", help_text="As `key`, but without the keywords.")
    name = models.TextField(db_collation="C", help_text="Its main name, simplified, for finding similar verdicts.")

    answer = models.CharField(max_length=16, choices=Answer)
    wrong_slot = models.CharField(max_length=16, blank=True)
    correction = models.TextField(blank=True)
    gold = models.ForeignKey(GoldEvent, models.SET_NULL, null=True, related_name="verdicts")
    settles = models.BooleanField(default=False, help_text="An owner's last word, which outranks the others.")
    given_on = models.BigIntegerField(
        null=True, help_text="The id of the run that was being judged, which may be gone."
    )

    # For undoing.
    step = models.CharField(max_length=64, blank=True, help_text="The name of the act that gave this answer.")
    made_gold = models.BooleanField(default=False, help_text="Its gold event was made from this answer.")
    replaced = models.JSONField(default=list, help_text="The answers that it replaced, the latest last.")

    entity = models.TextField(blank=True, help_text="The subject, in news.")
    keywords = ArrayField(models.TextField(), default=list)
    trigger = models.TextField(blank=True)
    object = models.TextField(blank=True)
    location = models.TextField(blank=True)
    date = models.DateField(null=True)
    negated = models.BooleanField(default=False)
    development = models.BooleanField(default=False, help_text="The tuple was a development of another.")
    article = models.ForeignKey(
        Document, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    offset = models.IntegerField(default=0, help_text="Where the sentence starts in the article.")
    documents = ArrayField(models.BigIntegerField(), help_text="The most telling documents, as shown to the judge.")
    spans = models.JSONField(help_text="What was highlighted in each of them.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "key", "author", "settles"], name="one_verdict_a_person"),
            models.UniqueConstraint(fields=["corpus", "key"], condition=models.Q(settles=True), name="one_last_word"),
        ]
        indexes = [
            models.Index(fields=["corpus", "name", "-id"], name="verdict_by_name"),
            GinIndex(fields=["documents"], name="verdict_by_document", fastupdate=False),
        ]

    def __str__(self) -> str:
        return f"{self.author_name}: {self.answer}"

    @property
    def claim(self) -> Claim:
        slots = self.entity, self.keywords, self.object, self.location, self.date, self.negated, self.trigger
        return Claim(*slots, self.article_id, self.offset)

    @property
    def is_linkable(self) -> bool:
        """Whether it stands for something that happened, which a gold event could be."""
        return not self.negated and (self.answer != self.Answer.WRONG or bool(self.correction))
