"""What a run's events are filtered, counted and sorted by, as arrays.

These are packed once, when a run ends. Any mix of filters then takes milliseconds with exact counts, where SQL would
need an index for each filter, paid for by every run, and would still group every row.
"""

import datetime
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np
from django.db import transaction

from eventsite import bulk
from extraction.exploring.counting import EMPTY
from extraction.exploring.places import Places
from extraction.exploring.texts import Texts
from extraction.models import Catalogue, Run
from extraction.pipeline.packing import pack, unpack

NO_DAY = NO_PARENT = 0
NO_TIME = np.iinfo(np.int64).max
UNKNOWN = -1  # The code of a text that no event has.
RUNS_IN_MEMORY = 4  # 300,000 events take about 60 MB.

# Each column of numbers: its SQL and its type.
NUMBERS: dict[str, tuple[str, type]] = {
    **{name: (name, np.int32) for name in ("rank", "story", "size")},
    **{name: (name, np.bool_) for name in ("negated", "planned", "main", "surged")},
    "parent": (f"coalesce(parent, {NO_PARENT})", np.int32),
    "day": (f"coalesce(coalesce(date, published) - date '0001-01-01' + 1, {NO_DAY})", np.int32),
    "reported": (f"coalesce(floor(date_part('epoch', first_reported))::bigint, {NO_TIME})", np.int64),
    "key": ("hashtextextended(key, 0)", np.int64),
}
TEXTS = ("entity", "trigger", "object", "entity_name", "object_name", "location", "place", "type", "category", "change")

AGGREGATES = ", ".join(f"array_agg({value})" for value in (*(sql for sql, _ in NUMBERS.values()), *TEXTS))
QUERY = f"""
    SELECT {AGGREGATES}, json_agg(keywords)
    FROM extraction_event event LEFT JOIN LATERAL (
        SELECT (SELECT (published_at AT TIME ZONE %(zone)s)::date FROM corpora_document WHERE id = document_id)
        FROM extraction_mention WHERE date IS NULL AND event_id = event.id AND position = 0 OFFSET 0
    ) report(published) ON true
    WHERE event.id = ANY(%(ids)s::bigint[])"""


class Columns(msgspec.Struct, dict=True):
    """One row an event, best first."""

    rank: np.ndarray
    story: np.ndarray
    size: np.ndarray
    negated: np.ndarray
    planned: np.ndarray
    main: np.ndarray
    surged: np.ndarray
    parent: np.ndarray
    day: np.ndarray  # The ordinal of its date or, failing that, of the day of its most telling document.
    reported: np.ndarray  # The time of its first report, in seconds from 1970.
    key: np.ndarray  # Hashed.
    words: list[str]  # Sorted, so the first is the empty text. A text's place here is its code.
    texts: dict[str, np.ndarray]  # Codes, as a table: `keywords` has several to a row, the others one.

    def code(self, text: str) -> int:
        place = bisect_left(self.words, text)
        return place if self.words[place : place + 1] == [text] else UNKNOWN

    def holds(self, column: str, text: str) -> np.ndarray:
        return np.asarray((self.texts[column] == self.code(text)).any(axis=1))

    def taken(self, rows: np.ndarray) -> "Columns":
        """A copy of some rows."""
        numbers = {name: getattr(self, name)[rows] for name in NUMBERS}
        texts = {name: table[rows] for name, table in self.texts.items()}
        return Columns(**numbers, words=list(self.words), texts=texts)

    @property
    def has_main_events(self) -> bool:
        return bool(self.main.any())

    @property
    def story_count(self) -> int:
        """How many happenings there are, besides developments. Where there are main events, only theirs count."""
        counted = self.main if self.has_main_events else self.parent == NO_PARENT
        return int(np.count_nonzero(np.bincount(self.story[counted])))

    @cached_property
    def shares_story(self) -> np.ndarray:
        """Which rows are not the only report of their story."""
        return np.bincount(self.story)[self.story] > 1

    @cached_property
    def searchable_words(self) -> Texts:
        return Texts(self.words)

    @cached_property
    def places(self) -> Places:
        return Places(self.words, self.texts["location"][:, 0], self.texts["place"][:, 0])


