"""Event keys, which stay the same from run to run, and which events are new or have grown."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from eventsite import bulk
from extraction.models import Event, Run
from extraction.pipeline.findings import Finding

EARLIER_RUNS = 3  # How far back a tweet event is looked for by its tweets.


class Lead(NamedTuple):
    """What an event takes from its documents."""

    key: str
    category: str
    first_reported: datetime.datetime | None


class Identity(msgspec.Struct, array_like=True, gc=False):
    key: str
    change: str = ""


def leads(run: Run, findings: Sequence[Finding]) -> list[Lead]:
    telling_ids = [finding.most_telling.document for finding in findings]
    first_ids = [finding.first_report or telling for finding, telling in zip(findings, telling_ids, strict=True)]
    query = "SELECT id, external_id, digest, category, published_at FROM corpora_document WHERE id = ANY(%b)"
    documents = {row[0]: row[1:] for row in bulk.select(query, [list({*telling_ids, *first_ids})])}
    shape, found = run.shape, []
    for finding, telling, first in zip(findings, telling_ids, first_ids, strict=True):
        external_id, digest, category, _ = documents[telling]
        *_, first_reported = documents[first]
        found.append(Lead(shape.key(finding, external_id, digest), category, first_reported))
    return found


def compare(run: Run, previous: Run, findings: Sequence[Finding]) -> dict[int, Identity]:
    """Each finding's key and change, by rank."""
    keys = {finding.rank: lead.key for finding, lead in zip(findings, leads(run, findings), strict=True)}
    if not run.shape.in_one_sentence:
        keys |= _inherited_keys(run, previous, findings)
    sizes = dict(previous.events.values_list("key", "size"))
    size_before: Counter[int] = Counter()
    for finding in findings:
        size_before[finding.story] = max(size_before[finding.story], sizes.get(keys[finding.rank], 0))
    saw_more = run.last_document > previous.last_document or run.document_count > previous.document_count

    def change(finding: Finding) -> str:
        if not size_before[finding.story]:
            return Event.Change.NEW.value
        return Event.Change.GROWN.value if saw_more and finding.size > size_before[finding.story] else ""

    return {finding.rank: Identity(keys[finding.rank], change(finding)) for finding in findings}


def _inherited_keys(run: Run, previous: Run, findings: Sequence[Finding]) -> dict[int, str]:
    """A tweet event's wording and tweets shift between runs, so it takes the key of the event it most overlaps."""
    older = run.corpus.runs.done().filter(pk__lt=run.pk).exclude(pk=previous.pk).order_by("-pk")
    inherited: dict[int, str] = {}
    for earlier in [previous, *older[: EARLIER_RUNS - 1]]:
        taken = set(inherited.values())
        unmatched = [finding for finding in findings if finding.rank not in inherited]
        for _, rank, key in sorted(_overlaps(earlier, unmatched)) if unmatched else []:
            if rank not in inherited and key not in taken:
                inherited[rank] = key
                taken.add(key)
    return inherited


def _overlaps(earlier: Run, findings: Sequence[Finding]) -> list[tuple[float, int, str]]:
    """The pairs that share half the tweets of the smaller or more, each as (-Jaccard index, rank, earlier key)."""
    rows = bulk.select(
        """SELECT key, ARRAY(SELECT document_id FROM extraction_mention WHERE event_id = event.id)
           FROM extraction_event event WHERE run_id = %s""",
        [earlier.pk],
    )
    sizes = {key: len(documents) for key, documents in rows}
    keys_of = defaultdict(list)
    for key, documents in rows:
        for document in documents:
            keys_of[document].append(key)
    pairs = []
    for finding in findings:
        size = len(finding.evidence)
        for key, shared in Counter(key for item in finding.evidence for key in keys_of.get(item.document, ())).items():
            if 2 * shared >= min(size, sizes[key]):
                pairs.append((-shared / (size + sizes[key] - shared), finding.rank, key))
    return pairs
