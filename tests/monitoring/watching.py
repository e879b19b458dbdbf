from monitoring.watches.services import add_watch
from tests.extraction.runs.running import corpus_with, run_on
from tests.factories import make_documents, make_member

ORIGIN = "http://testserver"


def watched(*texts, kind="tweets", **fields):
    """A viewer's watch on a corpus that has had its first run."""
    corpus = corpus_with(*texts or ["calm day"], kind=kind, name="Harbour")
    add(corpus)
    return add_watch(corpus, make_member(corpus, "viewer"), ORIGIN, **{"name": "Port"} | fields)


def add(corpus, *texts):
    make_documents(corpus, texts)
    run = run_on(corpus, settings={"triples": corpus.kind == "articles"})
    assert run.is_done, run.job.error
    return run


def told(watch):
    return sorted(watch.alerts.standing().values_list("kind", "headline"))
