"""What a run's events are filtered, counted and sorted by, as arrays.

A done run never changes, so these are packed once, when it ends. Any mix of filters then takes milliseconds with exact
counts, where SQL would need an index for each filter, paid for by every run, and would still group every row.
"""

import datetime
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec import Struct

from eventsite import bulk
from extraction.models import Catalogue, Run
from extraction.pipeline.packing import pack, unpack

NUMBERS = ("rank", "story", "size", "day", "negated", "planned")
TEXTS = ("entity", "trigger", "object", "location", "category", "change")
NO_DAY = 0
RUNS_IN_MEMORY = 4  # 300,000 events take about 50 MB.

QUERY = """
    SELECT array_agg(rank), array_agg(story), array_agg(size),
           array_agg(coalesce(coalesce(date, reported) - date '0001-01-01' + 1, 0)),
           array_agg(negated), array_agg(planned),
           array_agg(entity), array_agg(trigger), array_agg(object), array_agg(location),
           array_agg(category), array_agg(change),
           array_agg(hashtextextended(key, 0)), json_agg(keywords)
    FROM extraction_event event LEFT JOIN LATERAL (
        SELECT (SELECT (published_at AT TIME ZONE %(zone)s)::date FROM corpora_document WHERE id = document_id)
        FROM extraction_mention WHERE date IS NULL AND event_id = event.id AND position = 0 OFFSET 0
    ) report(reported) ON true
    WHERE event.id = ANY(%(ids)b::bigint[])"""


class Columns(Struct):
    """One row an event, best first."""

    rank: np.ndarray
    story: np.ndarray
    size: np.ndarray
    day: np.ndarray  # The ordinal of its date or, failing that, of the day of its most telling document.
    negated: np.ndarray
    planned: np.ndarray
    keys: np.ndarray  # Hashed and sorted, unlike the rest.
    key_stories: np.ndarray  # The story of each of `keys`.
    words: list[str]  # Sorted, so the first is the empty text.
    texts: dict[str, np.ndarray]  # Places in `words`, as a table: `keywords` has several to a row, the others one.

    def holds(self, column: str, text: str) -> np.ndarray:
        place = bisect_left(self.words, text)
        known = self.words[place : place + 1] == [text]
        return np.asarray((self.texts[column] == (place if known else -1)).any(axis=1))


def columns_of(run: Run) -> Columns:
    return _loaded(run.pk, run.job.created_at, run.edition)


def store_columns(run: Run, columns: Columns) -> None:
    query = "INSERT INTO extraction_catalogue (run_id, data) VALUES (%s, %b) ON CONFLICT DO NOTHING RETURNING run_id"
    bulk.select(query, [run.pk, pack(columns)])


@lru_cache(RUNS_IN_MEMORY)
def _loaded(run_id: int, launched: datetime.datetime, edition: int) -> Columns:
    """`launched` tells the run from another that has its id once a backup is restored."""
    if not Catalogue.objects.filter(run=run_id).exists():
        run = Run.objects.get(pk=run_id)
        store_columns(run, joined([gathered(run, list(run.events.values_list("pk", flat=True)))]))
    [(data,)] = bulk.select("SELECT data FROM extraction_catalogue WHERE run_id = %s", [run_id])
    return unpack(data, Columns)


def gathered(run: Run, ids: list[int]) -> Columns:
    """The columns of some of a run's events, with nothing sorted yet: a piece for `joined`."""
    [row] = bulk.select(QUERY, {"ids": ids, "zone": run.time_zone})
    found = {name: values or [] for name, values in zip((*NUMBERS, *TEXTS, "keys", "keywords"), row, strict=True)}
    places = {"": 0}

    def table(values: list[str], width: int = 1) -> np.ndarray:
        return np.array([places.setdefault(value, len(places)) for value in values], np.int32).reshape(-1, width)

    width = max([1, *map(len, found["keywords"])])
    keywords = [word for some in found["keywords"] for word in some + [""] * (width - len(some))]
    texts = {name: table(found[name]) for name in TEXTS} | {"keywords": table(keywords, width)}
    numbers = {name: np.array(found[name], np.int32) for name in NUMBERS}
    keys = np.array(found["keys"], np.int64)
    return Columns(**numbers, keys=keys, key_stories=numbers["story"], words=list(places), texts=texts)


def joined(pieces: Sequence[Columns]) -> Columns:
    numbers = {name: np.concatenate([getattr(piece, name) for piece in pieces]) for name in (*NUMBERS, "keys")}
    by_rank, by_key = np.argsort(numbers["rank"]), np.argsort(numbers["keys"])
    words = sorted(set(chain.from_iterable(piece.words for piece in pieces)))
    places = {word: place for place, word in enumerate(words)}
    moves = [np.array([places[word] for word in piece.words], np.int32) for piece in pieces]

    def table(name: str) -> np.ndarray:
        tables = [move[piece.texts[name]] for move, piece in zip(moves, pieces, strict=True)]
        width = max(part.shape[1] for part in tables)
        return np.concatenate([np.pad(part, ((0, 0), (0, width - part.shape[1]))) for part in tables])[by_rank]

    return Columns(
        **{name: numbers[name][by_rank] for name in NUMBERS},
        keys=numbers["keys"][by_key],
        key_stories=numbers["story"][by_key],
        words=words,
        texts={name: table(name) for name in (*TEXTS, "keywords")},
    )
