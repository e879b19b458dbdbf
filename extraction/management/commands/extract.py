import contextlib
import gc
import os
import signal
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils.module_loading import import_string

from corpora.access import Right, corpora_for
from corpora.dictionaries.files import import_file
from corpora.imports.arguments import add_reading_arguments, options_from
from corpora.imports.service import start_import
from corpora.models import Corpus, Dictionary
from corpora.readers.options import Options
from corpora.readers.paths import files_at
from corpora.services import change_corpus, create_corpus, delete_corpus
from eventsite.cores import OBJECTS_BETWEEN_COLLECTIONS
from eventsite.errors import Refusal
from eventsite.first_account import first_account
from eventsite.jobs.chores import do_parting_chores
from eventsite.jobs.local import complete
from eventsite.jobs.models import Job
from eventsite.jobs.services import without_workers
from extraction.languages.registry import LANGUAGES
from extraction.lasting.current import current_run, has_settings
from extraction.management.terminal import ProgressLine, printable
from extraction.methods.interface import Method
from extraction.methods.registry import language_for, method_for, method_named
from extraction.models import Run
from extraction.runs.services import build_names, launch_run, launch_update
from extraction.updating.keeping_up import delete_superseded_updates

REJECTIONS_SHOWN = 5


class Command(BaseCommand):
    help = "Import files into a corpus, run a method on them, and print or save the events."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        methods = parser.add_subparsers(dest="method", required=True)
        tweets = methods.add_parser("tweets", help="posts, by the Latent Event Model")
        tweets.add_argument("--news", type=Path, metavar="FILE", help="news of the same days, to take names from")
        tweets.add_argument("--events", metavar="E", help="at most this many events (default: the data decides)")
        news = methods.add_parser("news", help="articles, by the three-level model")
        news.add_argument("--titles", type=Path, metavar="FILE", help="more headlines, for the sentence level")
        news.add_argument("--thesaurus", type=Path, metavar="FILE", help="a Tongyici Cilin file, to widen triggers")
        for name, method in methods.choices.items():
            method.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a file or a folder")
            method.add_argument("--preset", choices=list(method_named(name).presets))
            method.add_argument("--language", default="", choices=["", *LANGUAGES], help="default: told from the text")
            method.add_argument("--seed", metavar="N", help="the same seed gives the same events (default: 0)")
            method.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="any other setting")
            method.add_argument("--corpus", metavar="NAME", help="add to this corpus, made if need be, and update it")
            method.add_argument(
                "--output", type=Path, metavar="OUT", help="a .jsonl, .csv, .xlsx, .nt, .geojson or .html file"
            )
            add_reading_arguments(method)

    def handle(self, *args: Any, **options: Any) -> None:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        # Whatever can be refused is refused before the long work.
        changes, reading = _changes(options), options_from(options)
        method, preset = method_named(options["method"]), options["preset"] or "default"
        method.settings(preset, changes)
        _check_paths(options)
        self.user, self.show, self.method = first_account(), ProgressLine(self.stderr), method
        with without_workers():
            corpus = self.imported(options["files"], method.kind, reading, options["corpus"], options["language"])
            if options.get("thesaurus"):
                for name, file in files_at([options["thesaurus"]]):
                    import_file(corpus, Dictionary.Kind.THESAURUS, name, file.read())
            if options.get("news"):
                complete(build_names(corpus, self.user, self.reference(options["news"])), self.show)
            titles = self.reference(options["titles"]) if options.get("titles") else None
            if options["corpus"]:
                asked = (preset, changes) if options["preset"] or changes else None
                run = self.updated(corpus, asked, titles)
                do_parting_chores()
            else:
                run = launch_run(corpus, self.user, preset, changes, titles=titles)
                complete(run.job, self.show)
        run.refresh_from_db()
        self.report(run, options["output"])

    def report(self, run: Run, output: Path | None) -> None:
        # Imported late, so that the import of documents does not wait for them.
        from extraction.exports import save_events
        from extraction.management.report import summary, table

        if output:
            save_events(output, run)
        else:
            self.stdout.write(table(run))
        self.say(*summary(run))

    def updated(self, corpus: Corpus, asked: tuple[str, dict[str, Any]] | None, titles: Corpus | None) -> Run:
        """With the corpus's own settings, unless others are asked for, which then become its own."""
        under_way = list(corpus.runs.filter(trial=False, job__state__in=Job.ACTIVE).order_by("pk"))
        for run in under_way:
            with contextlib.suppress(Refusal):
                complete(run.job, self.show)
        corpus.refresh_from_db()
        current = current_run(corpus.pk)
        preset, changes = asked or ((current.preset, None) if current else ("default", {}))
        chosen = {} if changes is None else msgspec.to_builtins(method_for(corpus.kind).settings(preset, changes))
        if current and has_settings(current, preset, chosen) and not titles:
            if current in under_way and current.last_document == corpus.last_document:
                return current
            run = launch_update(corpus, self.user)
        else:
            run = launch_run(corpus, self.user, preset, changes, titles=titles, pin=bool(asked), is_update=not asked)
        complete(run.job, self.show)
        delete_superseded_updates()
        return run

    def corpus_named(self, name: str, kind: str) -> Corpus | None:
        found = list(corpora_for(self.user, Right.ANALYSE).filter(name=name))
        if len(found) > 1:
            raise Refusal(f"{len(found)} corpora are called “{name}”. Rename all but one.")
        if found and found[0].kind != kind:
            raise Refusal(f"“{name}” is a corpus for `extract {method_for(found[0].kind).name}`.")
        return next(iter(found), None)

    def imported(
        self, paths: list[Path], kind: str, reading: Options, name: str | None = None, language: str = ""
    ) -> Corpus:
        """Into the corpus of this name if there is one, and otherwise into a new one."""
        existing = self.corpus_named(name, kind) if name else None
        new_name = printable(name or ", ".join(path.resolve().name for path in paths))[:200]
        corpus = existing or create_corpus(self.user, new_name, kind, reading.time_zone)
        if language:
            change_corpus(corpus, language=language)

        loads = _loads(self.method, language)

        def show_and_load(job: Job) -> None:
            """An import takes one core. Meanwhile this one loads what the run's helpers will inherit."""
            self.show(job)
            for load in loads:
                if not Job.objects.filter(pk=job.pk, state__in=Job.ACTIVE).exists():
                    break
                with _interrupts_put_off():
                    load()

        try:
            upload = start_import(corpus, self.user, files_at(paths), reading)
            assert upload.job
            complete(upload.job, show_and_load)
        except (Refusal, KeyboardInterrupt):
            if not existing:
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


def _loads(method: Method[Any], code: str) -> Iterator[Callable[[], object]]:
    """In small pieces, so that a short import is not kept waiting."""
    language = language_for(method, code)
    yield partial(method.pipeline, language)
    yield partial(method.models, language)
    for stage in method.pipeline(language).stages:
        yield from stage.loads
    for name in (settings.JOB_PLANS[Job.Kind.RUN], *settings.CURRENT_RUN_LISTENERS):
        yield partial(import_string, name)


@contextlib.contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Ctrl-C takes effect afterwards. In the middle of importing a library it may come out as any error."""
    caught: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = {number: signal.signal(number, lambda sent, _: caught.append(sent)) for number in stops}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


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
        from extraction.exports import extension_of

        extension_of(output)
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise Refusal(f"{output} is one of the files to be read. Choose another name for the output.")
        if output.is_dir() or not os.access(output if output.exists() else output.parent, os.W_OK):
            raise Refusal(f"{output} cannot be written. Check that its folder exists and is yours.")
