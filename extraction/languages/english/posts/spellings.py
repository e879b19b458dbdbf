"""The names that a collection's posts use, each in the words in which they write it."""

import numpy as np

from extraction.languages.english.names.lookup import Entries, Phrases
from extraction.languages.english.names.writing import capitalised, is_well_written
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.languages.post_parts import TYPES, KeywordsIn
from extraction.languages.posts import Known, Spellings
from extraction.places.gazetteer import gazetteer

LONGEST_CODE = 3  # A place's other name that is so short is its initials: "UK", "NYC".
FAMOUS = {"person": Known.FAMOUS_ACTOR, "organisation": Known.FAMOUS_ACTOR, "place": Known.FAMOUS_PLACE}


def spellings_of(
    phrases: Phrases, rows: list[int], entries: Entries, numbers: np.ndarray, keywords_in: KeywordsIn
) -> Spellings:
    """For these rows of the phrases. `numbers` has each entry's number among the vocabulary's entities or places."""
    texts, words, known = [], [], []
    for row in rows:
        phrase, name = phrases.plain[row], phrases.names[row]
        kind, usual = (entries.types[name], entries.phrases[name]) if name >= 0 else ("", "")
        run_together = " " in usual and phrase == usual.replace(" ", "")  # As in a handle.
        is_usual = phrase == usual or run_together
        if is_usual or phrases.entered[row]:
            texts.append(entries.texts[name])
        elif kind == "place" and len(phrase) <= LONGEST_CODE and not phrases.written[row]:
            texts.append(phrase.upper())
        else:
            texts.append(phrases.written[row] if is_well_written(phrases.written[row]) else capitalised(phrase))
        words.append(usual if run_together else phrase)
        flags = _known_of(words[-1]) | int(TYPES.get(kind, 0))
        known.append(flags | is_usual * Known.USUAL.value | phrases.entered[row] * Known.ENTERED.value)
    names = np.array([phrases.names[row] for row in rows], np.int64)
    return Spellings(
        texts=texts,
        phrases=words,
        names=np.append(numbers, -1).astype(np.int32)[names],
        known=np.array(known, np.uint16),
        words=keywords_in(words),
    )


def _known_of(phrase: str) -> int:
    known, words = wordlist(), phrase.split()
    return (
        int(FAMOUS.get(known.famous.get(phrase, ""), 0))
        | (phrase in gazetteer().demonyms) * Known.DEMONYM.value
        | all(map(known.is_ordinary, words)) * Known.EVERYDAY.value
        | known.has(words[0], Listed.GIVEN_NAME) * Known.GIVEN_NAME.value
        | known.has(words[-1], Listed.SURNAME) * Known.SURNAME.value
        | known.has(words[-1], Listed.COMMON) * Known.COMMON_HEAD.value
    )
