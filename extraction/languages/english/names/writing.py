"""How a name is written when it is shown."""

from extraction.languages.english.names.candidates import Candidate
from extraction.languages.english.words.tokens import POSSESSIVE
from extraction.languages.english.words.word_classes import JOINERS
from extraction.languages.english.words.wordlist import Listed, wordlist

LONGEST_INITIALS = 6  # Anything longer that is all in capitals is being shouted.


def is_well_written(written: str) -> bool:
    return bool(written) and not (written.isupper() and len(written) > LONGEST_INITIALS)


def shown(candidate: Candidate) -> str:
    """The name as people write it or, if they never give it capitals, as they would."""
    if is_well_written(candidate.written):
        return candidate.written
    return candidate.news.text if candidate.news else capitalised(candidate.phrase)


def capitalised(phrase: str) -> str:
    return " ".join(map(_capitalised, phrase.split())).replace(f" {POSSESSIVE}", "'s")


def _capitalised(word: str) -> str:
    known = wordlist()
    if word in JOINERS or word == POSSESSIVE:
        return word
    if word in known.cased and not known.has(word, Listed.COMMON):
        return known.cased[word]
    if word.startswith("mc"):
        return "Mc" + word[2:].capitalize()
    unsayable = len(word) <= 4 and not set(word) & set("aeiouy") and word != "st"
    return word.upper() if unsayable else word.capitalize()
