"""What a judge is shown: a tuple and its evidence, without its score, its rank or anybody else's verdict on it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from annotation.arithmetic.claims import JUDGED_KEYWORDS, Claim
from annotation.candidates import candidates
from annotation.models import Verdict
from corpora.models import Document
from extraction.exploring.evidence import Copies, folded
from extraction.models import Event, Mention, Run

EVIDENCE = 6  # Posts shown.
FETCHED = 18  # Posts that those are chosen from, retweets being folded.


@dataclass
class Card:
    id: int  # Of its event, or of a disputed verdict.
    claim: Claim
    mentions: list[Mention]
    size: int = 0
    is_development: bool = False
    parent: Event | None = None  # What it is a development of.
    nearest: Verdict | None = None
    own: list[Verdict] = field(default_factory=list)  # What the judge has said of this very tuple before.
    verdicts: list[Verdict] = field(default_factory=list)  # Only for settling.

    @property
    def evidence(self) -> list[Copies]:
        return folded(self.mentions)[:EVIDENCE]

    @property
    def judged_keywords(self) -> list[str]:
        return self.claim.words[:JUDGED_KEYWORDS]

    @property
    def other_keywords(self) -> list[str]:
        return self.claim.keywords[JUDGED_KEYWORDS:]


def cards(run: Run, ids: Sequence[int]) -> list[Card]:
    """In the order given."""
    mentions = defaultdict(list)
    telling = Mention.objects.filter(event__in=ids, position__lt=FETCHED).order_by("event", "position")
    for mention in telling.select_related("document").defer("document__metadata"):
        mentions[mention.event_id].append(mention)
    tuples = candidates(run, ids)
    parents = {event.rank: event for event in run.events.filter(rank__in={one.parent for one in tuples if one.parent})}
    found = {
        one.id: Card(
            one.id, one.claim, mentions[one.id], one.size, one.parent is not None, parents.get(one.parent or 0)
        )
        for one in tuples
    }
    return [found[pk] for pk in ids if pk in found]


def cards_of(verdicts: Sequence[Verdict]) -> list[Card]:
    """From verdicts alone, whose run may be long gone."""
    documents = Document.objects.defer("metadata").in_bulk([pk for verdict in verdicts for pk in verdict.documents])
    dealt = []
    for verdict in verdicts:
        evidence = zip(verdict.documents, verdict.spans, strict=True)
        mentions = [Mention(document=documents[pk], spans=spans) for pk, spans in evidence if pk in documents]
        dealt.append(Card(verdict.pk, verdict.claim, mentions, is_development=verdict.development))
    return dealt


def card_of(verdict: Verdict) -> Card:
    return cards_of([verdict])[0]
