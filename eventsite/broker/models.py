from django.db import models


class Message(models.Model):
    """A Celery message that no worker has taken yet."""

    queue = models.TextField()
    payload = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["queue", "id"], name="message_next_in_queue")]

    def __str__(self) -> str:
        return f"message {self.pk} in {self.queue}"
