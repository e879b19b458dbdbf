"""What is new since a release works on what that release stored."""

from corpora.deleting.services import undo_import
from corpora.models import Corpus, Document, Import
from extraction.lasting.current import current_run
from extraction.models import Event, Mention
from extraction.runs.services import launch_update
from tests.factories import finish


def test_every_stored_import_can_be_undone(upgraded):
    for upload in Import.objects.filter(imported__gt=0):
        assert undo_import(upload) == upload.imported
    assert [model.objects.count() for model in (Document, Event, Mention)] == [0, 0, 0]


def test_an_update_keeps_the_keys_of_stored_posts_events_and_marks_nothing(upgraded):
    corpus = Corpus.objects.filter(kind="tweets", runs__adopted_at__isnull=False).earliest("pk")
    before, update = current_run(corpus.pk), launch_update(corpus, None)
    assert finish(update.job).state == "done"
    assert set(update.events.values_list("key")) & set(before.events.values_list("key"))
    assert not update.events.exclude(change="").exists()
