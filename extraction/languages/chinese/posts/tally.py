"""How a corpus uses each word. Shards count the words as written, and the sum goes by their keys."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np
from msgspec import Struct

from extraction.languages.chinese.posts.reading import Reading
from extraction.languages.chinese.posts.word_classes import PLACE_UNITS, SETTINGS
from extraction.languages.chinese.posts.words import LISTED, Part, Tokens
from extraction.pipeline.arrays import owners, shifted
from extraction.places.gazetteer import gazetteer

LIKELY = 0.5  # The mean chance of a word that is taken for a name.
POSSIBLE = 0.2  # The mean chance from which a keyword may still prove a name in one event.


class Usages(Struct):
    """What a shard adds to the vocabulary."""

    posts: int
    words: list[str]
    tags: list[str]
    keys: list[str]
    counts: np.ndarray  # For each word: the counts of a `Word`, in their order.


class Word(Struct, gc=False):
    key: str
    tag: str
    forms: list[str]  # The ways in which it is written, the commonest first.
    uses: float
    posts: float
    in_hashtags: float
    chances: float
    in_addresses: float  # Uses after 在 or the like, or beside the name of a place.

    @property
    def chance(self) -> float:
        """That it is a name."""
        return self.chances / self.uses

    @property
    def usual_form(self) -> str:
        return self.forms[0]


def usages_of(reading: Reading) -> Usages:
    tokens, width = reading.tokens, len(reading.tokens.words)
    counted = ~reading.in_date & (tokens.parts != Part.MARK)
    word, post = tokens.word[counted], owners(tokens.offsets)[counted].astype(np.int64)
    pairs = np.sort(post * width + word)
    once_a_post = pairs[np.diff(pairs, prepend=-1) > 0] % max(width, 1)
    columns = [
        np.bincount(word, minlength=width),
        np.bincount(once_a_post, minlength=width),
        np.bincount(word, reading.in_hashtag[counted], width),
        np.bincount(word, reading.chance[counted], width),
        np.bincount(word, _in_addresses(tokens)[counted], width),
    ]
    return Usages(len(reading.ids), tokens.words, tokens.tags, tokens.keys, np.column_stack(columns))


def _in_addresses(tokens: Tokens) -> np.ndarray:
    is_place = tokens.among(gazetteer().readings) & ~tokens.tagged("eng")
    after = shifted(is_place | tokens.among(SETTINGS), tokens.offsets, -1, False)
    return after | shifted(is_place | tokens.among(PLACE_UNITS), tokens.offsets, 1, False)


def tally(shards: Sequence[Usages], min_count: int) -> dict[str, Word]:
    """By key, the commonest first. A word that is too rare for a keyword is left out unless it may be a name."""
    keys, forms = _end_to_end(shard.keys for shard in shards), _end_to_end(shard.words for shard in shards)
    tags, counts = _end_to_end(shard.tags for shard in shards), np.concatenate([shard.counts for shard in shards])
    numbers = dict(zip(dict.fromkeys(keys), count()))
    key_at = np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))
    totals = np.column_stack([np.bincount(key_at, column) for column in counts.T])
    uses, _, _, chances, _ = totals[key_at].T
    known = gazetteer().readings
    is_known = np.array([tag in (LISTED, "ns") or key in known for key, tag in zip(keys, tags, strict=True)], bool)
    kept = (counts[:, 0] > 0) & ((uses >= min_count) | (chances >= LIKELY * uses) | is_known)

    words: dict[str, Word] = {}
    form_uses: dict[str, float] = {}
    rows = np.flatnonzero(kept)
    for row, used, total in zip(rows.tolist(), counts[rows, 0].tolist(), totals[key_at[rows]].tolist(), strict=True):
        key, form = keys[row], forms[row]
        if key not in words:
            words[key] = Word(key, tags[row], [], *total)
        if form not in form_uses:
            words[key].forms.append(form)
        form_uses[form] = form_uses.get(form, 0) + used
    for word in words.values():
        if len(word.forms) > 1:
            word.forms.sort(key=lambda form: (-form_uses[form], form))
    return {word.key: word for word in sorted(words.values(), key=lambda word: (-word.uses, word.key))}


def _end_to_end(lists: Iterable[list[str]]) -> list[str]:
    return list(chain.from_iterable(lists))
