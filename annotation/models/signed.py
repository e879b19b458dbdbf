from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models


class Signed(models.Model):
    """Somebody's work, which outlives their account and keeps their name."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


def signature(user: User | None) -> dict[str, Any]:
    return {"author": user, "author_name": user.username if user else ""}
