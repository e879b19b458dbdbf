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
    alone = np.maximum(counts[:, Count.ALONE], 1)
    belief = counts[:, Count.CHANCE] / alone / 100
    # How people capitalise a phrase counts for up to half, as the cases add up.
    weight = counts[:, Count.TELLING] / (2 * counts[:, Count.TELLING] + 6)
    belief += weight * (counts[:, Count.CAPITAL] / np.maximum(counts[:, Count.TELLING], 1) - belief)
    kinds = counts[:, Count.KINDS : Count.TOGETHER] / np.maximum(counts[:, Count.CHANCE], 1)[:, None]
    rows = np.flatnonzero((belief >= 0.1) | (counts[:, Count.TAGGED] > 0))
    rows = rows[np.argsort(-counts[rows, Count.ALONE], kind="stable")]
    totals = counts[:, [Count.SEEN, Count.ALONE, Count.TAGGED, Count.TELLING, Count.CAPITAL, Count.TOGETHER]]
    columns = [*totals.T, belief, counts[:, Count.SETTING] / alone, counts[:, Count.SOURCE] / alone]
    return {
        counted.phrases[row]: Candidate(counted.phrases[row], counted.written[row], *values)
        for row, *values in zip(rows.tolist(), *(column[rows].tolist() for column in (*columns, kinds)), strict=True)
    }


def is_name(candidate: Candidate) -> bool:
    """For a single word."""
    word, known = candidate.phrase, wordlist()
    if word in NEVER_NAMES or len(word) < 2 or not word[0].isalpha():
        return False
    if candidate.generic and word not in known.famous and not word.endswith("s"):  # Teams are plural.
        return candidate.belief >= 0.4 and candidate.tagged >= 0.4 * candidate.count
    if candidate.ordinary:
        team = word.endswith("s") and candidate.kind == Kind.ORGANISATION
        often_tagged = candidate.tagged >= max(3, (0.2 if team else 0.3 if candidate.news else 0.4) * candidate.count)
        return candidate.belief >= (0.33 if often_tagged else 0.5)
    if candidate.news or word in known.famous or (known.commonness(word) < 3 and candidate.tagged > 1):
        return candidate.belief >= 0.25
    return candidate.belief >= 0.4


def type_of(candidate: Candidate) -> str:
    """For a name that is no place."""
    words, kinds = candidate.phrase.split(), candidate.kinds
    personal = kinds[Kind.PERSON] >= 0.5
    if words[0] in STORMS or candidate.phrase in AGENCIES:
        return "other" if words[0] in STORMS else "outlet"
    if (
        len(words) > 1
        and words[-1] in OUTLET_ENDINGS
        and not (personal and wordlist().has(words[0], Listed.GIVEN_NAME))
    ):
        return "outlet"
    if candidate.source * candidate.count / (candidate.count + 1) >= (0.6 if personal else 0.3):
        return "outlet"
    if (famous := wordlist().famous.get(candidate.phrase)) == "organisation" or (famous and len(words) > 1):
        return "other" if famous == "place" else famous
    if len(words) == 2 and wordlist().has(words[0], Listed.GIVEN_NAME) and wordlist().has(words[1], Listed.SURNAME):
        return "person"
    if candidate.news and candidate.tagged < 3 and candidate.news.type in ("person", "organisation"):
        return candidate.news.type
    ends_in_noun = (
        len(words) > 1 and wordlist().is_ordinary(words[-1]) and not wordlist().has(words[0], Listed.GIVEN_NAME)
    )
    if candidate.kind == Kind.PERSON and not ends_in_noun:
        return "person"
    return "organisation" if kinds[Kind.ORGANISATION] >= kinds[Kind.OTHER] else "other"


def floor_of(candidate: Candidate) -> int:
    if candidate.phrase in NEVER_NAMES or (len(candidate.phrase) == 2 and candidate.belief < 0.7):
        return WHERE_LIKELY
    if not candidate.ordinary:
        return ANYWHERE
    return UNLESS_UNLIKELY if candidate.belief >= 0.5 else WHERE_POSSIBLE if candidate.belief >= 0.33 else WHERE_LIKELY
