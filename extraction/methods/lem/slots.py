"""Who, where and what: an event's entity, place and keywords, from the shares of its tweets that name each."""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.events import Choice, ranked
from extraction.methods.lem.naming.choice import Naming
from extraction.methods.lem.sparse import largest, row
from extraction.methods.lem.tweets import Tweets

CANDIDATES = 30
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

        self.naming = Naming(tweets, labels)
        self.keywords, self.in_prose, self.as_verb = map(shares, (tweets.keywords, tweets.prose, tweets.verbs))
        listed = set(FILLERS.split())
        fillers = np.array([word in listed or len(word) < 3 for word in words.words], bool)
        doubts = (1 - 0.4 * words.adjectives) * (1 - 0.9 * words.names) * (1 - 0.8 * fillers)
        self.aptness = tweets.salience[tweets.names :] * doubts

    def fill(self, event: int, size: int) -> tuple[Choice, Choice, Choice]:
        """Entity, location and keywords. A slot is left empty unless a fair share of the tweets fill it."""
        entity, location = self.naming.fill(event)
        return entity, location, self._keywords(event, entity, location)

    def _keywords(self, event: int, entity: Choice, location: Choice) -> Choice:
        """Words that many of the tweets use, in prose rather than hashtags and best as verbs, outside any name."""
        shares, in_prose, as_verb = (row(matrix, event) for matrix in (self.keywords, self.in_prose, self.as_verb))
        named = [*entity.chosen, *location.chosen]
        taken = {word for name in named for word in self.vocabulary.spellings.words[name]}
        merits = {
            word: self.aptness[word] * (0.3 * shares[word] + 0.7 * in_prose.get(word, 0) + 0.6 * as_verb.get(word, 0))
            for word in shares.keys() - taken
        }
        candidates = ranked(shares, merits)
        chosen, written = [word for word, _ in candidates[:1]], self.vocabulary.keywords.words
        others = (word for word, _ in candidates[1:] if not _repeats(written[chosen[0]], written[word]))
        return Choice([*chosen, *islice(others, 1)], candidates)
