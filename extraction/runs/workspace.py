"""The workspace of a run on the site: everything is in PostgreSQL, so workers share no disk."""

from collections.abc import Callable, Sequence
from functools import cached_property

import msgspec
from django.db.models import F
from django.db.models.functions import Left

from corpora.lexicon import Term
from corpora.models import Document
from eventsite import bulk
from eventsite.errors import Refusal
from eventsite.jobs.plans import Progress
from extraction.exploring.columns import Columns
from extraction.methods.registry import method_named
from extraction.models import Run
from extraction.pipeline.documents import Documents
from extraction.pipeline.packing import unpack
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.workspace import Channel, Step, Workspace
from extraction.runs import cache, shards

SHARDS = Channel("run/shard", shards.Shard)
COLUMNS = Channel("run/columns", Columns)


class DatabaseWorkspace(Workspace[MethodSettings]):
    def __init__(self, run: Run, step: Step, progress: Progress = lambda fraction: None) -> None:
        super().__init__(step)
        self.run, self.on_progress = run, progress

    @cached_property
    def settings(self) -> MethodSettings:
        return method_named(self.run.method).settings(self.run.preset, self.run.settings)

    @cached_property
    def shards(self) -> int:
        return len(self.names(f"{SHARDS.name}/"))

    def documents(self, shard: int) -> Documents:
        return shards.read(unpack(self.read(SHARDS.name_of(shard)), SHARDS.type))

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

    def cached(self, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        return cache.cached(self.run.corpus_id, version, texts, compute)

    def progress(self, fraction: float) -> None:
        self.on_progress(fraction)

    def write(self, name: str, data: bytes) -> None:
        statement = """INSERT INTO extraction_handover (run_id, stage, name, data) VALUES (%s, %s, %s, %b)
                       ON CONFLICT (run_id, name) DO UPDATE SET stage = excluded.stage, data = excluded.data"""
        bulk.execute(statement, [self.run.pk, self.step.stage, name, data])

    def read(self, name: str) -> bytes:
        query = "SELECT data FROM extraction_handover WHERE run_id = %s AND name = %s"
        [(data,)] = bulk.select(query, [self.run.pk, name])
        return data

    def names(self, prefix: str) -> list[str]:
        return sorted(self.run.handovers.filter(name__startswith=prefix).values_list("name", flat=True))
