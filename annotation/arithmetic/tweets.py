"""Tweet tuples held against verdicts and gold events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from annotation.arithmetic.claims import Claim
from annotation.arithmetic.outcomes import Basis, Candidate, Gold, Outcome, Result, by_verdict
from annotation.arithmetic.rulings import Ruling
from annotation.arithmetic.words import name_forms, name_key, stem

# How many of a tuple's tweets support each gold event, or (under None) are labelled as being about no event.
# Ties go to the one that comes first.
Votes = Mapping[int | None, int]

# In English posts, the country as a whole is so often assumed that naming it places nothing.
HOME = frozenset({"us", "usa", "unitedstates", "america"})


class Target:
    """A gold event, ready for matching."""

    def __init__(self, gold: Gold) -> None:
        self.gold = gold
        self.entities = frozenset(map(name_key, gold.entities))
        self.locations = frozenset(map(name_key, gold.locations))
        self.stems = frozenset(map(stem, gold.keywords))

    def faults(self, claim: Claim) -> list[str]:
        """The slots that the gold event does not accept. Where it lists no dates, any date will do."""
        checks = {
            "no name": not (claim.entity or claim.location),
            "entity": claim.entity and self.entities.isdisjoint(name_forms(claim.entity)),
            "location": claim.location and self.locations.isdisjoint(name_forms(claim.location)),
            "date": self.gold.dates and claim.date not in self.gold.dates,
            "keywords": self.stems.isdisjoint(claim.stems),
        }
        return [slot for slot, failed in checks.items() if failed]

    def likeness(self, claim: Claim) -> float:
        """For suggesting links: 0 unless they share a name or a keyword."""
        forms = name_forms(claim.entity) | name_forms(claim.location)
        shared = 2 * bool(forms & self.entities) + bool(forms & self.locations)
        shared += len(self.stems.intersection(map(stem, claim.keywords)))
        return shared and shared + (claim.date in self.gold.dates)


class Matcher:
    def __init__(self, golds: Iterable[Gold], complete: bool) -> None:
        """Only if the gold is `complete` is a tuple wrong for matching none of it."""
        self.complete = complete
        self.targets = {gold.id: Target(gold) for gold in golds}
        self._named: dict[str, list[Target]] = defaultdict(list)
        for target in self.targets.values():
            for name in target.entities | target.locations:
                self._named[name].append(target)
        self.names = set(self._named)

    def assess(self, candidate: Candidate, votes: Votes, ruling: Ruling | None) -> tuple[Outcome, Outcome]:
        """Its outcomes without and with keywords. A verdict outranks the gold."""
        event, whole = self._match(candidate, votes)
        if ruling is None:
            return event, whole
        matched = event.gold if event.result is Result.RIGHT else None
        # The same names and day can stand for two events, so a link made under other keywords comes second.
        guess = event.gold if _is_labelled(candidate, votes) else matched
        gold = (ruling.gold or guess) if ruling.exact else (matched or ruling.gold or guess)
        if ruling.exact or ruling.whole is not None:
            whole = by_verdict(candidate, ruling.whole, gold)
        elif not matched and gold in self.targets:
            whole = self._outcome(candidate, self.targets[gold], self._keyword_faults(gold, candidate.claim))
        return by_verdict(candidate, ruling.event, gold), whole

    def _keyword_faults(self, gold: int, claim: Claim) -> list[str]:
        return [fault for fault in self.targets[gold].faults(claim) if fault == "keywords"]

    def _match(self, candidate: Candidate, votes: Votes) -> tuple[Outcome, Outcome]:
        target = self._target(candidate, votes)
        faults = target.faults(candidate.claim) if target else ["no gold event"]
        without_keywords = [fault for fault in faults if fault != "keywords"]
        return self._outcome(candidate, target, without_keywords), self._outcome(candidate, target, faults)

    def _target(self, candidate: Candidate, votes: Votes) -> Target | None:
        """The event that most of its tweets are about or, where few are labelled, the one that its slots fit best."""
        if _is_labelled(candidate, votes):
            return self.targets.get(max(votes, key=votes.__getitem__) or 0)
        claim = candidate.claim
        named = [target for form in name_forms(claim.entity or claim.location) for target in self._named.get(form, ())]

        def distance(target: Target) -> tuple[object, ...]:
            faults = target.faults(claim)
            return len(faults) - ("keywords" in faults) / 2, -votes.get(target.gold.id, 0), target.gold.id

        return min(named, key=distance, default=None)

    def _outcome(self, candidate: Candidate, target: Target | None, faults: list[str]) -> Outcome:
        if target and not faults:
            return Outcome(candidate, Result.RIGHT if target.gold.core else Result.IGNORED, Basis.GOLD, target.gold.id)
        if not self.complete or (target and faults == ["keywords"] and not target.stems):
            return Outcome(candidate, Result.UNJUDGED)
        return Outcome(candidate, Result.WRONG, Basis.GOLD, target.gold.id if target else None, ", ".join(faults))


def _is_labelled(candidate: Candidate, votes: Votes) -> bool:
    return bool(votes) and 2 * sum(votes.values()) >= candidate.size


def strictly(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """The outcomes, best first, with every right tuple after the first for its event marked as a duplicate."""
    seen: set[int | str] = set()
    for outcome in outcomes:
        if outcome.result is Result.RIGHT:
            about = outcome.gold or outcome.candidate.claim.key
            outcome = replace(outcome, result=Result.DUPLICATE) if about in seen else outcome
            seen.add(about)
        yield outcome


def grouping(tuples: Sequence[tuple[int, Votes]], supporters: Mapping[int, int]) -> float | None:
    """The mean over gold events of the best F1 that the tweets of one tuple, given as size and votes, reach."""
    labelled = sum(sum(votes.values()) for _, votes in tuples)
    if not supporters or not tuples or 2 * labelled < sum(size for size, _ in tuples):
        return None  # A few examples of each event say nothing about how well its tweets were gathered.
    best: dict[int, float] = defaultdict(float)
    for size, votes in tuples:
        for gold, shared in votes.items():
            if gold and gold in supporters:
                best[gold] = max(best[gold], 2 * shared / (size + supporters[gold]))
    return sum(best.values()) / len(supporters)


def is_placed(claim: Claim) -> bool:
    return bool(claim.location) and HOME.isdisjoint(name_forms(claim.location))
