"""The product itself, on a site made for one benchmark. Import this before any model: it sets Django up."""

import argparse
import atexit
import contextlib
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import django

_site = contextlib.ExitStack()
HOME = Path(_site.enter_context(tempfile.TemporaryDirectory(prefix="eventsite-benchmark-")))
atexit.register(_site.close)  # Now, so that it runs before the folder's own clean-up at exit.
os.environ.update(EVENTSITE_HOME=str(HOME), DJANGO_SETTINGS_MODULE="eventsite.settings")
for outside in ("DATABASE_URL", "CELERY_BROKER_URL", "EVENTSITE_URL"):  # A benchmark never touches a real site.
    os.environ.pop(outside, None)
django.setup()

from annotation.gold.importing import import_gold  # noqa: E402
from corpora.imports.service import start_import  # noqa: E402
from corpora.models import Corpus  # noqa: E402
from corpora.readers.paths import files_at  # noqa: E402
from corpora.services import create_corpus  # noqa: E402
from eventsite import database  # noqa: E402
from eventsite.first_account import first_account  # noqa: E402
from eventsite.jobs.local import complete  # noqa: E402
from eventsite.jobs.services import without_workers  # noqa: E402
from extraction.models import Run  # noqa: E402
from extraction.runs.services import build_names, launch_run  # noqa: E402

_site.enter_context(database.connected())
database.migrate_if_needed()


def data_folder(description: str | None) -> Path:
    """The one argument that a benchmark takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    return parser.parse_args().data


@without_workers()
def corpus_of(path: Path, kind: str, gold: Sequence[Path] = ()) -> Corpus:
    corpus = create_corpus(first_account(), path.name, kind)
    job = start_import(corpus, first_account(), files_at([path])).job
    assert job
    complete(job)
    corpus.refresh_from_db()
    if gold:
        import_gold(corpus, first_account(), [(file.name, file.read_bytes()) for file in gold])
    return corpus


@without_workers()
def add_names(corpus: Corpus, news: Corpus) -> None:
    complete(build_names(corpus, first_account(), news))


@without_workers()
def run_on(corpus: Corpus, preset: str = "default", titles: Corpus | None = None, **settings: Any) -> Run:
    run = launch_run(corpus, first_account(), preset, settings, titles=titles)
    complete(run.job)
    return Run.objects.get(pk=run.pk)
