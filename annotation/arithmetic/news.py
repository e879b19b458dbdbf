"""News triples held against verdicts and the gold events of their article."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.outcomes import Basis, Candidate, Gold, Outcome, Result, by_verdict
from annotation.arithmetic.phrases import bare, phrase_fits, same_sentence, trigger_fits
from annotation.arithmetic.rulings import Rulings


class Article(Struct, gc=False):
    """What has been labelled of an article: all of it, some sentences, or nothing."""

    whole: bool = False
    sentences: list[str] = []
    category: str = ""
    golds: list[Gold] = []

    def covers(self, sentence: str) -> bool:
        return self.whole or any(same_sentence(sentence, labelled) for labelled in self.sentences)

    def holds(self, gold: Gold) -> bool:
        return self.covers(gold.sentence) or bool(self.sentences and not gold.sentence)

    def wanted(self) -> list[int]:
        """The gold events that count toward recall."""
        return [gold.id for gold in self.golds if gold.core and self.holds(gold)]


def fitting_slots(claim: Claim, gold: Gold) -> Iterator[bool]:
    yield any(trigger_fits(claim.trigger, accepted) for accepted in gold.triggers)
    yield any(phrase_fits(claim.entity, accepted) for accepted in gold.entities)
    yield any(phrase_fits(claim.object, accepted) for accepted in gold.objects) if gold.objects else not claim.object


def assess(article: Article, candidates: Iterable[Candidate], rulings: Rulings) -> Iterator[Outcome]:
    """Outcomes for those of an article's triples, best first, that have a verdict or are in a labelled sentence."""
    found: set[int | None] = set()
    said = set()
    for candidate in candidates:
        claim, ruling = candidate.claim, rulings.on(candidate.claim)
        if not ruling and not article.covers(candidate.sentence):
            continue
        wording = tuple(map(bare, (candidate.sentence, claim.entity, claim.trigger, claim.object))), claim.negated
        hits = [] if claim.negated else _hits(candidate, article.golds)
        fresh = next((gold.id for gold in hits if gold.core and gold.id not in found), None)
        if ruling:
            outcome = by_verdict(candidate, ruling.whole, ruling.gold or fresh or (hits[0].id if hits else None))
        elif fresh:
            outcome = Outcome(candidate, Result.RIGHT, Basis.GOLD, fresh)
        else:
            outcome = _without_a_find(candidate, hits, repeated=wording in said)
        said.add(wording)
        if outcome.result is Result.RIGHT:
            found.add(outcome.gold)
        yield outcome


def _hits(candidate: Candidate, golds: Sequence[Gold]) -> list[Gold]:
    return [
        gold
        for gold in golds
        if (not gold.sentence or same_sentence(candidate.sentence, gold.sentence))
        and all(fitting_slots(candidate.claim, gold))
    ]


def _without_a_find(candidate: Candidate, hits: Sequence[Gold], repeated: bool) -> Outcome:
    if candidate.claim.negated:
        return Outcome(candidate, Result.IGNORED, Basis.GOLD, None, "negated")
    if not hits:
        return Outcome(candidate, Result.WRONG, Basis.GOLD, None, "no gold event")
    if repeated:
        return Outcome(candidate, Result.WRONG, Basis.GOLD, hits[0].id, "a repeat")
    reason = "already found" if hits[0].core else "a minor event"
    return Outcome(candidate, Result.IGNORED, Basis.GOLD, hits[0].id, reason)
