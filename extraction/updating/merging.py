"""Putting what an update found in its window together with the older events.

Until they are ranked together, an older event goes by its rank, and a finding by the negative of its rank.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import structs

from extraction.lasting.overlaps import documents_of, overlaps
from extraction.pipeline.findings import Evidence, Finding
from extraction.updating.older import NO_PARENT, OlderEvents

# A finding goes on with an older event that has this share of its older posts, if these are at least the second share
# of the smaller of the two. The second keeps a new development, with a stray older post, from being swallowed.
OWN_SHARE, SMALLER_SHARE = 0.5, 0.25

Members = Mapping[int, np.ndarray]  # For each older event's row: those of its documents that are in the window.


class Merged(NamedTuple):
    carried: OlderEvents
    gains: dict[int, list[Evidence]]  # By the older event's id.
    fresh: list[Finding]


def merge_tuples(older: OlderEvents, members: Members, findings: Sequence[Finding], added_after: int) -> Merged:
    """An older event that lies wholly in the window has been found anew. One that reaches out of it takes in more."""
    inside = np.zeros(len(older.id), np.int64)
    inside[list(members)] = [len(documents) for documents in members.values()]
    root = np.where(older.parent == NO_PARENT, np.arange(len(inside)), np.searchsorted(older.rank, older.parent))
    is_kept = (inside < older.size)[root]
    goes_on_with = _continued_events(
        older, {row: members[row] for row in members if is_kept[row]}, findings, added_after
    )

    gains: dict[int, dict[int, Evidence]] = defaultdict(dict)

    def give(row: int, finding: Finding, evidence: Sequence[Evidence]) -> None:
        for gainer in {row, int(root[row])}:
            held = set(members[gainer].tolist())
            gains[gainer] |= {item.document: item for item in evidence if item.document not in held}
            older.importance[gainer] = max(older.importance[gainer], finding.importance)

    fresh = []
    for finding in findings:
        added = [item for item in finding.evidence_in_order() if item.document > added_after]
        if finding.rank in goes_on_with:
            if added:
                give(goes_on_with[finding.rank], finding, added)
        elif finding.parent not in goes_on_with:
            fresh.append(_provisional(finding))
        elif added:  # A new development of an older event.
            parent = int(root[goes_on_with[finding.parent]])
            give(parent, finding, finding.evidence_in_order())
            fresh.append(structs.replace(_provisional(finding), parent=int(older.rank[parent])))
    for row, gained in gains.items():
        older.size[row] += len(gained)
    by_id = {int(older.id[row]): list(gained.values()) for row, gained in gains.items()}
    return _ranked(older.rows(is_kept), by_id, fresh)


def _continued_events(
    older: OlderEvents, members: Members, findings: Sequence[Finding], added_after: int
) -> dict[int | None, int]:
    """For the rank of each finding that goes on with an older event: that event's row."""
    rows = list(members)
    documents = [documents_of(finding) for finding in findings]
    candidates = []
    for number, position, shared in overlaps(documents, [members[row] for row in rows]):
        finding, row = findings[number], rows[position]
        older_posts, in_window = int((documents[number] <= added_after).sum()), len(members[row])
        is_close = shared >= OWN_SHARE * older_posts and shared >= SMALLER_SHARE * min(finding.size, in_window)
        is_story = older.parent[row] == NO_PARENT
        if is_close and not (is_story and finding.parent is not None):
            jaccard = shared / (older_posts + in_window - shared)
            candidates.append((jaccard, is_story, -row, finding.rank))
    return {rank: -negative_row for _, _, negative_row, rank in sorted(candidates)}


def merge_triples(older: OlderEvents, members: Members, findings: Sequence[Finding], added_after: int) -> Merged:
    """Every older triple stays. The added articles' triples join them, and the stories that older articles are in."""
    story_of_article = {int(members[row][0]): int(older.story[row]) for row in members if older.main[row]}
    rows_of_story = defaultdict(list)
    for finding in findings:
        rows_of_story[finding.story].append(finding)

    fresh: list[Finding] = []
    joining: dict[int, list[Finding]] = defaultdict(list)
    for rows in rows_of_story.values():
        added = [_provisional(row) for row in rows if row.evidence[0].document > added_after]
        articles = (row.evidence[0].document for row in rows if row.main)
        votes = Counter(story_of_article[article] for article in articles if article in story_of_article)
        if not added:
            continue
        if not votes:
            fresh += [
                structs.replace(row, size=_count_articles(added), first_report=_if_added(row, added_after))
                for row in added
            ]
            continue
        [(story, _)] = votes.most_common(1)
        importances, lead = [row.importance for row in rows], older.row_of(story)
        older.importance[lead] = max(older.importance[lead], *importances)
        joining[story] += [structs.replace(row, story=story, importance=min(importances)) for row in added]

    gained = np.zeros(older.rank.max(initial=0) + 1, older.size.dtype)
    gained[list(joining)] = [_count_articles(added) for added in joining.values()]
    older.size += gained[older.story]
    for story, added in joining.items():
        fresh += [structs.replace(row, size=int(older.size[older.row_of(story)])) for row in added]
    return _ranked(older, {}, fresh)


def _count_articles(triples: Sequence[Finding]) -> int:
    return len({triple.evidence[0].document for triple in triples})


def _if_added(finding: Finding, added_after: int) -> int | None:
    return finding.first_report if (finding.first_report or 0) > added_after else None


def _provisional(finding: Finding) -> Finding:
    return structs.replace(finding, rank=-finding.rank, story=-finding.story, parent=finding.parent and -finding.parent)


def _ranked(carried: OlderEvents, gains: dict[int, list[Evidence]], fresh: Sequence[Finding]) -> Merged:
    """By importance. Among equals the older events come first, and each side keeps its own order."""

    def both(name: str) -> np.ndarray:
        own = getattr(carried, name)
        return np.concatenate([own, np.array([getattr(finding, name) or 0 for finding in fresh], own.dtype)])

    labels, count = both("rank"), len(carried.id)
    ranks = np.empty(len(labels), np.int32)
    ranks[np.lexsort((abs(labels), labels < 0, -both("importance")))] = np.arange(1, len(labels) + 1)

    _, story_number = np.unique(both("story"), return_inverse=True)
    best_of_story = np.full(len(labels), len(labels), np.int32)
    np.minimum.at(best_of_story, story_number, ranks)
    stories = best_of_story[story_number]

    by_label, parent_labels = np.argsort(labels), both("parent")
    parent_rows = by_label.take(np.searchsorted(labels, parent_labels, sorter=by_label), mode="clip")
    parents = np.where(parent_labels == NO_PARENT, NO_PARENT, ranks[parent_rows])

    placed = zip(fresh, ranks[count:].tolist(), stories[count:].tolist(), parents[count:].tolist(), strict=True)
    return Merged(
        structs.replace(carried, rank=ranks[:count], story=stories[:count], parent=parents[:count]),
        gains,
        [structs.replace(one, rank=rank, story=story, parent=parent or None) for one, rank, story, parent in placed],
    )
