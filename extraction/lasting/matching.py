"""Matching a run's findings to the corpus's lasting events.

A tuple's wording and its posts shift from run to run, so it takes the key of the lasting event that it most overlaps.
"""

from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

import msgspec
import numpy as np

from eventsite import bulk
from extraction.lasting.marks import change_of, changes_of_triples
from extraction.lasting.overlaps import Overlap, documents_of, overlaps
from extraction.models import Run
from extraction.pipeline.findings import Finding
from extraction.runs.leads import leads

# Two events are one if they share this much of the smaller. It is low, since to announce an event twice is worse.
SAME_SHARE = 0.25
# A finding with this much of its posts in lasting events is a piece of those, and no news.
PIECE_SHARE = 0.5


class Identity(msgspec.Struct, array_like=True, gc=False):
    key: str = ""  # Empty where it is the finding's own.
    change: str = ""


class Remembered(NamedTuple):
    key: str
    documents: np.ndarray
    is_development: bool
    is_listed: bool  # Not only a trial has found it.


def remembered(corpus_id: int) -> list[Remembered]:
    query = """SELECT key, documents, is_development, listed_at IS NOT NULL
               FROM extraction_lastingevent WHERE corpus_id = %s ORDER BY key"""
    rows = bulk.select(query, [corpus_id])
    return [Remembered(key, np.frombuffer(ids, ">i8").astype(np.int64), *flags) for key, ids, *flags in rows]


def needs_matching(run: Run) -> bool:
    if run.shape.in_one_sentence:
        return run.added_after is not None and run.added_after < run.last_document
    return run.corpus.lasting_events.exists() or run.added_after is not None


def identities(run: Run, findings: Sequence[Finding], taken: Collection[str] = ()) -> dict[int, Identity]:
    """By rank. `taken` are the keys of the run's other events."""
    if not run.shape.in_one_sentence:
        return _identities_of_tuples(run, findings, set(taken))
    if run.added_after is None:
        return {}
    return {rank: Identity(change=change) for rank, change in changes_of_triples(findings, run.added_after).items()}


def _identities_of_tuples(run: Run, findings: Sequence[Finding], taken: set[str]) -> dict[int, Identity]:
    lasting = remembered(run.corpus_id)
    members = [documents_of(finding) for finding in findings]
    matched = _best_matches(findings, members, lasting, taken)
    in_use = taken | {event.key for event in lasting}
    listed_documents = np.unique(np.concatenate([[0], *(event.documents for event in lasting if event.is_listed)]))

    found = {}
    for number, (finding, lead) in enumerate(zip(findings, leads(run, findings), strict=True)):
        own, match = members[number], matched.get(number)
        key = match.key if match else _unused(lead.key, in_use)
        in_use.add(key)
        added = 0 if run.added_after is None else int((own > run.added_after).sum())
        known = bool(added) and (bool(match and match.is_listed) or _share_among(own, listed_documents) >= PIECE_SHARE)
        found[finding.rank] = Identity(key, change_of(added, known))
    return found


def _best_matches(
    findings: Sequence[Finding], members: Sequence[np.ndarray], lasting: Sequence[Remembered], taken: set[str]
) -> dict[int, Remembered]:
    """By the finding's position. Each lasting event goes to one finding at most."""

    def sizes(pair: Overlap) -> tuple[int, int]:
        return len(members[pair.left]), len(lasting[pair.right].documents)

    def precedence(pair: Overlap) -> tuple[bool, float, bool, int, int]:
        """Listed events first, then by Jaccard index. A story and its only development tie, so their levels decide."""
        event = lasting[pair.right]
        jaccard = pair.shared / (sum(sizes(pair)) - pair.shared)
        other_level = event.is_development != (findings[pair.left].parent is not None)
        return not event.is_listed, -jaccard, other_level, findings[pair.left].rank, pair.right

    pairs = overlaps(members, [event.documents for event in lasting])
    close_pairs = [pair for pair in pairs if pair.shared >= SAME_SHARE * min(sizes(pair))]
    matched: dict[int, Remembered] = {}
    unavailable = set(taken)
    for pair in sorted(close_pairs, key=precedence):
        event = lasting[pair.right]
        if pair.left not in matched and event.key not in unavailable:
            matched[pair.left] = event
            unavailable.add(event.key)
    return matched


def _share_among(documents: np.ndarray, known: np.ndarray) -> float:
    """`known` is sorted."""
    nearest = known[np.searchsorted(known, documents).clip(max=len(known) - 1)]
    return float((nearest == documents).mean())


def _unused(key: str, in_use: set[str]) -> str:
    """A piece of a split event may have just the wording and best post that once gave the whole its key."""
    while key in in_use:
        key = blake2b(key.encode(), digest_size=8).hexdigest()
    return key
