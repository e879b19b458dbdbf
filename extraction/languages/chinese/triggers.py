"""Trigger words: the corpus's commonest verbs, widened by a thesaurus, and those that the user lists."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct

from corpora.lexicon import Term
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.tokens import Tokens

# jieba has one tag for each word, and for many verbs it is a noun's. A word counts as a verb
# when this share of its uses are before 了 or after 将 or 已.
LEAST_VERBAL_SHARE = 0.05


class VerbCounts(Struct):
    uses: dict[str, int]  # Of every word that might be a verb.
    known: list[str]  # Those that jieba or the shipped model holds for verbs.
    verbal_uses: dict[str, int]


def count_verbs(tokens: Tokens, model: Model) -> VerbCounts:
    def count(marked: np.ndarray) -> dict[str, int]:
        counts = np.bincount(tokens.word[marked])
        return {tokens.vocabulary[word]: int(counts[word]) for word in np.flatnonzero(counts)}

    uses = count(
        possible := tokens.tagged("v", "vn", "vd", "vg", "n", "l", "i", "j", "nz", "ns", "nr", "x") & tokens.is_word
    )
    marked = np.roll(tokens.among("了"), -1) | np.roll(tokens.among(("将", "已")), 1) & ~tokens.tagged(
        "ns", "nr", "nz", "j"
    )
    known = {*count(tokens.tagged("v")), *(word for word in uses if model.is_verb(word))}
    return VerbCounts(uses, sorted(known), count(possible & marked))


def verb_frequencies(shards: Iterable[VerbCounts]) -> list[tuple[str, int]]:
    """The corpus's verbs, commonest first."""
    uses: Counter[str] = Counter()
    verbal_uses: Counter[str] = Counter()
    verbs: set[str] = set()
    for shard in shards:
        uses.update(shard.uses)
        verbal_uses.update(shard.verbal_uses)
        verbs.update(shard.known)
    verbs.update(word for word, count in verbal_uses.items() if count >= max(2, LEAST_VERBAL_SHARE * uses[word]))
    return sorted(((verb, uses[verb]) for verb in verbs), key=lambda pair: (-pair[1], pair[0]))


def choose_triggers(verbs: Sequence[tuple[str, int]], share: float, terms: Sequence[Term]) -> list[str]:
    """Verbs as common as the last one within the share are all taken, so that spelling decides nothing."""
    least = verbs[math.ceil(share * len(verbs)) - 1][1] if verbs else 0
    native = {verb for verb, count in verbs if count >= least} | set(listed(terms, "triggers"))
    synonyms = [(term.text, alias) for term in terms if term.kind == "thesaurus" for alias in term.aliases]
    return sorted(native.union(*(pair for pair in synonyms if not native.isdisjoint(pair))))


def listed(terms: Iterable[Term], kind: str) -> list[str]:
    return [term.text for term in terms if term.kind == kind]
