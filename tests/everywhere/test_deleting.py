from django.apps import apps

from corpora.models import Corpus
from corpora.services import delete_corpus
from tests.everywhere.world import BOTH_KINDS


@BOTH_KINDS
def test_deleting_a_corpus_leaves_no_row_of_it_in_any_table(world):
    for corpus in Corpus.objects.all():
        delete_corpus(corpus, corpus.name)
    labels = ("jobs", "corpora", "extraction", "annotation", "monitoring")
    ours = [model for app in labels for model in apps.all_models[app].values()]
    assert [model.__name__ for model in ours if model.objects.exists()] == ["Address"]  # Those are the site's.
