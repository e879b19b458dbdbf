from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from annotation.gold.importing import import_gold
from corpora.imports.service import start_import
from corpora.models import Corpus
from corpora.readers.paths import files_at
from corpora.services import create_corpus
from eventsite.first_account import first_account
from eventsite.jobs.local import work_through
from eventsite.jobs.services import without_workers
from extraction.runs.services import launch_run

FOLDER = Path(__file__).parents[2] / "demo"
ABOUT = "Written for Eventsite by a language model. None of these events happened, and the gold is model-labelled."
DEMOS = [
    ("Demo: invented Chinese news", Corpus.Kind.ARTICLES, "news.jsonl", ["news.gold.jsonl"]),
    ("Demo: invented tweets", Corpus.Kind.TWEETS, "tweets.jsonl", ["tweets.gold.jsonl", "tweets.labels.tsv"]),
]


class Command(BaseCommand):
    help = "Load the invented demo corpora with their gold events, and queue a run on each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="do not bring back a demo that has been deleted")

    def handle(self, *args: Any, **options: Any) -> None:
        loaded_before = settings.DATA_FOLDER / "demo-loaded"
        if options["once"] and loaded_before.exists():
            return
        for name, kind, documents, gold in DEMOS:
            if not Corpus.objects.filter(invented=True, kind=kind).exists():
                _load(first_account(), name, kind, documents, gold)
                if options["verbosity"]:
                    self.stdout.write(f"Loaded “{name}”.")
        loaded_before.touch()


@transaction.atomic
def _load(user: User, name: str, kind: str, documents: str, gold: list[str]) -> None:
    corpus = create_corpus(user, name, kind, description=ABOUT)
    Corpus.objects.filter(pk=corpus.pk).update(invented=True)
    with without_workers():
        upload = start_import(corpus, user, files_at([FOLDER / documents]))
    assert upload.job
    work_through(upload.job)
    corpus.refresh_from_db()
    import_gold(corpus, user, [(file, (FOLDER / file).read_bytes()) for file in gold], model_labelled=True)
    launch_run(corpus, user)
