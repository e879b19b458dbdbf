"""A run's documents, put in an order that depends on the data alone and cut into shards."""

import numpy as np
from msgspec import Struct

from eventsite import bulk
from eventsite.errors import Refusal
from extraction.models import Run
from extraction.pipeline.documents import Documents, ShardSize

NO_TIME = np.iinfo(np.int64).min  # How NumPy stores NaT.


class Shard(Struct):
    ids: np.ndarray
    times: np.ndarray
    # Of the documents up to this id, only so many characters are read.
    openings_until: int = 0
    opening: int = 0


def cut(run: Run, size: ShardSize, only: list[int] | None = None) -> list[Shard]:
    """All the documents that the run sees, or only those with these ids."""
    [(packed,)] = bulk.select(
        """SELECT string_agg(int8send(id) || int8send(coalesce(floor(date_part('epoch', local))::int8, %(none)s))
                             || int8send(octet_length(text)), ''
                             ORDER BY published_at, external_id, digest)
           FROM corpora_document, LATERAL (SELECT published_at AT TIME ZONE %(zone)s AS local) clock
           WHERE corpus_id = %(corpus)s AND id <= %(last)s
             AND (%(only)b::int8[] IS NULL OR id = ANY(%(only)b::int8[]))
             AND (%(since)s::date IS NULL OR local::date >= %(since)s)
             AND (%(until)s::date IS NULL OR local::date <= %(until)s)""",
        {
            "corpus": run.corpus_id,
            "last": run.last_document,
            "zone": run.time_zone,
            "since": run.since,
            "until": run.until,
            "only": only,
            "none": int(NO_TIME),
        },
    )
    if not packed:
        raise Refusal("No document is dated within the chosen days.")
    ids, seconds, lengths = np.frombuffer(packed, ">i8").astype(np.int64).reshape(-1, 3).T
    times = seconds.astype("datetime64[s]")
    return [Shard(ids[part], times[part]) for part in size.cut(lengths)]


def read(shard: Shard) -> Documents:
    ids = shard.ids.tolist()
    rows = bulk.select(
        """SELECT id, CASE WHEN id <= %(until)s THEN left(text, greatest(%(opening)s, title_length)) ELSE text END,
                  title_length
           FROM corpora_document WHERE id = ANY(%(ids)b)""",
        {"ids": ids, "until": shard.openings_until, "opening": shard.opening},
    )
    by_id = {row[0]: row for row in rows}
    return Documents(ids, [by_id[i][1] for i in ids], [by_id[i][2] for i in ids], shard.times)
