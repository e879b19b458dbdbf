"""What a judge is shown: a tuple and its evidence, without its score, its rank or anybody else's verdict on it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from annotation.arithmetic.claims import JUDGED_KEYWORDS, Claim
from annotation.candidates import candidates
from annotation.models import Verdict
from corpora.models import Document
from extraction.exploring.evidence import Copies, folded
from extraction.models import Mention, Run

EVIDENCE = 6  # Posts shown.
FETCHED = 18  # Posts that those are chosen from, retweets being folded.


@dataclass
class Card:
    id: int  # Of its event, or of a disputed verdict.
    claim: Claim
    mentions: list[Mention]
    size: int = 0
    nearest: Verdict | None = None
    verdicts: list[Verdict] = field(default_factory=list)  # Only for settling.

    @property
    def evidence(self) -> list[Copies]:
        return folded(self.mentions)[:EVIDENCE]

    @property
    def judged_keywords(self) -> list[str]:
        return self.claim.keywords[:JUDGED_KEYWORDS]

    @property
    def other_keywords(self) -> list[str]:
        return self.claim.keywords[JUDGED_KEYWORDS:]


def cards(run: Run, ids: Sequence[int]) -> list[Card]:
    """In the order given."""
    mentions = defaultdict(list)
    telling = Mention.objects.filter(event__in=ids, position__lt=FETCHED).order_by("event", "position")
    for mention in telling.prefetch_related("document"):
        mentions[mention.event_id].append(mention)
    found = {one.id: Card(one.id, one.claim, mentions[one.id], one.size) for one in candidates(run, ids)}
    return [found[pk] for pk in ids if pk in found]


def cards_of(verdicts: Sequence[Verdict]) -> list[Card]:
    """From verdicts alone, whose run may be long gone."""
    documents = Document.objects.defer("metadata").in_bulk([pk for verdict in verdicts for pk in verdict.documents])
    return [
        Card(
            verdict.pk,
            verdict.claim,
            [
                Mention(document=documents[pk], spans=spans)
                for pk, spans in zip(verdict.documents, verdict.spans, strict=True)
            ],
        )
        for verdict in verdicts
    ]


def card_of(verdict: Verdict) -> Card:
    return cards_of([verdict])[0]
