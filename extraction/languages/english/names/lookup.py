"""Looking a run's dictionary up in tweets."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from extraction.languages.english.names.dictionary import Name, Names
from extraction.languages.english.names.matching import Matches, enclosing_sizes, occurrences, without_overlaps
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.words.spelling import phrase_key
from extraction.languages.english.words.tokens import Shape
from extraction.pipeline.arrays import sums
from extraction.places.gazetteer import gazetteer

NEARBY = 12 * 3600  # Seconds within which a full name explains a short one.
CLEAR_LEAD = 0.6  # The share of the full names' uses in that time that one of them needs.


class Entries(Struct):
    """A dictionary's names, as columns."""

    texts: list[str]
    types: list[str]
    phrases: list[str]
    places: list[int]


class Phrases(Struct):
    """A dictionary's phrases, as columns beside those of its `Index`."""

    plain: list[str]
    written: list[str]
    names: list[int]
    entered: list[bool]


class Index(Struct):
    """What is needed to find a dictionary's phrases, as columns in the order of their keys."""

    keys: np.ndarray
    names: np.ndarray  # A row of `Entries`, or -1.
    floors: np.ndarray
    entered: np.ndarray  # A person's dictionary has it.
    is_demonym: np.ndarray
    short_for: dict[int, list[int]]
    longest: int
    only_tagged: bool  # A phrase that no person entered counts only where the tagger finds just that.
    is_place: np.ndarray  # These two are beside the entries.
    is_blocked: np.ndarray


class Found(NamedTuple):
    """Both have rows of the index."""

    possible: Matches  # Wherever a phrase stands. They overlap.
    listed: Matches  # Where it is taken for its name, in text order.


def compile_names(names: Names, written: dict[str, str], only_tagged: bool) -> tuple[Entries, Phrases, Index]:
    rows: dict[Name, int] = {}

    def row_of(name: Name | None) -> int:
        return rows.setdefault(name.final(), len(rows)) if name else -1

    keyed = sorted((phrase_key(phrase), phrase) for phrase in names)
    plain = [phrase for _, phrase in keyed]
    forms = [names[phrase] for phrase in plain]
    phrases = Phrases(
        plain=plain,
        written=[written.get(phrase, "") for phrase in plain],
        names=[row_of(form.name) for form in forms],
        entered=[form.entered for form in forms],
    )
    short_for = {
        number: list(dict.fromkeys(map(row_of, form.short_for))) for number, form in enumerate(forms) if form.short_for
    }
    entries = Entries(
        texts=[name.text for name in rows],
        types=[name.type for name in rows],
        phrases=[name.phrase for name in rows],
        places=[name.place for name in rows],
    )
    index = Index(
        keys=np.array([key for key, _ in keyed], np.uint64),
        names=np.array(phrases.names, np.int32),
        floors=np.array([form.floor for form in forms], np.uint8),
        entered=np.array(phrases.entered, bool),
        is_demonym=np.array([phrase in gazetteer().demonyms for phrase in plain], bool),
        short_for=short_for,
        longest=max((phrase.count(" ") + 1 for phrase in plain), default=0),
        only_tagged=only_tagged,
        is_place=np.array([kind == "place" for kind in entries.types], bool),
        is_blocked=np.array([kind == "blocked" for kind in entries.types], bool),
    )
    return entries, phrases, index


def look_up(tagged: Tagged, tagger_names: Matches, index: Index) -> Found:
    tokens = tagged.tokens
    possible = occurrences(tagged, index.keys, range(1, index.longest + 1))
    has_handle = sums(tokens.shape == Shape.HANDLE, possible.starts, possible.ends) > 0
    possible = possible.where(~has_handle | (possible.sizes == 1))
    if index.only_tagged:
        is_tagged = enclosing_sizes(possible, tagger_names, len(tokens.word)) == possible.sizes
        possible = possible.where(is_tagged | index.entered[possible.rows])
    chances = sums(tagged.tags.chance, possible.starts, possible.ends)
    sure = chances >= index.floors[possible.rows] * possible.sizes
    return Found(possible, without_overlaps(possible.where(sure), len(tokens.word)))


def names_meant(rows: np.ndarray, times: np.ndarray, index: Index) -> np.ndarray:
    """The entry for each use of a phrase, or -1.

    A short form stands for the full name that is used far more than its rivals at about the same time.
    """
    seconds = np.maximum(times.astype("datetime64[s]").view(np.int64), -(2**62))  # Undated posts share one moment.
    names = index.names[rows]
    short = np.isin(rows, list(index.short_for))
    full_times = _grouped(names[~short], seconds[~short])
    for row, uses in _grouped(rows[short], np.flatnonzero(short)).items():
        if options := [name for name in index.short_for[row] if name in full_times]:
            earliest, latest = seconds[uses] - NEARBY, seconds[uses] + NEARBY
            moments = [full_times[name] for name in options]
            votes = np.array([each.searchsorted(latest) - each.searchsorted(earliest) for each in moments])
            clear = votes.max(axis=0) > CLEAR_LEAD * votes.sum(axis=0)
            names[uses[clear]] = np.array(options)[votes.argmax(axis=0)[clear]]
    return names


def _grouped(keys: np.ndarray, values: np.ndarray) -> dict[int, np.ndarray]:
    """Each key's values, sorted."""
    order = np.lexsort((values, keys))
    distinct, starts = np.unique(keys[order], return_index=True)
    values, bounds = values[order], [*starts.tolist(), len(keys)]
    return {key: values[bounds[i] : bounds[i + 1]] for i, key in enumerate(distinct.tolist())}
