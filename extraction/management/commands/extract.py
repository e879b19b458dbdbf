import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from corpora.dictionaries.files import import_file
from corpora.imports.arguments import add_reading_arguments, files_at, options_from
from corpora.imports.service import start_import
from corpora.models import Corpus, Dictionary
from corpora.readers.options import Options
from corpora.services import create_corpus, delete_corpus
from eventsite.errors import Refusal
from eventsite.first_account import first_account
from eventsite.jobs.local import complete
from eventsite.jobs.services import without_workers
from extraction.exports import extension_of, save_events
from extraction.management.terminal import ProgressLine, printable, summary, table
from extraction.methods.registry import method_named
from extraction.runs.services import build_names, launch_run

REJECTIONS_SHOWN = 5


class Command(BaseCommand):
    help = "Import files into a new corpus, run a method on them, and print or save the events."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        methods = parser.add_subparsers(dest="method", required=True)
        tweets = methods.add_parser("tweets", help="English posts, by the Latent Event Model")
        tweets.add_argument("--news", type=Path, metavar="FILE", help="news of the same days, to take names from")
        tweets.add_argument("--events", metavar="E", help="at most this many events (default: the data decides)")
        news = methods.add_parser("news", help="Chinese articles, by the three-level model")
        news.add_argument("--titles", type=Path, metavar="FILE", help="more headlines, for the sentence level")
        news.add_argument("--thesaurus", type=Path, metavar="FILE", help="a Tongyici Cilin file, to widen triggers")
        for name, method in methods.choices.items():
            method.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a file or a folder")
            method.add_argument("--preset", default="default", choices=list(method_named(name).presets))
            method.add_argument("--seed", metavar="N", help="the same seed gives the same events (default: 0)")
            method.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="any other setting")
            method.add_argument("--output", type=Path, metavar="OUT", help="a .jsonl, .csv, .xlsx or .nt file")
            add_reading_arguments(method)

    def handle(self, *args: Any, **options: Any) -> None:
        # Whatever can be refused is refused before the long work.
        changes, reading = _changes(options), options_from(options)
        method_named(options["method"]).settings(options["preset"], changes)
        _check_paths(options)
        self.user, self.show = first_account(), ProgressLine(self.stderr)
        with without_workers():
            corpus = self.imported(options["files"], method_named(options["method"]).kind, reading)
            if options.get("thesaurus"):
                for name, file in files_at([options["thesaurus"]]):
                    import_file(corpus, Dictionary.Kind.THESAURUS, name, file.read())
            if options.get("news"):
                complete(build_names(corpus, self.user, self.reference(options["news"])), self.show)
            titles = self.reference(options["titles"]) if options.get("titles") else None
            run = launch_run(corpus, self.user, options["preset"], changes, titles=titles)
            complete(run.job, self.show)
        run.refresh_from_db()
        if options["output"]:
            save_events(options["output"], run)
        else:
            self.stdout.write(table(run))
        self.say(*summary(run))

    def imported(self, paths: list[Path], kind: str, reading: Options) -> Corpus:
        name = printable(", ".join(path.resolve().name for path in paths))[:200]
        corpus = create_corpus(self.user, name, kind, reading.time_zone)
        try:
            upload = start_import(corpus, self.user, files_at(paths), reading)
            assert upload.job
            complete(upload.job, self.show)
        except (Refusal, KeyboardInterrupt):
            delete_corpus(corpus, corpus.name)
            raise
        upload.refresh_from_db()
        rejections = upload.rejections.order_by("pk")[:REJECTIONS_SHOWN]
        self.say(f"{upload}: {upload.summary}", *(f"  {row.file} {row.place}: {row.reason}" for row in rejections))
        return corpus

    def reference(self, path: Path) -> Corpus:
        return self.imported([path], Corpus.Kind.ARTICLES, Options())

    def say(self, *lines: str) -> None:
        for line in lines:
            self.stderr.write(printable(line), style_func=str)


def _changes(options: dict[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for pair in options["set"]:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"--set takes NAME=VALUE, not “{pair}”.")
        changes[name.replace("-", "_")] = value or None
    return changes | {name: options[name] for name in ("events", "seed") if options.get(name) is not None}


def _check_paths(options: dict[str, Any]) -> None:
    inputs = [*options["files"], *filter(None, map(options.get, ("news", "titles", "thesaurus")))]
    for path in inputs:
        if not path.exists():
            raise Refusal(f"{path}: there is no such file.")
    if output := options["output"]:
        extension_of(output)
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise Refusal(f"{output} is one of the files to be read. Choose another name for the output.")
        if output.is_dir() or not os.access(output if output.exists() else output.parent, os.W_OK):
            raise Refusal(f"{output} cannot be written. Check that its folder exists and is yours.")
