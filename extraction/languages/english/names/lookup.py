"""Looking a run's dictionary up in tweets."""

import numpy as np
from msgspec import Struct

from extraction.languages.english.names.dictionary import Name, Names
from extraction.languages.english.names.matching import Matches, occurrences, span_keys, without_overlaps
from extraction.languages.english.names.tally import tagged_names
from extraction.languages.english.posts.usage import Usage
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.words.spelling import phrase_key
from extraction.languages.english.words.tokens import Shape
from extraction.languages.posts import Use
from extraction.pipeline.arrays import find, owners, sums
from extraction.places.gazetteer import gazetteer

NEARBY = 12 * 3600  # Seconds within which a full name explains a short one.


class Entries(Struct):
    """A dictionary's names, as columns."""

    texts: list[str]
    types: list[str]
    phrases: list[str]
    places: list[int]


class Index(Struct):
    """A dictionary's phrases, as columns in the order of their keys."""

    keys: np.ndarray
    names: np.ndarray  # A row of `Entries`, or -1.
    floors: np.ndarray
    demonyms: np.ndarray
    anywhere: np.ndarray  # Not only where the tagger finds just this phrase.
    short_for: dict[int, list[int]]
    longest: int
    is_place: np.ndarray  # These two are beside the entries.
    is_blocked: np.ndarray


def compile_names(names: Names, anywhere: set[str] | None) -> tuple[Entries, Index]:
    """Only the phrases in `anywhere` are looked up where the tagger does not find them; None means all."""
    rows: dict[Name, int] = {}

    def row(name: Name | None) -> int:
        return rows.setdefault(name.final(), len(rows)) if name else -1

    keys = np.array([phrase_key(phrase) for phrase in names], np.uint64)
    listed = list(names.items())
    listed = [listed[i] for i in np.argsort(keys).tolist()]
    meant = np.array([row(form.name) for _, form in listed], np.int32)
    short_for = {
        i: list(dict.fromkeys(map(row, form.short_for))) for i, (_, form) in enumerate(listed) if form.short_for
    }
    entries = Entries([n.text for n in rows], [n.type for n in rows], [n.phrase for n in rows], [n.place for n in rows])
    return entries, Index(
        keys=np.sort(keys),
        names=meant,
        floors=np.array([form.floor for _, form in listed], np.uint8),
        demonyms=np.array([phrase in gazetteer().demonyms for phrase, _ in listed], bool),
        anywhere=np.array([anywhere is None or phrase in anywhere for phrase, _ in listed], bool),
        short_for=short_for,
        longest=max((phrase.count(" ") + 1 for phrase in names), default=0),
        is_place=np.array([kind == "place" for kind in entries.types], bool),
        is_blocked=np.array([kind == "blocked" for kind in entries.types], bool),
    )


def look_up(tagged: Tagged, times: np.ndarray, index: Index) -> tuple[Matches, np.ndarray]:
    """The names in the tweets, as rows of the entries, and how each is used."""
    tokens = tagged.tokens
    matches = occurrences(tagged, index.keys, range(1, index.longest + 1))
    starts, ends, rows = matches
    handles = sums(tokens.shape == Shape.HANDLE, starts, ends)
    sure = sums(tagged.tags.chance, starts, ends) >= index.floors[rows] * (ends - starts)
    matches = matches.where(sure & index.anywhere[rows] & ((handles == 0) | (ends - starts == 1)))
    if not index.anywhere.all():
        matches = _with_tagged(tagged, matches, index)
    matches = without_overlaps(matches, len(tokens.word))

    seconds = times.astype("datetime64[s]").view(np.int64)[owners(tokens.offsets)[matches.starts]]
    names = _settle_short_forms(matches.rows, np.maximum(seconds, -(2**62)), index)
    uses = Usage(tokens).of(matches.starts, matches.ends) | index.demonyms[matches.rows] * np.uint8(Use.DEMONYM)
    # Whoever is retweeted or credited by handle is not what the tweet is about.
    credit = (Use.SOURCE | Use.HANDLE).value
    kept = (names >= 0) & (uses & credit != credit)
    return Matches(matches.starts, matches.ends, names).where(kept), uses[kept]


def _with_tagged(tagged: Tagged, matches: Matches, index: Index) -> Matches:
    starts, ends = tagged_names(tagged)
    rows = find(index.keys, span_keys(tagged, starts, ends))
    found = Matches(starts, ends, rows).where(rows >= 0)
    found = found.where(~index.anywhere[found.rows])
    both = Matches(*np.concatenate([matches, found], axis=1))
    return both.where(np.argsort(both.starts, kind="stable"))


def _settle_short_forms(rows: np.ndarray, seconds: np.ndarray, index: Index) -> np.ndarray:
    """A short form stands for the full name that is used far more than its rivals at about the same time."""
    names = index.names[rows]
    short = np.isin(rows, list(index.short_for))
    full_times = _grouped(names[~short], seconds[~short])
    for row, uses in _grouped(rows[short], np.flatnonzero(short)).items():
        if options := [name for name in index.short_for[row] if name in full_times]:
            window = seconds[uses] + np.array([[-NEARBY], [NEARBY]])
            votes = np.array([np.diff(full_times[name].searchsorted(window), axis=0)[0] for name in options])
            clear = votes.max(axis=0) > 0.6 * votes.sum(axis=0)
            names[uses[clear]] = np.array(options)[votes.argmax(axis=0)[clear]]
    return names


def _grouped(keys: np.ndarray, values: np.ndarray) -> dict[int, np.ndarray]:
    """Each key's values, sorted."""
    order = np.lexsort((values, keys))
    distinct, starts = np.unique(keys[order], return_index=True)
    values, bounds = values[order], [*starts.tolist(), len(keys)]
    return {key: values[bounds[i] : bounds[i + 1]] for i, key in enumerate(distinct.tolist())}
