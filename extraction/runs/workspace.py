"""The `extraction.pipeline.method.Workspace` of a real run: everything is in PostgreSQL, so workers share no disk."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.db.models import F
from django.db.models.functions import Left

from corpora.lexicon import Term
from corpora.models import Document
from eventsite import bulk
from eventsite.errors import Refusal
from eventsite.jobs.plans import Progress
from extraction.models import Handover, Run
from extraction.pipeline.method import Documents, Finding, MethodSettings
from extraction.pipeline.packing import pack, unpack
from extraction.runs import cache, shards
from extraction.runs.methods import method_named, settings_of

T = TypeVar("T")
SHARDS, FACTS, FINDINGS = "run/shard/", "run/facts/", "run/findings/"
BATCH_ROWS = 30_000  # Events and mentions that one step stores.


class DatabaseWorkspace:
    def __init__(self, run: Run, step: int = 0, progress: Progress = lambda fraction: None) -> None:
        self.run, self.step, self.on_progress, self.written = run, step, progress, 0

    @cached_property
    def settings(self) -> MethodSettings:
        return settings_of(method_named(self.run.method), self.run.preset, self.run.settings)

    @cached_property
    def shards(self) -> int:
        return len(self.names(SHARDS))

    def documents(self, shard: int) -> Documents:
        return shards.read(self.get(f"{SHARDS}{shard}", shards.Shard))

    def terms(self) -> list[Term]:
        [(terms,)] = bulk.select("SELECT terms::text FROM extraction_snapshot WHERE run_id = %s", [self.run.pk])
        return msgspec.json.decode(terms, type=list[Term])

    def headlines(self) -> list[str]:
        if not self.run.last_title:
            return []
        if not self.run.titles_id:
            raise Refusal("The corpus that was to give more headlines has been deleted.")
        given = Document.objects.filter(corpus=self.run.titles_id, pk__lte=self.run.last_title)
        titles = given.filter(title_length__gt=0).values_list(Left("text", F("title_length")), flat=True)
        # A list of headlines is often imported as short texts without titles.
        return sorted(titles or given.values_list("text", flat=True))

    def put(self, name: str, value: Any) -> None:
        self.run.handovers.filter(name=name).delete()
        row = self.run.pk, self.run.job.stage, name, pack(value)
        bulk.copy_rows(Handover, ["run", "stage", "name", "data"], [row])

    def get(self, name: str, shape: type[T]) -> T:
        query = "SELECT data FROM extraction_handover WHERE run_id = %s AND name = %s"
        [(data,)] = bulk.select(query, [self.run.pk, name])
        return unpack(data, shape)

    def names(self, prefix: str) -> list[str]:
        return sorted(self.run.handovers.filter(name__startswith=prefix).values_list("name", flat=True))

    def cached(self, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        return cache.cached(self.run.corpus_id, version, texts, compute)

    def progress(self, fraction: float) -> None:
        self.on_progress(fraction)

    def report(self, **facts: Any) -> None:
        self._append(FACTS, facts)

    def emit(self, findings: Iterable[Finding]) -> None:
        batch, rows = [], 0
        for finding in findings:
            batch.append(finding)
            rows += 1 + len(finding.evidence)
            if rows >= BATCH_ROWS:
                self._append(FINDINGS, batch)
                batch, rows = [], 0
        if batch:
            self._append(FINDINGS, batch)

    def _append(self, prefix: str, value: Any) -> None:
        """Names sort by stage, step and turn, whichever step happened to finish first."""
        self.put(f"{prefix}{self.run.job.stage:03}/{self.step:06}/{self.written:06}", value)
        self.written += 1
