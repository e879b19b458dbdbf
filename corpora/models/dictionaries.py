from hashlib import blake2b

from django.contrib.postgres.fields import ArrayField
from django.db import models

from corpora.models.corpus import Corpus


class Dictionary(models.Model):
    """A corpus has at most one of each kind. `corpora.lexicon.Term` says what the entries of each kind hold."""

    class Kind(models.TextChoices):
        NAMES = "names"
        BLOCKED = "blocked", "Blocked words"
        TRIGGERS = "triggers"
        THESAURUS = "thesaurus"
        SEGMENTATION = "segmentation"
        TYPES = "types", "Event types"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="dictionaries")
    kind = models.CharField(max_length=16, choices=Kind)

    class Meta:
        verbose_name_plural = "dictionaries"
        constraints = [models.UniqueConstraint(fields=["corpus", "kind"], name="one_dictionary_of_a_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()


class Entry(models.Model):
    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="entries", db_index=False)
    text = models.CharField(max_length=200, db_collation="C")
    type = models.CharField(max_length=16, blank=True)
    aliases = ArrayField(models.TextField(), default=list, blank=True)
    count = models.PositiveIntegerField(default=0, help_text="How often the news that it was built from names it.")
    edited = models.BooleanField(default=False, help_text="A person's word, which rebuilding never overwrites.")
    removed = models.BooleanField(default=False, help_text="Deleted by a person, and kept so that it stays deleted.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["dictionary", "text"], name="one_entry_for_a_text")]

    def __str__(self) -> str:
        return self.text

    @property
    def version(self) -> str:
        """Changes whenever the entry does, so that an editor can say which state they saw."""
        return blake2b(repr((self.text, self.type, self.aliases)).encode(), digest_size=8).hexdigest()
