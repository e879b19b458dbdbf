from django.db import models


class Address(models.Model):
    """Somewhere that the server may call. Others than site administrators know it by its name alone."""

    class Kind(models.TextChoices):
        FEED = "feed", "A feed to poll"
        ALERTS = "alerts", "A place to send alerts"

    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=100, help_text="What people choose it by. Every user can see this.")
    url = models.CharField(max_length=4000, help_text="Only site administrators can see this.")
    private = models.BooleanField(default=False, help_text="A feed's host name may lead to a private network.")
    error = models.TextField(blank=True, help_text="Why the last message failed, in Apprise's words.")

    class Meta:
        verbose_name_plural = "addresses"
        constraints = [models.UniqueConstraint(fields=["kind", "name"], name="one_address_of_a_name")]

    def __str__(self) -> str:
        return self.name
