"""Who, where and what: an event's entity, place and keywords, from the shares of its tweets that name each."""

import math
from itertools import islice
from operator import itemgetter

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.events import Choice, ranked
from extraction.methods.lem.sparse import largest, row
from extraction.methods.lem.tweets import NONE, Tweets

CANDIDATES = 30
# A name's share of the tweets is weighed by how likely its kind is to be an actor.
KINDS = {"person": 1.0, "organisation": 0.9, "other": 0.7, "outlet": 0.4}
ENTITY_SHARE = 0.25
PLACE_SHARE = 0.11  # After one standard error is taken off.
INNER_SHARE = 0.4  # Of the tweets that name a place or its parts, the share that makes one part the better answer.
# Words about following an event or feeling something about it, and not about what happened.
FILLERS = """
    news breaking update alert report video photo pic live watch watching watched tweet tweets tweeting retweet read
    see look looks looking say says said think know want love hate hope wish thank thanks pray prayers omg wow
    fuck fucking fucked shit damn suck sucks ass bitch hell guy guys people man today tonight
"""


def _repeats(one: str, other: str) -> bool:
    """Whether one word adds nothing to the other: "earthquake" and "quake"."""
    short, long = sorted((one, other), key=len)
    return len(short) > 3 and short in long


class Slots:
    def __init__(self, tweets: Tweets, labels: np.ndarray):
        self.vocabulary = tweets.vocabulary
        words = tweets.vocabulary.keywords

        def shares(matrix: csr_array) -> csr_array:
            return largest(tweets.shares(labels, matrix), CANDIDATES)

        self.entities, self.places, self.regions = map(shares, (tweets.entities, tweets.places, tweets.regions))
        self.keywords, self.in_prose, self.as_verb = map(shares, (tweets.keywords, tweets.prose, tweets.verbs))
        listed = set(FILLERS.split())
        fillers = np.array([word in listed or len(word) < 3 for word in words.words], bool)
        doubts = (1 - 0.4 * words.adjectives) * (1 - 0.9 * words.names) * (1 - 0.8 * fillers)
        self.aptness = tweets.salience[tweets.names :] * doubts

    def fill(self, event: int, size: int) -> tuple[Choice, Choice, Choice]:
        """Entity, location and keywords. A slot is left empty unless a fair share of the tweets fill it."""
        entity, location = self._entity(event), self._location(event, size)
        if not entity.chosen and not location.chosen:
            # Few tweets name anybody, as when all are watching the same thing. The commonest name must do.
            types = self.vocabulary.entities.types
            names = [(share, entity, name) for name, share in entity.candidates if types[name] != "outlet"]
            names += [(share, location, place) for place, share in location.candidates]
            if names:
                _, slot, name = max(names, key=itemgetter(0))
                slot.chosen = [name]
        return entity, location, self._keywords(event, entity, location)

    def _entity(self, event: int) -> Choice:
        shares, types = row(self.entities, event), self.vocabulary.entities.types
        merits = {name: share * KINDS[types[name]] for name, share in shares.items()}
        candidates = ranked(shares, merits)
        return Choice([name for name, _ in candidates[:1] if merits[name] >= ENTITY_SHARE], candidates)

    def _location(self, event: int, size: int) -> Choice:
        """A mention of a town counts for its region and country too. From the best, go inwards while tweets agree."""
        shares, named, parents = row(self.regions, event), row(self.places, event), self.vocabulary.places.parents
        fair = [place for place, p in ranked(shares) if p - math.sqrt(abs(p * (1 - p)) / size) >= PLACE_SHARE]
        place = NONE
        while inner := [p for p in fair if parents[p] == place and shares[p] >= INNER_SHARE * shares.get(place, 0)]:
            place = inner[0]
        # A country that nobody names, and that only stray mentions add up to, is no answer.
        sure = place in named or shares.get(place, 0) >= INNER_SHARE
        return Choice([place] if sure else [], [(place, share) for place, share in ranked(shares) if place in named])

    def _keywords(self, event: int, entity: Choice, location: Choice) -> Choice:
        """Words that many of the tweets use, in prose rather than hashtags and best as verbs, outside any name."""
        shares, in_prose, as_verb = (row(matrix, event) for matrix in (self.keywords, self.in_prose, self.as_verb))
        taken = {word for name in entity.chosen for word in self.vocabulary.entities.words[name]}
        taken |= {word for place in location.chosen for word in self.vocabulary.places.words[place]}
        merits = {
            word: self.aptness[word] * (0.3 * shares[word] + 0.7 * in_prose.get(word, 0) + 0.6 * as_verb.get(word, 0))
            for word in shares.keys() - taken
        }
        candidates = ranked(shares, merits)
        chosen, written = [word for word, _ in candidates[:1]], self.vocabulary.keywords.words
        others = (word for word, _ in candidates[1:] if not _repeats(written[chosen[0]], written[word]))
        return Choice([*chosen, *islice(others, 1)], candidates)
