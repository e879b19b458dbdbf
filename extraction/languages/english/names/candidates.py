"""Which phrases of a collection are names, and of what: judged from all their uses together."""

from dataclasses import dataclass

import numpy as np

from corpora.lexicon import Term
from extraction.languages.english.names.phrase_counts import Count, PhraseCounts
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.word_classes import (
    ABBREVIATIONS,
    AGENCIES,
    CALENDAR_WORDS,
    COMPANY_ENDINGS,
    COMPASS,
    OUTLET_ENDINGS,
    PLACE_ENDINGS,
    STOP_WORDS,
    STORMS,
    TITLES,
)
from extraction.languages.english.words.wordlist import Listed, wordlist

# How sure the tagger must be, in a tweet, for a phrase to count as the name there.
ANYWHERE, UNLESS_UNLIKELY, WHERE_POSSIBLE, WHERE_LIKELY, NOWHERE_SURE = 0, 5, 15, 45, 101
# The mean belief that a phrase needs to be looked at, and to be a name: the more everyday the word, the more.
LEAST_BELIEF, WEAK_BELIEF, FAIR_BELIEF, STRONG_BELIEF = 0.1, 0.3, 0.4, 0.5
OFTEN_TAGGED = 0.3  # Of its uses.
CREDITED = 0.3  # The share of a name's uses that make it an outlet. People are quoted too, so they need twice that.
NO_ENDS = STOP_WORDS | CALENDAR_WORDS  # No name begins or ends with these.
NEVER_NAMES = NO_ENDS | TITLES | ABBREVIATIONS | STORMS | COMPANY_ENDINGS | COMPASS | PLACE_ENDINGS


@dataclass
class Candidate:
    """A phrase with its figures from a `PhraseCounts`."""

    phrase: str
    written: str = ""
    seen: int = 0
    count: int = 0  # Those that are `Count.ALONE`, of which the shares below are.
    tagged: int = 0
    telling: int = 0
    capital: int = 0
    together: int = 0
    belief: float = 0.0  # That a use is a name.
    setting: float = 0.0
    source: float = 0.0
    kinds: tuple[float, ...] = (0.0,) * len(Kind)
    inside: int = 0  # Uses within the longer names that have been accepted.
    news: Term | None = None

    @property
    def ordinary(self) -> bool:
        return " " not in self.phrase and wordlist().is_ordinary(self.phrase)

    @property
    def generic(self) -> bool:
        """A common noun that is mostly written as part of a name: "University"."""
        known = wordlist()
        return known.has(self.phrase, Listed.NOUN) and known.has(self.phrase, Listed.COMMON) and not self.ordinary

    @property
    def free(self) -> int:
        return max(min(self.seen - self.inside, self.count), 0)

    @property
    def kind(self) -> Kind:
        return Kind(self.kinds.index(max(self.kinds)))


def candidates(counted: PhraseCounts) -> dict[str, Candidate]:
    """The phrases that were ever much like a name, the commonest first."""
    counts = counted.counts
    alone, telling = np.maximum(counts[:, Count.ALONE], 1), counts[:, Count.TELLING]
    taggers_belief = counts[:, Count.CHANCE] / alone / 100
    capitalised = counts[:, Count.CAPITAL] / np.maximum(telling, 1)
    # How people capitalise a phrase counts for up to half, as the cases add up.
    weight = telling / (2 * telling + 6)
    belief = taggers_belief + weight * (capitalised - taggers_belief)
    kinds = counts[:, Count.KINDS : Count.TOGETHER] / np.maximum(counts[:, Count.CHANCE], 1)[:, None]

    rows = np.flatnonzero((belief >= LEAST_BELIEF) | (counts[:, Count.TAGGED] > 0))
    rows = rows[np.argsort(-counts[rows, Count.ALONE], kind="stable")]
    totals = counts[:, [Count.SEEN, Count.ALONE, Count.TAGGED, Count.TELLING, Count.CAPITAL, Count.TOGETHER]]
    setting, source = counts[:, Count.SETTING] / alone, counts[:, Count.SOURCE] / alone
    figures = [column[rows].tolist() for column in (*totals.T, belief, setting, source, kinds)]  # In field order.
    return {
        counted.phrases[row]: Candidate(counted.phrases[row], counted.written[row], *values)
        for row, *values in zip(rows.tolist(), *figures, strict=True)
    }


def is_name(candidate: Candidate) -> bool:
    """For a single word."""
    word, known = candidate.phrase, wordlist()
    if word in NEVER_NAMES or len(word) < 2 or not word[0].isalpha():
        return False
    often_tagged = candidate.tagged >= OFTEN_TAGGED * candidate.count
    if candidate.generic and word not in known.famous and not word.endswith("s"):  # Teams are plural.
        return often_tagged and candidate.belief >= FAIR_BELIEF
    if candidate.ordinary:
        return candidate.belief >= (WEAK_BELIEF if often_tagged and candidate.tagged >= 3 else STRONG_BELIEF)
    rare_and_tagged = known.commonness(word) < 3 and candidate.tagged > 1
    vouched_for = candidate.news or word in known.famous or rare_and_tagged
    return candidate.belief >= (WEAK_BELIEF if vouched_for else FAIR_BELIEF)


def type_of(candidate: Candidate) -> str:
    """For a name that is no place."""
    words, known = candidate.phrase.split(), wordlist()
    has_given_name = known.has(words[0], Listed.GIVEN_NAME)
    if words[0] in STORMS:
        return "other"
    if _is_outlet(candidate, has_given_name):
        return "outlet"
    famous = known.famous.get(candidate.phrase)
    if famous and (famous == "organisation" or len(words) > 1):
        return "other" if famous == "place" else famous
    if len(words) == 2 and has_given_name and known.has(words[1], Listed.SURNAME):
        return "person"
    if candidate.news and candidate.tagged < 3 and candidate.news.type in ("person", "organisation"):
        return candidate.news.type
    ends_in_noun = len(words) > 1 and known.is_ordinary(words[-1]) and not has_given_name
    if candidate.kind == Kind.PERSON and not ends_in_noun:
        return "person"
    return "organisation" if candidate.kinds[Kind.ORGANISATION] >= candidate.kinds[Kind.OTHER] else "other"


def _is_outlet(candidate: Candidate, has_given_name: bool) -> bool:
    words, personal = candidate.phrase.split(), candidate.kinds[Kind.PERSON] >= 0.5
    named_like_one = len(words) > 1 and words[-1] in OUTLET_ENDINGS and not (personal and has_given_name)
    credited = candidate.source * candidate.count / (candidate.count + 1)  # One use alone shows little.
    return candidate.phrase in AGENCIES or named_like_one or credited >= CREDITED * (2 if personal else 1)


def floor_of(candidate: Candidate) -> int:
    if candidate.phrase in NEVER_NAMES or (len(candidate.phrase) == 2 and candidate.belief < 0.7):
        return WHERE_LIKELY
    if not candidate.ordinary:
        return ANYWHERE
    if candidate.belief >= STRONG_BELIEF:
        return UNLESS_UNLIKELY
    return WHERE_POSSIBLE if candidate.belief >= WEAK_BELIEF else WHERE_LIKELY
