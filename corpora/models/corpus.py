from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models


class Role(models.TextChoices):
    OWNER = "owner"
    ANALYST = "analyst"
    ANNOTATOR = "annotator"
    VIEWER = "viewer"


class Corpus(models.Model):
    class Kind(models.TextChoices):
        TWEETS = "tweets", "Posts"
        ARTICLES = "articles", "News articles"

    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Where “today” and “yesterday” are meant.")
    zone_is_set = models.BooleanField(default=True, help_text="If not, the language of its first documents sets it.")
    language = models.CharField(
        max_length=8, blank=True, help_text="Its code. Empty while there is nothing to tell by."
    )
    language_is_set = models.BooleanField(default=False, help_text="If not, it is told from the documents.")
    keep_up_to_date = models.BooleanField(default=False, help_text="Documents that arrive are followed by an update.")
    invented = models.BooleanField(default=False, editable=False, help_text="Its events never happened.")
    document_count = models.PositiveBigIntegerField(default=0, editable=False)
    last_document = models.BigIntegerField(
        default=0, editable=False, help_text="The highest id that it has ever given a document."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Membership(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_role_in_a_corpus")]

    def __str__(self) -> str:
        return f"{self.user} is {self.role} of {self.corpus}"
