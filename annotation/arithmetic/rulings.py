"""What several people's verdicts on a tuple come to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import mode
from typing import NamedTuple

from annotation.arithmetic.claims import Claim

CORRECT, KEYWORDS, WRONG = "correct", "keywords", "wrong"


class Opinion(NamedTuple):
    key: str
    event_key: str
    answer: str
    gold: int | None = None
    settles: bool = False
    development: bool = False  # It was given on a development.


class Ruling(NamedTuple):
    """None stands where nobody has answered, or people disagree."""

    event: bool | None  # Entity, date and location are right.
    whole: bool | None  # So are the keywords.
    gold: int | None
    exact: bool = True  # It was given on this very tuple, and not on one with other keywords.


class Rulings:
    def __init__(self, opinions: Iterable[Opinion]) -> None:
        """The opinions come oldest first."""
        by_key = defaultdict(list)
        for opinion in opinions:
            by_key[opinion.key].append(opinion)
        self._exact: dict[str, Ruling] = {}
        self._by_event: dict[str, list[Ruling]] = defaultdict(list)
        for key, given in by_key.items():
            self._exact[key] = _ruling(given)
            if not given[0].development:
                self._by_event[given[0].event_key].append(self._exact[key])

    def exactly_on(self, claim: Claim) -> Ruling | None:
        return self._exact.get(claim.key) if self._exact else None

    def on(self, claim: Claim, is_development: bool = False) -> Ruling | None:
        """The developments of an event often share its names and day, so for them the keywords must be the same too."""
        if (exact := self.exactly_on(claim)) or is_development or not self._by_event:
            return exact
        related = self._by_event.get(claim.event_key, [])
        event = _unanimous(ruling.event for ruling in related)
        if event is None:
            return None
        return Ruling(event, None if event else False, _commonest(ruling.gold for ruling in related), exact=False)


def _ruling(opinions: Sequence[Opinion]) -> Ruling:
    if len(opinions) == 1:
        return Ruling(opinions[0].answer != WRONG, opinions[0].answer == CORRECT, opinions[0].gold)
    deciding = [opinion for opinion in opinions if opinion.settles] or opinions
    return Ruling(
        _unanimous(opinion.answer != WRONG for opinion in deciding),
        _unanimous(opinion.answer == CORRECT for opinion in deciding),
        _commonest(opinion.gold for opinion in deciding) or _commonest(opinion.gold for opinion in opinions),
    )


def _unanimous(answers: Iterable[bool | None]) -> bool | None:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def _commonest(links: Iterable[int | None]) -> int | None:
    given = [link for link in links if link]
    return mode(given) if given else None
