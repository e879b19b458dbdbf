"""Which texts are in English."""

import numpy as np

from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.languages.english.words.wordlist import wordlist
from extraction.pipeline.arrays import offsets_of, row_sums

# In the word list's tenths of a power of ten.
RARE = 30  # No word counts as rarer than this, so that names and slang weigh little.
HEAD_START = 15  # English's, since the user says that these are English tweets.
OTHER_SCRIPT = 20  # For a word, and again for each further four letters: some scripts have no spaces.
LAST_LATIN = "\u024f"


def in_english(tokens: Tokens) -> np.ndarray:
    """Naive Bayes over word frequencies. Hashtags are left out, as they travel between languages."""
    known = wordlist()
    frequencies = known.frequencies[[known.rows.get(word, 0) for word in tokens.words]]
    floored = np.maximum(frequencies, RARE).astype(np.int16)
    english, others = floored[:, 0], floored[:, 1:]
    alien = [0 if word[0] <= LAST_LATIN else OTHER_SCRIPT * (1 + len(word) // 4) for word in tokens.words]
    # By word, how far each other language is ahead of English. All other scripts count as one more language.
    leads = np.column_stack([others, np.array(alien, np.int16) + RARE]) - english[:, None]

    counted = (tokens.shape < Shape.NUMBER) & (tokens.hashtag == Hashtag.NO) & ~tokens.are("rt", "via")
    words, offsets = tokens.word[counted], offsets_of(row_sums(counted, tokens.offsets))
    best_lead = np.max([row_sums(lead[words], offsets) for lead in leads.T], axis=0)
    return best_lead <= HEAD_START
