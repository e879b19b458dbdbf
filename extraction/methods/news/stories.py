"""Ranks the reports of a whole run, and groups those of one event across articles."""

import hashlib
import re
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct

from corpora.lexicon import Term
from extraction.languages.chinese.reports import Report

STORY_DAYS = 3  # Reports further than this from an event's first are of another event.
NOT_LETTERS = re.compile(r"[\W_]+")


class Summary(Struct):
    """What ranking needs to know of a shard's reports."""

    score: np.ndarray
    key: np.ndarray
    day: np.ndarray
    document: np.ndarray


class Standing(Struct):
    rank: np.ndarray
    story: np.ndarray
    size: np.ndarray


def usual_words(terms: Iterable[Term]) -> dict[str, str]:
    """For each word of the thesaurus, the first of its synonyms, which stands for them all."""
    firsts = [(term, min(term.text, *term.aliases)) for term in terms if term.kind == "thesaurus" and term.aliases]
    usual = {alias: first for term, first in firsts for alias in term.aliases}
    return usual | {term.text: first for term, first in firsts}


def summarise(reports: Sequence[Report], usual: dict[str, str]) -> Summary:
    def key(report: Report) -> bytes:
        subject = report.subject_name or f"{report.subject}{report.document}"
        names = (
            NOT_LETTERS.sub("", name) if not name[:1].isdigit() else name for name in (subject, report.object_name)
        )
        said = (*names, usual.get(report.trigger, report.trigger), report.negated, report.planned)
        return hashlib.blake2b(repr(said).encode(), digest_size=8).digest()

    return Summary(
        np.array([report.score for report in reports], float),
        np.frombuffer(b"".join(map(key, reports)), np.int64),
        np.array([report.day for report in reports], np.int64),
        np.array([report.document for report in reports], np.int64),
    )


def standings(shards: Sequence[Summary]) -> list[Standing]:
    score, key, day, document = (
        np.concatenate([getattr(s, name) for s in shards]) for name in Summary.__struct_fields__
    )
    rank = np.empty(len(score), np.int64)
    rank[np.argsort(-score, kind="stable")] = np.arange(1, len(score) + 1)
    group = _groups(key, day)
    best = np.full(len(score), len(score))
    np.minimum.at(best, group, rank)
    order = np.lexsort((document, group))
    new = (np.diff(group[order], prepend=-1) != 0) | (np.diff(document[order], prepend=-1) != 0)
    size = np.bincount(group[order][new], minlength=len(score))
    bounds = np.cumsum([len(shard.score) for shard in shards])[:-1]
    return [
        Standing(*columns)
        for columns in zip(*(np.split(c, bounds) for c in (rank, best[group], size[group])), strict=True)
    ]


def _groups(key: np.ndarray, day: np.ndarray) -> np.ndarray:
    order = np.lexsort((day, key))
    key, days = key[order], day[order].tolist()
    opens = np.append(True, key[1:] != key[:-1])[: len(key)]
    first_day = 0
    for row in np.flatnonzero(~opens).tolist():
        first_day = days[row - 1] if opens[row - 1] else first_day
        opens[row] = days[row] - first_day > STORY_DAYS
    group = np.empty(len(key), np.int64)
    group[order] = np.cumsum(opens) - 1
    return group
