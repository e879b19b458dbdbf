"""What a run's events are filtered, counted and sorted by, as arrays.

A done run never changes, so these are packed once, when it ends. Any mix of filters then takes milliseconds with exact
counts, where SQL would need an index for each filter, paid for by every run, and would still group every row.
"""

import datetime
from bisect import bisect_left
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec import Struct

from eventsite import bulk
from extraction.models import Catalogue, Run
from extraction.packing import pack, unpack

NUMBERS = ("rank", "story", "size", "day", "negated", "planned")
TEXTS = ("entity", "object", "location", "category", "change")
NO_DAY = 0
RUNS_IN_MEMORY = 4  # 300,000 events take about 50 MB.

QUERY = """
    SELECT array_agg(rank), array_agg(story), array_agg(size),
           array_agg(coalesce(coalesce(date, reported) - date '0001-01-01' + 1, 0)),
           array_agg(negated), array_agg(planned),
           array_agg(entity), array_agg(object), array_agg(location), array_agg(category), array_agg(change),
           array_agg(hashtextextended(key, 0)), json_agg(keywords)
    FROM extraction_event event LEFT JOIN LATERAL (
        SELECT (SELECT (published_at AT TIME ZONE %(zone)s)::date FROM corpora_document WHERE id = document_id)
        FROM extraction_mention WHERE date IS NULL AND event_id = event.id AND position = 0 OFFSET 0
    ) report(reported) ON true
    WHERE run_id = %(run)s"""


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
    return _loaded(run.pk, run.job.created_at)


def store_columns(run: Run) -> None:
    query = "INSERT INTO extraction_catalogue (run_id, data) VALUES (%s, %b) ON CONFLICT DO NOTHING RETURNING run_id"
    bulk.select(query, [run.pk, pack(_gathered(run))])


@lru_cache(RUNS_IN_MEMORY)
def _loaded(run_id: int, launched: datetime.datetime) -> Columns:
    """`launched` tells the run from another that has its id once a backup is restored."""
    if not Catalogue.objects.filter(run=run_id).exists():
        store_columns(Run.objects.get(pk=run_id))
    [(data,)] = bulk.select("SELECT data FROM extraction_catalogue WHERE run_id = %s", [run_id])
    return unpack(data, Columns)


def _gathered(run: Run) -> Columns:
    [row] = bulk.select(QUERY, {"run": run.pk, "zone": run.time_zone})
    found = {name: values or [] for name, values in zip((*NUMBERS, *TEXTS, "keys", "keywords"), row, strict=True)}
    order, keys = np.argsort(found["rank"]), np.array(found["keys"], np.int64)
    words = sorted({"", *chain(*(found[name] for name in TEXTS)), *chain.from_iterable(found["keywords"])})
    places = {word: place for place, word in enumerate(words)}

    def table(values: list[str], width: int = 1) -> np.ndarray:
        return np.array([places[value] for value in values], np.int32).reshape(-1, width)[order]

    width = max([1, *map(len, found["keywords"])])
    keywords = [word for some in found["keywords"] for word in some + [""] * (width - len(some))]
    return Columns(
        **{name: np.array(found[name], np.int32)[order] for name in NUMBERS},
        keys=np.sort(keys),
        key_stories=np.array(found["story"], np.int32)[np.argsort(keys)],
        words=words,
        texts={name: table(found[name]) for name in TEXTS} | {"keywords": table(keywords, width)},
    )
