"""The names that are in the running for each event's entity and place, and how the event's tweets use them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from extraction.languages.posts import Known, Sign, Spellings
from extraction.methods.lem.sparse import largest
from extraction.methods.lem.tweets import NONE, Tweets, count_pairs, counts
from extraction.pipeline.arrays import find, owners

MOST = 20  # For one event.


@dataclass
class Candidates:
    """Columns with a row for each event and spelling, in that order. Shares are of the event's voices."""

    offsets: np.ndarray  # Event i has the rows from offsets[i] up to offsets[i + 1].
    event: np.ndarray
    spelling: np.ndarray
    share: np.ndarray
    name_share: np.ndarray  # With the other spellings of the same name.
    signs: np.ndarray  # By row and `Sign`: the share of the spelling's mentions in the event that show it.
    voices: np.ndarray  # The event's.

    def showing(self, sign: Sign) -> np.ndarray:
        return self.signs[:, list(Sign).index(sign)]

    def rows_of(self, event: int) -> range:
        return range(self.offsets[event], self.offsets[event + 1])


def name_numbers(spellings: Spellings) -> np.ndarray:
    """A number for each spelling, the same for all that the dictionary takes for one name."""
    is_place = spellings.known & Known.PLACE.value > 0
    own_numbers = -1 - np.arange(len(is_place))
    numbers = np.where(spellings.names == NONE, own_numbers, 2 * spellings.names + is_place)
    return np.unique(numbers, return_inverse=True)[1]


def find_candidates(tweets: Tweets, labels: np.ndarray) -> Candidates:
    mentions, spellings = tweets.features.mentions, tweets.vocabulary.spellings
    width, tweet = len(spellings.texts), mentions.tweets()
    in_event = labels[tweet] != NONE
    shares = largest(tweets.shares(labels, counts(mentions, width, in_event).sign()), MOST).sorted_indices()
    event, spelling = owners(shares.indptr), shares.indices

    names = name_numbers(spellings)
    has_name = count_pairs(tweet[in_event], names[mentions.values[in_event]], (len(tweets), width)).sign()
    name_share = _entries(tweets.shares(labels, has_name), event, names[spelling])

    keys = event.astype(np.int64) * width + spelling
    rows = find(keys, labels[tweet].astype(np.int64) * width + mentions.values)
    counted = in_event & (rows >= 0)
    rows, flags, weights = rows[counted], mentions.uses[counted], tweets.voices[tweet[counted]]
    signs = np.column_stack([np.bincount(rows, weights * (flags & sign.value > 0), len(keys)) for sign in Sign])
    voices = np.bincount(labels[labels != NONE], tweets.voices[labels != NONE])
    return Candidates(
        offsets=shares.indptr,
        event=event,
        spelling=spelling,
        share=shares.data,
        name_share=name_share,
        signs=signs / np.bincount(rows, weights, len(keys))[:, None],
        voices=voices[event],
    )


def _entries(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if len(rows) else np.zeros(0)
