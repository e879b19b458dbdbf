"""New, grown and surged. Only documents added since the corpus's current events were found can mark an event."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from extraction.models import Event
from extraction.pipeline.findings import Finding

# A surge is news of itself: the debate, after its preview. It multiplies an event, by more than a handful.
SURGE_FACTOR = 3
SURGE_DOCUMENTS = {"post": 20, "article": 3}


class Mark(msgspec.Struct, array_like=True, frozen=True, gc=False):
    change: str = ""
    surged: bool = False


UNMARKED = Mark()


def mark(size: int, added: int, known: bool, document: str) -> Mark:
    """`added` of an event's `size` documents are added ones. It is `known` if the corpus has had it before."""
    if not added:
        return UNMARKED
    if not known:
        return Mark(Event.Change.NEW.value)
    least_surge = max(SURGE_DOCUMENTS[document], SURGE_FACTOR * (size - added))
    return Mark(Event.Change.GROWN.value, surged=added >= least_surge)


def marks_of_triples(findings: Sequence[Finding], added_after: int, document: str) -> dict[int, Mark]:
    """By rank, for the triples of added articles. A story is known if an older article reports it."""
    added = [finding for finding in findings if finding.evidence[0].document > added_after]
    added_articles = defaultdict(set)
    for finding in added:
        added_articles[finding.story].add(finding.evidence[0].document)
    marks = {}
    for finding in added:
        count = len(added_articles[finding.story])
        marks[finding.rank] = mark(finding.size, count, finding.size > count, document)
    return marks
