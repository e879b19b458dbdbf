"""Searching a run's events. Each word may fall in any slot of an event, or in any of its posts or its sentence.

A run's first search reads those texts into memory. PostgreSQL would read the whole corpus for every word.
"""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from eventsite import bulk
from eventsite.batching import batched
from eventsite.web.search import search_terms
from extraction.exploring.columns import Columns, Edition, loaded
from extraction.exploring.texts import Texts
from extraction.models import Run
from extraction.pipeline.findings import Slot

SLOTS = ("entity", "entity_name", "keywords", "trigger", "object", "object_name", "location")
RUNS_IN_MEMORY = 2
MENTIONS_IN_A_BATCH = 20_000
WHOLE = 2**31 - 1  # The end of a span that runs to the end of its text.
MENTIONS = f"""
    SELECT string_agg(int8send(document_id) || int8send(event_id)
                      || int8send(CASE WHEN sentence THEN spans[2] ELSE 0 END)
                      || int8send(CASE WHEN sentence THEN spans[3] ELSE {WHOLE} END), '')
    FROM extraction_mention, LATERAL (SELECT %(sentences)s AND spans[1] = {Slot.SENTENCE.value}) wanted(sentence)
    WHERE run_id = %(run)s"""
EVENTS = "SELECT string_agg(int8send(id) || int8send(rank), '') FROM extraction_event WHERE run_id = %(run)s"

_reading = threading.Lock()  # Searches that arrive together wait for one reading of the texts.


class Reports(NamedTuple):
    """The two arrays have an item for each mention."""

    texts: Texts
    text_numbers: np.ndarray
    rows: np.ndarray  # Of the run's columns.


def rows_matching(run: Run, columns: Columns, query: str) -> np.ndarray:
    """Which rows hold every term."""
    matching = np.ones(len(columns.rank), bool)
    for term in dict.fromkeys(search_terms(query)):
        with _reading:
            reports = _reports(Edition.of(run), run.shape.in_one_sentence)
        words_with_term = columns.searchable_words.holding(term)
        with_term = np.any([words_with_term[columns.texts[slot]].any(axis=1) for slot in SLOTS], axis=0)
        mentions_with_term = reports.texts.holding(term)[reports.text_numbers]
        with_term[reports.rows[mentions_with_term]] = True
        matching &= with_term
        if not matching.any():
            break
    return matching


@lru_cache(RUNS_IN_MEMORY)
def _reports(edition: Edition, sentences: bool) -> Reports:
    parameters = {"run": edition.run_id, "sentences": sentences}
    mentions = _integers(MENTIONS, parameters, width=4)
    document_ids, event_ids, starts, ends = mentions[np.argsort(mentions[:, 0], kind="stable")].T

    # Copies of a post, and the triples of one sentence, share one text.
    numbers: dict[str, int] = {}
    text_numbers = [numbers.setdefault(text, len(numbers)) for text in _quoted(document_ids, starts, ends)]

    events = _integers(EVENTS, parameters, width=2)
    ids, ranks = events[np.argsort(events[:, 0])].T
    mention_ranks = ranks[np.searchsorted(ids, event_ids)]
    rows = np.searchsorted(loaded(edition).rank, mention_ranks)
    return Reports(Texts(numbers), np.array(text_numbers, np.int32), rows.astype(np.int32))


def _integers(query: str, parameters: dict[str, int], width: int) -> np.ndarray:
    [(packed,)] = bulk.select(query, parameters)
    return np.frombuffer(packed or b"", ">i8").astype(np.int64).reshape(-1, width)


def _quoted(document_ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Iterator[str]:
    for batch in batched(zip(document_ids.tolist(), starts.tolist(), ends.tolist(), strict=True), MENTIONS_IN_A_BATCH):
        ids = list(dict.fromkeys(document_id for document_id, _, _ in batch))
        texts = dict(bulk.select("SELECT id, text FROM corpora_document WHERE id = ANY(%b::bigint[])", [ids]))
        for document_id, start, end in batch:
            yield texts.get(document_id, "")[start:end]
