from django.db import connection, models

from corpora.models.corpus import Corpus
from corpora.readers.links import link_of


class Document(models.Model):
    """A tweet or an article. Never changed, since offsets refer to its text, and deleted only by `corpora.deleting`.

    Foreign keys to it are DO_NOTHING without a constraint, so that COPY is fast and a corpus goes in one DELETE.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents", db_constraint=False, db_index=False)
    external_id = models.TextField(db_collation="C", help_text="The user's own id. Two texts may share one.")
    digest = models.BinaryField(help_text="A hash of what tells it from other documents with the same id.")
    text = models.TextField(help_text="An article is its title, a line break and its body.")
    title_length = models.IntegerField(default=0)
    published_at = models.DateTimeField(null=True)
    author = models.TextField(blank=True)
    category = models.TextField(blank=True)
    metadata = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "external_id", "digest"], name="no_second_copy")]
        indexes = [models.Index(fields=["corpus", "published_at", "id"], name="document_by_time")]

    def __str__(self) -> str:
        return self.external_id

    @property
    def title(self) -> str:
        return self.text[: self.title_length]

    @property
    def body(self) -> str:
        return self.text[self.title_length + 1 :] if self.title_length else self.text

    @property
    def link(self) -> str:
        return link_of(self.external_id, self.published_at, self.metadata)


class Volume(models.Model):
    """How many documents a corpus has in one hour of its own clock, so that charts never count documents."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="volume", db_index=False)
    day = models.DateField()
    hour = models.PositiveSmallIntegerField()
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "day", "hour"], name="one_count_an_hour")]

    def __str__(self) -> str:
        return f"{self.count} on {self.day} at {self.hour}"


def lock_documents(corpus: Corpus) -> None:
    """Take the sole right to add documents, for this transaction, so that their ids follow the order of commits."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [corpus.pk])
    corpus.refresh_from_db()


def count_new_documents(corpus: Corpus) -> None:
    """Bring the corpus's counts up to date with the documents added since `lock_documents`."""
    with connection.cursor() as cursor:
        cursor.execute(
            """WITH hours AS (
                   SELECT date_trunc('hour', published_at AT TIME ZONE %(zone)s) AS start, count(*), max(id) AS last
                   FROM corpora_document WHERE corpus_id = %(corpus)s AND id > %(after)s GROUP BY 1),
               volume AS (
                   INSERT INTO corpora_volume (corpus_id, day, hour, count)
                   SELECT %(corpus)s, start::date, extract(hour FROM start), count FROM hours WHERE start IS NOT NULL
                   ON CONFLICT (corpus_id, day, hour) DO UPDATE SET count = corpora_volume.count + excluded.count)
               UPDATE corpora_corpus
               SET document_count = document_count + (SELECT coalesce(sum(count), 0) FROM hours),
                   last_document = greatest(last_document, (SELECT max(last) FROM hours))
               WHERE id = %(corpus)s""",
            {"corpus": corpus.pk, "zone": corpus.time_zone, "after": corpus.last_document},
        )
    corpus.refresh_from_db()


def recount_documents(corpus: Corpus) -> None:
    """Count again from nothing, after a change of time zone or a deletion. `last_document` never falls."""
    last_document = corpus.last_document
    corpus.volume.all().delete()
    Corpus.objects.filter(pk=corpus.pk).update(document_count=0, last_document=0)
    corpus.refresh_from_db()
    count_new_documents(corpus)
    Corpus.objects.filter(pk=corpus.pk).update(last_document=last_document)
    corpus.refresh_from_db()
