"""Who, where and what: an event's entity, place and keywords, from the shares of its tweets that name each."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from extraction.english.features import Use
from extraction.lem.events import Choice, ranked
from extraction.lem.sparse import largest, row
from extraction.lem.tweets import NONE, Tweets, count_pairs, counts, used

CANDIDATES = 30
ENTITY_SHARE = 0.25
PLACE_SHARE = 0.15
KINDS = {"person": 1.0, "organisation": 0.9, "other": 0.7, "outlet": 0.4}
VERB = 1.6
ADJ = 0.6
TAG = 0.6


def _containment(parents: np.ndarray) -> csr_array:
    """Places by the places that they lie in, themselves included."""
    (inner,) = np.nonzero(parents != NONE)
    step = count_pairs(inner, parents[inner], (len(parents), len(parents)))
    return eye_array(len(parents), format="csr", dtype=np.float32) + step + step @ step


class Slots:
    def __init__(self, tweets: Tweets, labels: np.ndarray):
        self.vocabulary = vocabulary = tweets.vocabulary
        keywords, width = tweets.features.keywords, len(vocabulary.keywords.stems)

        def shares(matrix: csr_array) -> csr_array:
            return largest(tweets.shares(labels, matrix.sign()), CANDIDATES)

        self.entities = shares(tweets.entities)
        self.named_places = shares(tweets.places)
        self.places = shares(tweets.places @ _containment(vocabulary.places.parents))
        self.keywords = shares(tweets.keywords)
        self.plain = shares(counts(keywords, width, ~used(keywords, Use.HASHTAG)))
        self.verbs = shares(counts(keywords, width, used(keywords, Use.VERB)))
        self.salience = tweets.salience[tweets.names :]

    def entity(self, event: int) -> Choice:
        shares, types = row(self.entities, event), self.vocabulary.entities.types
        merits = {name: share * KINDS[types[name]] for name, share in shares.items()}
        candidates = ranked(shares, merits)
        return Choice([name for name, _ in candidates[:1] if merits[name] >= ENTITY_SHARE], candidates)

    def location(self, event: int) -> Choice:
        """Each mention of a place counts for those around it too. From the best, go inwards while the tweets agree."""
        shares, named, parents = row(self.places, event), row(self.named_places, event), self.vocabulary.places.parents
        candidates = ranked(shares)
        path, place = [], NONE
        for inner, share in candidates + candidates + candidates:
            if parents[inner] == place and share >= max(PLACE_SHARE, 0.4 * shares.get(place, 0)):
                place = inner
                path.append(place)
        chosen = [place for place in path if named.get(place, 0) >= 0.05][-1:]
        return Choice(chosen, [(place, share) for place, share in candidates if place in named])

    def what(self, event: int, entity: Choice, location: Choice) -> Choice:
        words = self.vocabulary.keywords
        taken = {word for name in entity.chosen for word in self.vocabulary.entities.words[name]}
        taken |= {word for place in location.chosen for word in self.vocabulary.places.words[place]}
        shares, plain, verbs = (row(matrix, event) for matrix in (self.keywords, self.plain, self.verbs))
        merits = {}
        for word in shares.keys() - taken:
            share = TAG * shares[word] + (1 - TAG) * plain.get(word, 0) + (VERB - 1) * verbs.get(word, 0)
            merits[word] = (
                share * self.salience[word] * (1 - (1 - ADJ) * words.adjectives[word]) * (1 - 0.9 * words.names[word])
            )
        candidates = ranked(shares, merits)
        return Choice([word for word, _ in candidates[:2]], candidates)
