import pytest
from django.core.management import call_command

from annotation.scoring.scores import scores_of
from corpora.models import Corpus
from extraction.models import Run
from tests.factories import finish


@pytest.fixture(autouse=True)
def new_site(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def test_each_demo_is_marked_as_invented_and_gets_events_with_good_scores():
    call_command("demo")
    f1 = {}
    for run in Run.objects.filter(corpus__invented=True):
        assert finish(run.job).state == "done"
        run.refresh_from_db()
        f1[run.method] = scores_of(run).measures["strict" if run.method == "tweets" else "all"].f1
    assert f1["tweets"] > 0.7
    assert f1["news"] > 0.6


def test_the_demo_is_loaded_once_and_comes_back_only_when_asked_for():
    call_command("demo", once=True)
    call_command("demo")
    assert Corpus.objects.count() == 2
    Corpus.objects.all().delete()
    call_command("demo", once=True)
    assert Corpus.objects.count() == 0
    call_command("demo")
    assert Corpus.objects.count() == 2
