"""All that is read from a shard's tweets before there is a dictionary."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from extraction.languages.english.dates.expressions import CUES, DIGIT_CUE, find_days
from extraction.languages.english.posts.reporting import reporting
from extraction.languages.english.posts.statements import statements
from extraction.languages.english.posts.usage import groups, traits
from extraction.languages.english.tagging.tagged import Tagged, unpack_tagged
from extraction.languages.english.words.tokens import Tokens
from extraction.languages.posts import EPOCH
from extraction.pipeline.arrays import row_sums
from extraction.pipeline.documents import Documents


class Reading(Struct):
    ids: np.ndarray
    times: np.ndarray
    groups: np.ndarray
    traits: np.ndarray
    reporting: np.ndarray
    statements: np.ndarray
    tagged: Tagged
    days: np.ndarray  # A row for each day that is stated: tweet, start, end, days since 1970.


def read(documents: Documents, packed: Sequence[bytes]) -> tuple[Reading, list[str]]:
    """The English tweets, and their texts."""
    english = [i for i, records in enumerate(packed) if records]
    texts, times = [documents.texts[i] for i in english], documents.times[english]
    tagged = unpack_tagged(texts, [packed[i] for i in english])
    ids, tokens = np.array(documents.ids, np.int64)[english], tagged.tokens
    days = _stated_days(texts, times, tokens)
    return Reading(
        ids, times, groups(tagged), traits(tokens), reporting(tagged), statements(tokens), tagged, days
    ), texts


def _stated_days(texts: list[str], times: np.ndarray, tokens: Tokens) -> np.ndarray:
    cues = [word in CUES or (not word.isalpha() and bool(DIGIT_CUE.match(word))) for word in tokens.words]
    tweets = np.flatnonzero((row_sums(np.array(cues, bool)[tokens.word], tokens.offsets) > 0) & ~np.isnat(times))
    found = [
        (tweet, start, end, (day - EPOCH).days)
        for tweet, now in zip(tweets.tolist(), times[tweets].tolist(), strict=True)
        for start, end, day in find_days(texts[tweet], now)
    ]
    return np.array(found, np.int64).reshape(-1, 4)
