"""What the networks are told: about a word, about its place in the sentence, and about what lies between two."""

import functools
from enum import IntEnum
from functools import cached_property

import numpy as np

from extraction.languages.chinese.network import COARSE_CLUSTERS, FINE_CLUSTERS, VERB_SHARES, Block, Feature, Model
from extraction.languages.chinese.tokens import TAG, TAGS, Tokens, following, previous

Role = IntEnum(
    "Role",
    "MARK PREDICATE RELATIVE VERB COPULA SUBJECT OBJECT GOVERNED MODIFIER NOUN TIME AMOUNT ADJECTIVE ADVERB "
    "PREPOSITION LOCALISER DE AND DETERMINER PARTICLE",
    start=0,
)
VERBS = (Role.PREDICATE, Role.RELATIVE, Role.VERB, Role.COPULA)
# Tokens of these kinds are too various to be known one by one.
STAND_INS = {tag: f"<{tag}>" for tag in ("end", "gap", "link", "work", "date", "period", "number", "eng")}

DISTANCES = np.searchsorted([1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30], np.arange(31), side="right").astype(np.uint8)
AMOUNTS = np.searchsorted([1, 2, 4, 8, 12, 16, 22, 32, 48], np.arange(49), side="right").astype(np.uint8)


def distance(tokens: np.ndarray) -> Feature:
    return DISTANCES.take(tokens, mode="clip"), 12


def amount(mass: np.ndarray) -> Feature:
    """A probability, or a sum of them, given in sixteenths."""
    return AMOUNTS.take(mass, mode="clip"), 10


class Words:
    """Tokens as the model knows them, out of context."""

    def __init__(self, tokens: Tokens, model: Model) -> None:
        self.tokens = tokens
        vocabulary = tokens.vocabulary
        self.number = np.array([model.words.get(word, 0) for word in vocabulary], np.int32)[tokens.word]
        for tag, stand_in in STAND_INS.items():
            self.number[tokens.tag == TAG[tag]] = model.words[stand_in]
        self.first = np.array([model.characters.get(word[:1], 0) for word in vocabulary], np.int16)[tokens.word]
        self.last = np.array([model.characters.get(word[-1:], 0) for word in vocabulary], np.int16)[tokens.word]
        self.fine, self.coarse, self.usual, self.verb_share = (column.take(self.number) for column in model.classes.T)
        self.here = np.arange(len(tokens))

    def near(self, offset: int) -> np.ndarray:
        return np.clip(self.here + offset, self.tokens.sentence.opening, self.tokens.sentence.closing)

    def kind(self, at: np.ndarray, words: int) -> list[Feature]:
        columns = (self.number, words), (self.tokens.tag, len(TAGS)), (self.fine, FINE_CLUSTERS + 1)
        return [(values.take(at), count) for values, count in columns]

    def own(self, words: int) -> list[Feature]:
        return [
            *self.kind(self.here, words),
            (self.coarse, COARSE_CLUSTERS + 1),
            (self.usual, len(Role) + 1),
            (self.verb_share, VERB_SHARES + 1),
            (self.first, 1200),
            (self.last, 1500),
            (self.tokens.length, 6),
            (self.tokens.in_title, 2),
            distance(self.here - self.tokens.clause.opening),
            distance(self.tokens.clause.closing - self.here),
        ]

    def surroundings(self) -> Block:
        """What a token's role is told from."""
        clause, here = self.tokens.clause, self.here
        features = self.own(5000)
        for at in map(self.near, (-1, 1)):
            features += [*self.kind(at, 1500), (self.verb_share[at], VERB_SHARES + 1), (self.last[at], 600)]
        for at in map(self.near, (-2, 2)):
            features += [*self.kind(at, 300), (self.verb_share[at], VERB_SHARES + 1)]
        features += [(self.coarse[self.near(offset)], COARSE_CLUSTERS + 1) for offset in (-3, 3)]
        verb, preposition = self.verb_share > VERB_SHARES // 2, self.usual == Role.PREPOSITION + 1
        for marked in (verb, preposition):
            at = np.maximum(previous(marked), clause.opening)
            features += [(self.number[at], 300), distance((here - at) * marked[at])]
        for marked in (verb, self.tokens.tagged("uj"), self.tokens.tagged("f")):
            at = np.minimum(following(marked), clause.closing)
            features.append(distance((at - here) * marked[at]))
        features += [(self.number[clause.opening], 200), (self.number[np.maximum(clause.closing - 1, 0)], 300)]
        return Block.of(features)


