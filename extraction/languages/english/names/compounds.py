"""Which runs of words are one name. The tagger often runs a name into its neighbour; a whole collection shows it."""

from collections import Counter
from collections.abc import Iterator

from extraction.languages.english.names.candidates import NO_ENDS, Candidate
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.word_classes import PARTICLES, PLACE_ENDINGS, TITLES
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer


def compound_names(found: list[Candidate], seen: dict[str, int]) -> list[Candidate]:
    """`seen` has the count of every word, and of every common pair of words."""
    pairs = Pairs(seen)
    names = [candidate for candidate in found if " " in candidate.phrase and _is_name(candidate, pairs)]
    people = [name for name in names if name.kind == Kind.PERSON and name.phrase.count(" ") == 1]
    bearers: Counter[str] = Counter()
    for person in people:
        bearers[person.phrase.split()[1]] += person.seen

    def is_two_people(name: Candidate) -> bool:
        first = name.phrase.split()[0]
        return bearers[first] >= 0.3 * name.seen and not _is_given_name(first)

    couples = {person.phrase for person in people if is_two_people(person)}
    return [name for name in names if name.phrase not in couples]


class Pairs:
    def __init__(self, seen: dict[str, int]) -> None:
        self.seen = seen
        # For each word, the count of its commonest pair with a word before it, and with one after it.
        self.before: Counter[str] = Counter()
        self.after: Counter[str] = Counter()
        for phrase, count in seen.items():
            if count > 2 and phrase.count(" ") == 1:
                first, second = phrase.split()
                self.after[first] = max(self.after[first], count)
                self.before[second] = max(self.before[second], count)

    def cut_by(self, words: list[str], count: int) -> bool:
        """Whether the word at one end belongs rather with its neighbour outside: "York Times"."""
        ends = [(words[0], self.before), *([] if _is_namelike(words[-1]) else [(words[-1], self.after)])]
        return any(pairs[word] >= max(0.75 * self.seen.get(word, 0), 1.2 * count) for word, pairs in ends)

    def loyalties(self, words: list[str], count: int) -> list[float]:
        """The share of each word's uses that are in the phrase."""
        return [count / max(self.seen.get(word, 0), count) for word in words]


def _is_name(candidate: Candidate, pairs: Pairs) -> bool:
    words = candidate.phrase.split()
    also_meet_apart = candidate.seen < 0.55 * candidate.together
    opens_with_title = words[0] in TITLES and (candidate.kind == Kind.PERSON or not candidate.tagged)
    seldom_capitalised = candidate.telling >= 2 and candidate.capital < 0.3 * candidate.telling
    if not has_clean_ends(candidate) or also_meet_apart or opens_with_title:
        return False
    if seldom_capitalised and candidate.belief < 0.5:
        return False
    # Words that merely meet now and then are far commoner apart.
    loyalties = pairs.loyalties(words, candidate.seen)
    famous = wordlist().famous.get(candidate.phrase)
    if famous and (candidate.tagged if famous == "person" else candidate.belief >= 0.25 or max(loyalties) >= 0.6):
        return True
    if candidate.kind != Kind.PLACE and _is_full_name(words):
        sure = candidate.belief >= 0.6 and candidate.tagged >= 0.25 * candidate.count
        only_bearer = loyalties[0] >= 0.6 and candidate.seen >= 3 and _is_namelike(words[0])
        if sure or only_bearer:
            return True
    if max(loyalties) < 0.1 or pairs.cut_by(words, candidate.seen):
        return False
    if pairs.seen.get("".join(words), 0) >= 3 * candidate.seen:  # One word, wrongly split in a hashtag.
        return False
    if candidate.phrase in wordlist().compounds or _extends_a_place(candidate, words):
        return wordlist().has(words[-1], Listed.COMMON) and _is_capitalised(candidate, words, loyalties)
    return _is_capitalised(candidate, words, loyalties) or _is_tagged(candidate, words, loyalties)


def has_clean_ends(candidate: Candidate) -> bool:
    first, *middle, last = candidate.phrase.split()
    if last in NO_ENDS:  # Some of those are surnames too.
        tagged_as_person = candidate.kind == Kind.PERSON and candidate.tagged >= 0.25 * candidate.count
        return tagged_as_person and not middle and _is_given_name(first) and wordlist().has(last, Listed.SURNAME)
    ends_in_words = first.isalpha() and last[0].isalpha() and last not in PARTICLES
    return ends_in_words and first != last and first not in NO_ENDS and last not in TITLES


def _is_namelike(word: str) -> bool:
    if word in PARTICLES or len(word) == 1:
        return word.isalpha()
    return word.isalpha() and not wordlist().is_ordinary(word)


def _is_full_name(words: list[str]) -> bool:
    rest = all(_is_namelike(word) or wordlist().has(word, Listed.SURNAME) for word in words[1:])
    return len(words) <= 3 and _is_given_name(words[0]) and rest


def _extends_a_place(candidate: Candidate, words: list[str]) -> bool:
    if candidate.kind != Kind.PLACE or words[-1] in PLACE_ENDINGS:
        return False
    return any(word in gazetteer().readings and _is_namelike(word) for word in words)


def _is_capitalised(candidate: Candidate, words: list[str], loyalties: list[float]) -> bool:
    titled = _is_given_name(words[-1]) and not _is_namelike(words[0])
    usually = candidate.capital >= max(2, 0.75 * candidate.telling, 0.1 * candidate.seen)
    holds_together = max(loyalties) >= 0.25 and min(loyalties) >= 0.1
    return usually and holds_together and not titled and candidate.belief >= 0.3


def _is_tagged(candidate: Candidate, words: list[str], loyalties: list[float]) -> bool:
    """The tagger must be the surer, the more of the words are everyday ones."""
    share = candidate.tagged / candidate.count
    if words[0] in gazetteer().demonyms:
        return False
    if all(map(_is_namelike, words)):
        return candidate.belief >= 0.4 and (share >= 0.2 or max(loyalties) >= 0.7)
    if candidate.kind == Kind.PERSON:
        return share >= 0.5 and candidate.belief >= 0.55 and _is_namelike(words[-1]) and loyalties[0] >= 0.3
    if candidate.news:
        return share >= 0.25 and candidate.belief >= 0.4
    return (share >= 0.5 and candidate.belief >= 0.65) or (share >= 0.3 and min(loyalties) >= 0.6)


def _is_given_name(word: str) -> bool:
    return wordlist().has(word, Listed.GIVEN_NAME)


def inner_phrases(phrase: str) -> Iterator[str]:
    words = phrase.split()
    for size in range(1, len(words)):
        for start in range(len(words) - size + 1):
            yield " ".join(words[start : start + size])


def discount_inner(compounds: list[Candidate], found: dict[str, Candidate]) -> list[Candidate]:
    """Take the uses of each compound from the phrases inside it. Returns the compounds that have any left."""
    kept = []
    for compound in sorted(compounds, key=lambda candidate: -candidate.phrase.count(" ")):
        if compound.free > 0.1 * compound.seen:
            kept.append(compound)
            for inner in filter(None, map(found.get, inner_phrases(compound.phrase))):
                inner.inside += compound.free
    return kept
