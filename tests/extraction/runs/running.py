from extraction.models import Run
from extraction.runs.services import launch_run
from tests.factories import finish, make_corpus, make_documents


def corpus_with(*rows, **fields):
    corpus = make_corpus(**fields)
    make_documents(corpus, rows)
    return corpus


def finished(run):
    finish(run.job)
    return Run.objects.get(pk=run.pk)


def run_on(corpus, *arguments, **options):
    return finished(launch_run(corpus, None, *arguments, **options))


def by_entity(run, field):
    return dict(run.events.values_list("entity", field))