class Reading:
    """Tokens in context: each has a probability for every role."""

    def __init__(self, tokens: Tokens, model: Model) -> None:
        self.tokens, self.words = tokens, Words(tokens, model)
        logits = model.networks["role"]([self.words.surroundings()])
        unknown_names = np.flatnonzero((self.words.number == 0) & tokens.tagged("nr", "nrfg", "nrt", "ns", "nt", "nz"))
        logits[np.ix_(np.array(VERBS), unknown_names)] = -np.inf
        logits -= logits.max(axis=0)
        self.chances = np.exp(logits, out=logits)
        self.chances /= self.chances.sum(axis=0)

    @cached_property
    def role(self) -> np.ndarray:
        return self.chances.argmax(axis=0).astype(np.uint8)

    def chance(self, *roles: int) -> np.ndarray:
        return functools.reduce(np.add, (self.chances[role] for role in roles))

    def mass(self, *roles: int) -> np.ndarray:
        # Whole numbers, so that running sums are exact and owe nothing to the articles before.
        return np.rint(self.chance(*roles) * 16).astype(np.int32)

    @cached_property
    def verbal(self) -> np.ndarray:
        return self.chance(*VERBS)

    @cached_property
    def quoted(self) -> np.ndarray:
        opened = previous(self.tokens.among("“「"))
        return opened > np.maximum(previous(self.tokens.among("”」")), self.tokens.sentence.opening)

    @cached_property
    def masses(self) -> dict[str, np.ndarray]:
        tokens = self.tokens
        return {
            "predicate": self.mass(Role.PREDICATE, Role.COPULA),
            "subject": self.mass(Role.SUBJECT),
            "object": self.mass(Role.OBJECT),
            "other verb": self.mass(Role.RELATIVE, Role.VERB),
            "governed": self.mass(Role.GOVERNED),
            "noun": self.mass(Role.MODIFIER, Role.NOUN),
            "preposition": self.mass(Role.PREPOSITION),
            "adverb": self.mass(Role.ADVERB),
            "time": self.mass(Role.TIME),
            "localiser": self.mass(Role.LOCALISER),
            "and": np.maximum(self.mass(Role.AND), 16 * tokens.among("、")),
            "de": 16 * tokens.tagged("uj"),
            "comma": 12 * tokens.clause.marks,
            "colon": 16 * tokens.among("：:；;") + 4 * tokens.tagged("gap"),
            "name": 8 * tokens.tagged("nr", "nrfg", "nrt", "ns", "nt", "nz", "work"),
        }

    @cached_property
    def sums(self) -> dict[str, np.ndarray]:
        return {name: np.append(0, np.cumsum(mass)).astype(np.int32) for name, mass in self.masses.items()}

    def within(self, name: str, after: np.ndarray, before: np.ndarray) -> Feature:
        return amount(self.sums[name].take(before) - self.sums[name][1:].take(after))

    @cached_property
    def view(self) -> Block:
        """All that is known of each token."""
        tokens, words, here = self.tokens, self.words, self.words.here
        clause, sentence = tokens.clause, tokens.sentence
        features = [*words.own(2500), (self.role, len(Role)), (self.quoted, 2)]
        features += [amount(self.masses[name]) for name in ("predicate", "subject", "object", "governed", "noun")]
        for at in map(words.near, (-1, 1)):
            features += [*words.kind(at, 500), (self.role[at], len(Role)), amount(self.masses["predicate"][at])]
        for at in map(words.near, (-2, 2)):
            features += [(words.number[at], 150), (self.role[at], len(Role))]
        features += [self.within(name, clause.opening, here) for name in ("predicate", "subject", "other verb")]
        features += [self.within(name, here, clause.closing) for name in ("predicate", "subject", "object", "de")]
        features += [self.within(name, sentence.opening, clause.opening) for name in ("predicate", "subject", "comma")]
        verb, preposition = self.verbal > 0.5, self.role == Role.PREPOSITION
        governor = np.maximum(previous(verb | preposition | (self.role == Role.LOCALISER)), clause.opening)
        next_verb = np.minimum(following(verb), clause.closing)
        for at in (governor, next_verb):
            features += [(words.number[at], 500), (self.role[at], len(Role)), distance(np.abs(at - here))]
        features += [
            (words.coarse[next_verb], COARSE_CLUSTERS + 1),
            (words.number[np.minimum(clause.opening + 1, here)], 300),
            (words.number[np.maximum(clause.closing - 1, here)], 500),
            (self.role[np.maximum(clause.closing - 1, here)], len(Role)),
        ]
        return Block.of(features)

    def between(self, anchor: np.ndarray, other: np.ndarray) -> Block:
        low, high = np.minimum(anchor, other), np.maximum(anchor, other)
        # The stretch as far as the first clause goes, and as far back as the last one does.
        first_closes = np.minimum(self.tokens.clause.closing[low], high)
        last_opens = np.maximum(self.tokens.clause.opening[high], low)
        return Block.of(
            [
                distance(high - low),
                (self.quoted[anchor] * 2 + self.quoted[other], 4),
                *(self.within(name, low, high) for name in self.sums),
                *(self.within(name, low, first_closes) for name in ("predicate", "subject")),
                *(self.within(name, last_opens, high) for name in ("predicate", "subject", "preposition")),
            ]
        )

    def link(self, anchor: np.ndarray, other: np.ndarray) -> list[Block]:
        """Why one token may belong to another."""
        return [self.view.at(anchor), self.view.at(other), self.between(anchor, other)]
