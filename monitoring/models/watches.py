import secrets

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse

from corpora.access import Right
from corpora.models import Corpus, Membership
from monitoring.models.addresses import Address


def new_secret() -> str:
    return secrets.token_urlsafe(32)


class WatchQuerySet(models.QuerySet["Watch"]):
    def entitled(self) -> "WatchQuerySet":
        """Those whose member may still read the corpus's events."""
        return self.filter(member__role__in=Right.VIEW.value, member__user__is_active=True)


class Watch(models.Model):
    """A member's saved view of the corpus's events. It goes when the member does."""

    class Schedule(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        DAILY = "daily", "As a daily digest"

    member = models.ForeignKey(Membership, models.CASCADE, related_name="watches")
    name = models.CharField(max_length=100)
    query = models.TextField(blank=True, max_length=8000, help_text="The events page's query string.")
    address = models.ForeignKey(Address, models.SET_NULL, null=True, blank=True, related_name="watches")
    schedule = models.CharField(max_length=8, choices=Schedule, default=Schedule.AT_ONCE)
    digest_hour = models.PositiveSmallIntegerField(
        default=8, validators=[MaxValueValidator(23)], help_text="From 0 to 23, on the corpus's clock."
    )
    secret = models.CharField(
        max_length=64, default=new_secret, db_index=True, blank=True, help_text="Of its Atom feed. Empty if revoked."
    )
    origin = models.TextField(help_text="The site's address as its member reached it, for the links in messages.")
    error = models.TextField(blank=True, help_text="Why the view could not be applied to the last run with news.")

    objects = WatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "watches"

    def __str__(self) -> str:
        return self.name

    @property
    def corpus(self) -> Corpus:
        return self.member.corpus

    def link(self, page: str, *arguments: object) -> str:
        """The whole address of one of the site's pages."""
        return (settings.PUBLIC_URL or self.origin) + reverse(page, args=arguments)

    @property
    def atom_url(self) -> str | None:
        return self.link("watch-atom", self.secret) if self.secret else None
