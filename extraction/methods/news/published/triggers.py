"""Trigger words: the corpus's commonest verbs, widened by a thesaurus, and those that the user lists."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from corpora.lexicon import Term
from extraction.languages.articles import VerbCounts

# A tagger may have one tag for each word, and for many verbs it is a noun's. A word counts as a verb
# when this share of its uses are where only a verb would stand.
LEAST_VERBAL_SHARE = 0.05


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
    native = {verb for verb, count in verbs if count >= least} | {
        term.text for term in terms if term.kind == "triggers"
    }
    synonyms = [(term.text, alias) for term in terms if term.kind == "thesaurus" for alias in term.aliases]
    return sorted(native.union(*(pair for pair in synonyms if not native.isdisjoint(pair))))
