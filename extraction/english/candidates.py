"""Which phrases of a collection are names, and of what: judged from all their uses together."""

from dataclasses import dataclass

import numpy as np

from corpora.lexicon import Term
from extraction.english.gazetteer import gazetteer
from extraction.english.tagger import Kind
from extraction.english.tally import Count, Tally
from extraction.english.word_classes import CALENDAR_WORDS, OUTLET_WORDS, STOP_WORDS, TITLES
from extraction.english.wordlist import Listed, wordlist

# How sure the tagger must be, in a tweet, for a phrase to count as the name there.
ANYWHERE, UNLESS_UNLIKELY, WHERE_LIKELY = 0, 5, 45
NEVER_NAMES = STOP_WORDS | CALENDAR_WORDS | TITLES


@dataclass
class Candidate:
    phrase: str
    written: str = ""
    seen: int = 0
    count: int = 0  # Uses outside longer names, of which the shares below are.
    tagged: int = 0
    belief: float = 0.0  # That a use is a name.
    setting: float = 0.0
    source: float = 0.0
    kinds: tuple[float, ...] = (0.0,) * len(Kind)
    news: Term | None = None

    @property
    def ordinary(self) -> bool:
        return " " not in self.phrase and wordlist().is_ordinary(self.phrase)


def candidates(tally: Tally) -> dict[str, Candidate]:
    """The phrases that were ever much like a name, the commonest first."""
    counts = tally.counts
    alone = np.maximum(counts[:, Count.ALONE], 1)
    belief = counts[:, Count.CHANCE] / alone / 100
    # How people capitalise a phrase counts for up to half, as the cases add up.
    weight = counts[:, Count.TELLING] / (2 * counts[:, Count.TELLING] + 6)
    belief += weight * (counts[:, Count.CAPITAL] / np.maximum(counts[:, Count.TELLING], 1) - belief)
    kinds = counts[:, Count.KINDS :] / np.maximum(counts[:, Count.CHANCE], 1)[:, None]
    rows = np.flatnonzero((belief >= 0.1) | (counts[:, Count.TAGGED] > 0))
    rows = rows[np.argsort(-counts[rows, Count.ALONE], kind="stable")]
    columns = [*counts[:, : Count.CHANCE].T, belief, counts[:, Count.SETTING] / alone, counts[:, Count.SOURCE] / alone]
    return {
        tally.phrases[row]: Candidate(tally.phrases[row], tally.written[row], *values)
        for row, *values in zip(rows.tolist(), *(column[rows].tolist() for column in (*columns, kinds)), strict=True)
    }


def is_name(candidate: Candidate, seen: dict[str, int], least: int) -> bool:
    """`seen` has every word's count, and `least` is how often a name must be used if only the tagger speaks for it."""
    words = candidate.phrase.split()
    if all(word in NEVER_NAMES or len(word) < 2 or word.isdigit() for word in words):
        return False
    if candidate.count < (1 if candidate.news else least):
        return False
    if len(words) == 1:
        return candidate.belief >= (0.5 if candidate.ordinary else 0.4) - (0.15 if candidate.news else 0)
    if candidate.news and candidate.belief >= 0.3:
        return True
    # Names that merely stand side by side now and then are far rarer than any of their words.
    holds_together = candidate.seen >= 0.08 * min(seen.get(word, 0) for word in words)
    full_name = len(words) == 2 and wordlist().has(words[0], Listed.GIVEN_NAME) and not wordlist().is_ordinary(words[1])
    return candidate.belief >= 0.4 and candidate.tagged >= 0.25 * candidate.count and (holds_together or full_name)


def is_place(candidate: Candidate) -> bool:
    """A gazetteer has towns called Police and Reading, so the smaller the place, the more its uses must show."""
    places, phrase = gazetteer(), candidate.phrase
    person, place = candidate.kinds[Kind.PERSON], candidate.kinds[Kind.PLACE]
    if phrase in places.demonyms:
        return True
    if phrase not in places.readings:
        return candidate.belief >= 0.4 and candidate.count > 1 and place + candidate.setting >= 0.75 and place > 0.3
    best = places.readings[phrase][0]
    if phrase in NEVER_NAMES or len(phrase) == 2:
        return candidate.tagged > 0 and place >= 0.5
    if places.levels[best] in ("country", "continent") or places.populations[best] >= 500_000:
        return (person < 0.6 or candidate.setting >= 0.15) and (not candidate.ordinary or place >= 0.3)
    if candidate.ordinary:
        return candidate.belief >= 0.5 and place >= 0.5 and candidate.setting >= 0.25
    return candidate.belief >= 0.3 and place + candidate.setting >= 0.5


def type_of(candidate: Candidate) -> str:
    """For a name that is no place."""
    words, kinds = candidate.phrase.split(), candidate.kinds
    personal = kinds[Kind.PERSON] >= 0.5
    if len(words) > 1 and words[-1] in OUTLET_WORDS and not (personal and wordlist().has(words[0], Listed.GIVEN_NAME)):
        return "outlet"
    if candidate.source * candidate.count / (candidate.count + 1) >= (0.6 if personal else 0.3):
        return "outlet"
    if candidate.news and candidate.tagged < 3 and candidate.news.type in ("person", "organisation"):
        return candidate.news.type
    if kinds[Kind.PERSON] == max(kinds):
        return "person"
    return "organisation" if kinds[Kind.ORGANISATION] >= kinds[Kind.OTHER] else "other"


def floor_of(candidate: Candidate) -> int:
    if candidate.phrase in NEVER_NAMES or (len(candidate.phrase) == 2 and candidate.belief < 0.7):
        return WHERE_LIKELY
    if not candidate.ordinary:
        return ANYWHERE
    return UNLESS_UNLIKELY if candidate.belief >= 0.35 else WHERE_LIKELY


def shown(candidate: Candidate) -> str:
    """The name as people write it or, if they never give it capitals, as they would."""
    if candidate.written and not (candidate.written.isupper() and len(candidate.written) > 6):
        return candidate.written
    if candidate.news:
        return candidate.news.text
    return " ".join(map(_capitalised, candidate.phrase.split())).replace(" <s>", "'s")


def _capitalised(word: str) -> str:
    known = wordlist()
    if word in ("of", "the", "and", "for", "de", "al", "<s>"):
        return word
    if word in known.cased and not known.has(word, Listed.COMMON):
        return known.cased[word]
    if word.startswith("mc"):
        return "Mc" + word[2:].capitalize()
    unsayable = len(word) <= 4 and not set(word) & set("aeiouy") and word != "st"
    return word.upper() if unsayable else word.capitalize()