class Edition(NamedTuple):
    """What anything that is kept in memory about a run is filed under."""

    run_id: int
    launched: datetime.datetime  # Tells the run from another that has its id once a backup is restored.
    number: int

    @classmethod
    def of(cls, run: Run) -> "Edition":
        return cls(run.pk, run.job.created_at, run.edition)


def columns_of(run: Run) -> Columns:
    return loaded(Edition.of(run))


def store_columns(run: Run, columns: Columns) -> None:
    query = """INSERT INTO extraction_catalogue (run_id, data) VALUES (%s, %b)
               ON CONFLICT (run_id) DO UPDATE SET data = excluded.data RETURNING run_id"""
    bulk.select(query, [run.pk, pack(columns)])


@lru_cache(RUNS_IN_MEMORY)
def loaded(edition: Edition) -> Columns:
    """Columns that are missing, or that another version packed, are made again."""
    if Catalogue.objects.filter(run=edition.run_id).exists():
        for (data,) in bulk.select("SELECT data FROM extraction_catalogue WHERE run_id = %s", [edition.run_id]):
            with suppress(msgspec.ValidationError):
                return unpack(data, Columns)
    with transaction.atomic():
        # The lock keeps a deletion of documents from ending between reading the events and storing their columns.
        run = Run.objects.select_for_update(no_key=True).get(pk=edition.run_id)
        columns = joined([gathered(run, list(run.events.values_list("pk", flat=True)))])
        store_columns(run, columns)
    return columns


def gathered(run: Run, ids: list[int]) -> Columns:
    """The columns of some of a run's events, with nothing sorted yet: a piece for `joined`."""
    listed = "{" + ",".join(map(str, ids)) + "}"  # psycopg takes far longer over a list.
    [row] = bulk.select(QUERY, {"ids": listed, "zone": run.time_zone})
    found = {name: values or [] for name, values in zip((*NUMBERS, *TEXTS, "keywords"), row, strict=True)}
    codes = {"": EMPTY}

    def table(values: list[str], width: int = 1) -> np.ndarray:
        return np.array([codes.setdefault(value, len(codes)) for value in values], np.int32).reshape(-1, width)

    width = max([1, *map(len, found["keywords"])])
    keywords = [word for some in found["keywords"] for word in some + [""] * (width - len(some))]
    texts = {name: table(found[name]) for name in TEXTS} | {"keywords": table(keywords, width)}
    numbers: dict[str, np.ndarray] = {name: np.array(found[name], kind) for name, (_, kind) in NUMBERS.items()}
    return Columns(**numbers, words=list(codes), texts=texts)


def joined(pieces: Sequence[Columns]) -> Columns:
    """The pieces as one, sorted. A piece may be `gathered`, or `taken` from columns that were joined before."""
    numbers = {name: np.concatenate([getattr(piece, name) for piece in pieces]) for name in NUMBERS}
    by_rank = np.argsort(numbers["rank"], kind="stable")
    words, codes = _sorted_once(list(chain.from_iterable(piece.words for piece in pieces)))
    recodings = np.split(codes, np.cumsum([len(piece.words) for piece in pieces[:-1]], dtype=int))

    def table(name: str) -> np.ndarray:
        tables = [recoding[piece.texts[name]] for recoding, piece in zip(recodings, pieces, strict=True)]
        width = max(part.shape[1] for part in tables)
        return np.concatenate([widened(part, width) for part in tables])[by_rank]

    return Columns(
        **{name: numbers[name][by_rank] for name in NUMBERS},
        words=words,
        texts={name: table(name) for name in (*TEXTS, "keywords")},
    )


def _sorted_once(words: list[str]) -> tuple[list[str], np.ndarray]:
    """The distinct words in order, and each word's place among them. The stable sort is quick on sorted stretches."""
    every = np.array(words, np.dtypes.StringDType())
    order = every.argsort(kind="stable")
    in_order = every[order]
    is_new = np.append(True, in_order[1:] != in_order[:-1])
    codes = np.empty(len(words), np.int32)
    codes[order] = is_new.cumsum() - 1
    return in_order[is_new].tolist(), codes


def widened(table: np.ndarray, width: int) -> np.ndarray:
    """With empty cells added, up to that many in a row."""
    return np.pad(table, ((0, 0), (0, max(width - table.shape[1], 0))), constant_values=EMPTY)
