"""What happened: the two words that say it best."""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.events import RUNNERS_UP, Choice
from extraction.methods.lem.sparse import largest, row, scale_columns
from extraction.methods.lem.tweets import Tweets, first_members

CANDIDATES = 15
# What a word earns for each tweet that has it, that has it outside hashtags, and that has it as a verb.
ANYWHERE, IN_PROSE, AS_VERB = 0.3, 0.7, 0.6
# How much of that it loses by being an adjective, by looking like a name, and by telling of no happening.
ADJECTIVE, NAMELIKE, FILLER = 0.4, 0.9, 0.8
WHOLE_STORY = 0.9  # What a development's word loses if the rest of its event uses it as much.


def _repeats(one: str, other: str) -> bool:
    """Whether one word adds nothing to the other: "earthquake" and "quake"."""
    short, long = sorted((one, other), key=len)
    return len(short) > 3 and short in long


def less_the_parents(
    merits: csr_array, tweets: Tweets, terms: csr_array, labels: np.ndarray, parents: np.ndarray
) -> csr_array:
    """A development is told by what sets it apart. `merits` is developments by terms, and `terms` tweets by terms."""
    if not merits.nnz:
        return merits
    events, columns = merits.tocoo().coords
    own = tweets.shares(labels, terms).sorted_indices()[events, columns]
    in_parent = tweets.shares(parents, terms).sorted_indices()[parents[first_members(labels)][events], columns]
    factors = 1 - WHOLE_STORY * np.sqrt(np.minimum(in_parent / own, 1))
    return csr_array((merits.data * factors, merits.indices, merits.indptr), shape=merits.shape)


class KeywordChooser:
    """Takes words that many of the tweets use, in prose rather than hashtags and best as verbs, outside any name."""

    def __init__(self, tweets: Tweets, labels: np.ndarray, parents: np.ndarray | None = None):
        """`parents` are the labels of the events that these are developments of."""
        self.vocabulary, words = tweets.vocabulary, tweets.vocabulary.keywords
        uses = ANYWHERE * tweets.keywords + IN_PROSE * tweets.prose + AS_VERB * tweets.verbs
        doubts = (1 - ADJECTIVE * words.adjectives) * (1 - NAMELIKE * words.names) * (1 - FILLER * words.fillers)
        self.merits = largest(scale_columns(tweets.shares(labels, uses), tweets.keyword_salience * doubts), CANDIDATES)
        if parents is not None:
            self.merits = less_the_parents(self.merits, tweets, tweets.keywords, labels, parents)
        self.shares = tweets.plain_shares(labels, tweets.keywords).multiply(self.merits.sign())

    def keywords(self, event: int, entity: Choice, location: Choice) -> Choice:
        merits, shares, written = row(self.merits, event), row(self.shares, event), self.vocabulary.keywords.words
        taken = {word for name in (*entity.chosen, *location.chosen) for word in self.vocabulary.spellings.words[name]}
        best_first = sorted(merits.keys() - taken, key=lambda word: (-merits[word], word))
        others = (word for word in best_first[1:] if not _repeats(written[best_first[0]], written[word]))
        chosen = [*best_first[:1], *islice(others, 1)]
        return Choice(chosen, [(word, shares[word]) for word in best_first[: len(chosen) + RUNNERS_UP]])
