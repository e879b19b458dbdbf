"""New and grown. Only documents added since the corpus's current events were found can mark an event."""

from collections import defaultdict
from collections.abc import Sequence

from extraction.models import Event
from extraction.pipeline.findings import Finding


def change_of(added: int, known: bool) -> str:
    """For an event with so many added documents. It is `known` if the corpus has had it before."""
    if not added:
        return ""
    return Event.Change.GROWN.value if known else Event.Change.NEW.value


def changes_of_triples(findings: Sequence[Finding], added_after: int) -> dict[int, str]:
    """By rank, for the triples of added articles. A story is known if an older article reports it."""
    added = [finding for finding in findings if finding.evidence[0].document > added_after]
    added_articles = defaultdict(set)
    for finding in added:
        added_articles[finding.story].add(finding.evidence[0].document)
    counts = {story: len(articles) for story, articles in added_articles.items()}
    return {one.rank: change_of(counts[one.story], known=one.size > counts[one.story]) for one in added}
