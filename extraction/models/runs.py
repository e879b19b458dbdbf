from django.db import models

from corpora.models import Corpus
from eventsite.jobs.models import Job
from extraction.methods.registry import method_named
from extraction.shapes.shape import Shape


class RunQuerySet(models.QuerySet["Run"]):
    def done(self) -> "RunQuerySet":
        """Only these have events that anybody may see."""
        return self.filter(job__state=Job.State.DONE)


class Run(models.Model):
    class Method(models.TextChoices):
        TWEETS = "tweets", "Latent Event Model"
        NEWS = "news", "Three-level model"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="runs")
    job = models.OneToOneField(Job, models.CASCADE, related_name="run")
    method = models.CharField(max_length=16, choices=Method)
    language = models.CharField(max_length=8, blank=True, help_text="The code of the language that it read.")
    preset = models.CharField(max_length=32)
    settings = models.JSONField(help_text="Every setting, the seed among them.")
    versions = models.JSONField(default=dict, help_text="Of Eventsite and of the libraries that the method uses.")
    model_hashes = models.JSONField(default=dict, help_text="The SHA-256 of each fitted file that it could use.")

    ranking = models.ForeignKey(
        "Ranking", models.SET_NULL, null=True, related_name="+", help_text="What it had learnt from verdicts."
    )
    last_document = models.BigIntegerField(help_text="It saw the corpus's documents up to this id.")
    time_zone = models.CharField(max_length=64, default="UTC")
    since = models.DateField(null=True, help_text="The first day of the documents that it saw.")
    until = models.DateField(null=True, help_text="The last day of the documents that it saw.")
    titles = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+", help_text="More headlines.")
    last_title = models.BigIntegerField(default=0)
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="The run that events are new or grown since."
    )
    added_after = models.BigIntegerField(null=True, help_text="Documents after this id make events new or grown.")
    trial = models.BooleanField(default=False, help_text="Its days or settings are not the corpus's own.")
    pinned = models.BooleanField(default=False, help_text="A person has made its settings the corpus's own.")
    adopted_at = models.DateTimeField(null=True, help_text="When its events became the corpus's current ones.")
    is_update = models.BooleanField(default=False, help_text="It is deleted once later ones supersede it.")
    continues = models.BigIntegerField(null=True, help_text="The run whose events it carried over, if it did.")
    preparation = models.CharField(max_length=32, blank=True, help_text="A hash of the input to its pre-processing.")

    document_count = models.PositiveBigIntegerField(default=0)
    event_count = models.PositiveBigIntegerField(default=0)
    story_count = models.PositiveBigIntegerField(default=0)
    edition = models.PositiveIntegerField(default=0, help_text="How often a deletion of documents has changed it.")
    facts = models.JSONField(default=dict, help_text="What the method reported: notes, trace, topics and the like.")

    objects = RunQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def shape(self) -> Shape:
        return method_named(self.method).shape

    @property
    def covers_all_days(self) -> bool:
        return not (self.since or self.until)

    @property
    def is_done(self) -> bool:
        return self.job.state == Job.State.DONE


class Snapshot(models.Model):
    """The dictionary entries that a run saw."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="snapshot")
    terms = models.JSONField(help_text="Each is a `corpora.lexicon.Term`.")

    def __str__(self) -> str:
        return f"The dictionaries of run {self.run_id}"


class DictionaryBuild(models.Model):
    """A job that fills the names of the job's corpus from a corpus of news."""

    job = models.OneToOneField(Job, models.CASCADE, related_name="dictionary_build")
    source = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Names from {self.source}"
