"""The events of the run that an update continues, as arrays, and how they are copied into it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from eventsite import bulk
from extraction.lasting.marks import change_of
from extraction.models import Event, Mention, Run
from extraction.pipeline.findings import Evidence

NO_PARENT = 0
ROW = np.dtype(
    [
        ("id", ">i8"),
        ("rank", ">i4"),
        ("story", ">i4"),
        ("parent", ">i4"),
        ("size", ">i4"),
        ("importance", ">f8"),
        ("main", "?"),
    ]
)
PACKED_ROW = """int8send(id) || int4send(rank) || int4send(story) || int4send(coalesce(parent, 0)) || int4send(size)
                || float8send(importance) || boolsend(main)"""

REWRITTEN = ("id", "run_id", "rank", "story", "parent", "size", "importance", "change", "surged")
CARRY = """
    WITH moved AS (
        SELECT * FROM unnest(%(old)b::int8[], %(new)b::int8[], %(rank)b::int4[], %(story)b::int4[], %(parent)b::int4[],
                             %(size)b::int4[], %(importance)b::float8[])
                      AS moved(old, new, rank, story, parent, size, importance)),
    events AS (
        INSERT INTO extraction_event ({rewritten}, {copied})
        SELECT new, %(run)s, moved.rank, moved.story, nullif(moved.parent, 0), moved.size, moved.importance, '', false,
               {copied}
        FROM moved JOIN extraction_event event ON id = old)
    INSERT INTO extraction_mention (event_id, position, run_id, document_id, spans)
    SELECT new, position, %(run)s, document_id, spans FROM moved JOIN extraction_mention ON event_id = old"""


class OlderEvents(Struct):
    """A row for each, best first. `story` and `parent` are ranks."""

    id: np.ndarray
    rank: np.ndarray
    story: np.ndarray
    parent: np.ndarray
    size: np.ndarray
    importance: np.ndarray
    main: np.ndarray

    def rows(self, chosen: np.ndarray | slice) -> "OlderEvents":
        return OlderEvents(*(getattr(self, name)[chosen] for name in self.__struct_fields__))

    def row_of(self, rank: int) -> int:
        return int(np.searchsorted(self.rank, rank))


class Carried(Struct):
    """Some older events, with their ranks and sizes in the update."""

    events: OlderEvents
    gains: dict[int, list[Evidence]]  # The documents that a tuple takes in, by the older event's id.


def older_events(run_id: int) -> OlderEvents:
    query = f"SELECT coalesce(string_agg({PACKED_ROW}, ''), '') FROM extraction_event WHERE run_id = %s"
    [(packed,)] = bulk.select(query, [run_id])
    table = np.frombuffer(packed, ROW)
    table = table[np.argsort(table["rank"])]
    return OlderEvents(
        *(table[name].astype(table[name].dtype.newbyteorder("=")) for name in OlderEvents.__struct_fields__)
    )


def documents_among(run_id: int, events: OlderEvents, documents: Sequence[int]) -> dict[int, np.ndarray]:
    """For each row of `events` that has any of these documents: which."""
    query = "SELECT event_id, document_id FROM extraction_mention WHERE run_id = %s AND document_id = ANY(%b)"
    by_event = defaultdict(list)
    for event, document in bulk.select(query, [run_id, list(documents)]):
        by_event[event].append(document)
    rows = np.flatnonzero(np.isin(events.id, list(by_event))).tolist()
    return {row: np.array(by_event[int(events.id[row])], np.int64) for row in rows}


def in_parts(
    events: OlderEvents, gains: dict[int, list[Evidence]], weights: np.ndarray, count: int
) -> Iterator[Carried]:
    """At most `count` parts of about equal weight, each of events that are stored together."""
    by_id = np.argsort(events.id)
    weight_so_far = np.cumsum(weights[by_id])
    ends = np.searchsorted(weight_so_far, np.arange(1, count) * weights.sum() / count)
    for rows in np.split(by_id, ends):
        if len(rows):
            part = events.rows(rows)
            grown = part.id[np.isin(part.id, list(gains))].tolist()
            yield Carried(part, {event: gains[event] for event in grown})


def carry(run: Run, carried: Carried) -> list[int]:
    """Gives the new ids of the events that have gained documents."""
    events = carried.events
    ids = bulk.reserve_ids(Event, len(events.id))
    copied = [f'"{field.column}"' for field in Event._meta.concrete_fields if field.column not in REWRITTEN]
    arrays = {name: getattr(events, name).tolist() for name in ("rank", "story", "parent", "size", "importance")}
    statement = CARRY.format(rewritten=", ".join(REWRITTEN), copied=", ".join(copied))
    bulk.execute(statement, {"run": run.pk, "old": events.id.tolist(), "new": ids, **arrays})

    grown_rows = np.flatnonzero(np.isin(events.id, list(carried.gains))).tolist()
    mentions = []
    for row in grown_rows:
        gained = carried.gains[int(events.id[row])]
        first_free = int(events.size[row]) - len(gained)
        mentions += [
            (ids[row], position, run.pk, item.document, item.spans) for position, item in enumerate(gained, first_free)
        ]
        added = sum(item.document > (run.added_after or 0) for item in gained)
        Event.objects.filter(pk=ids[row]).update(change=change_of(added, known=True))
    bulk.copy_rows(Mention, ["event", "position", "run", "document", "spans"], mentions)
    return [ids[row] for row in grown_rows]
