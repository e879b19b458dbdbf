"""Taking over the pre-processing of the corpus's last run, when it had the very same input.

So a rerun, or a sweep over the model's settings, starts at the model. A corpus keeps one run's pre-processing.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from django.db import connection

from extraction.models import Handover, Run
from extraction.pipeline.packing import pack
from extraction.pipeline.stages import Preparation
from extraction.runs.shards import Shard
from extraction.runs.workspace import DatabaseWorkspace


def take_over(workspace: DatabaseWorkspace, preparation: Preparation[Any], shards: Sequence[Shard]) -> None:
    run = workspace.run
    given = preparation.key(workspace.settings), sorted(run.versions.items()), shards, workspace.terms()
    run.preparation = blake2b(pack([*given, workspace.headlines()]), digest_size=16).hexdigest()
    run.save(update_fields=["preparation"])
    if earlier := run.corpus.runs.done().filter(preparation=run.preparation).order_by("job__finished_at").last():
        with connection.cursor() as cursor:  # One statement, so it copies all or, if they have just gone, none.
            cursor.execute(
                """INSERT INTO extraction_handover (run_id, stage, name, data)
                   SELECT %s, stage, name, data FROM extraction_handover WHERE run_id = %s""",
                [run.pk, earlier.pk],
            )


def keep_only_preparation(run: Run, stages: int) -> None:
    """For a run that is done. Its first stage, which reads the documents, is not the method's."""
    run.handovers.exclude(stage__range=(1, stages)).delete()
    Handover.objects.filter(run__in=run.corpus.runs.done().exclude(pk=run.pk)).delete()
