"""Names that the segmenter has cut up are put together again: 威/斯特/法伦, 长江/存储, 玛丽/·/居里.

Two words are joined where the corpus seldom has one without the other.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count

import numpy as np
import rjieba
from msgspec import Struct, structs

from extraction.languages.chinese.posts.reading import Reading
from extraction.languages.chinese.posts.word_classes import NEVER_IN_NAMES, PLACE_UNITS
from extraction.languages.chinese.posts.words import COMPOUND, LINKS, LISTED, PERSON_TAGS, Part, Tokens, keys_of
from extraction.pipeline.arrays import offsets_of, owners, shifted
from extraction.places.gazetteer import gazetteer

Pair = str  # Two keys, with a space between them.

NAMELIKE = 0.3  # The chance that one of two words must have of being in a name.
FEWEST_USES = 3
TOGETHER = 0.5  # Dice's coefficient: the pair's share of the two words' uses.
FRAGMENT = 0.7  # The share of a word's uses in which a single character must stand by it, to be a part of it.
LONGEST = 24  # Code points.
PASSIVE = "被"


class PairCounts(Struct):
    """By keys."""

    words: dict[str, int]
    pairs: list[Pair]
    uses: np.ndarray  # Of each pair.
    chances: np.ndarray  # The sum over its uses of the better of its words' chances.


def _adjacent(reading: Reading) -> np.ndarray:
    """The tokens that could be joined to the one before."""
    tokens = reading.tokens
    is_single = tokens.end - tokens.start == 1
    parts, is_direction = tokens.parts, tokens.tagged("f")
    is_free = ~tokens.tagged(LISTED, "m", "eng") & ~reading.in_date & ~tokens.among(NEVER_IN_NAMES)
    may_start = is_free & ((parts == Part.NOUN) | is_direction | is_single & (parts != Part.MARK))
    # After a whole word, a verb or a preposition of one character is just that.
    may_follow = may_start & ((parts == Part.NOUN) | is_single & shifted(is_single, tokens.offsets, -1, False))
    return np.flatnonzero(may_follow & shifted(may_start, tokens.offsets, -1, False))


def _distinct_pairs(tokens: Tokens, seconds: np.ndarray) -> tuple[list[Pair], np.ndarray]:
    """The pairs of written words that end at these tokens, as keys, and which of them each token ends."""
    keys, width = tokens.keys, max(len(tokens.words), 1)
    codes, pair_at = np.unique(tokens.word[seconds - 1].astype(np.int64) * width + tokens.word[seconds], False, True)
    return [f"{keys[code // width]} {keys[code % width]}" for code in codes.tolist()], pair_at


def count_pairs(reading: Reading) -> PairCounts:
    tokens, seconds = reading.tokens, _adjacent(reading)
    words: dict[str, int] = {}
    for key, uses in zip(tokens.keys, np.bincount(tokens.word, minlength=len(tokens.keys)).tolist(), strict=True):
        words[key] = words.get(key, 0) + uses
    pairs, pair_at = _distinct_pairs(tokens, seconds)
    chances = np.bincount(pair_at, np.maximum(reading.chance[seconds - 1], reading.chance[seconds]))
    return PairCounts(words, pairs, np.bincount(pair_at), chances)


def bound_pairs(shards: Sequence[PairCounts]) -> list[Pair]:
    words = Counter[str]()
    for shard in shards:
        words.update(shard.words)
    listed = [pair for shard in shards for pair in shard.pairs]
    pairs = list(dict.fromkeys(listed))
    pair_at = np.fromiter(map(dict(zip(pairs, count())).__getitem__, listed), np.int64, len(listed))
    uses = np.bincount(pair_at, np.concatenate([shard.uses for shard in shards]))
    chances = np.bincount(pair_at, np.concatenate([shard.chances for shard in shards]))
    places = gazetteer().readings
    bound = {pair for pair in pairs if pair.replace(" ", "") in places and len(pair) > len("北 京")}
    for row in np.flatnonzero(uses >= FEWEST_USES).tolist():
        if _go_together(pairs[row], uses[row], chances[row], words):
            bound.add(pairs[row])
    return sorted(bound)


def _go_together(pair: Pair, uses: float, chances: float, words: Counter[str]) -> bool:
    first, second = pair.split(" ")
    places = gazetteer().readings
    is_namelike = chances >= NAMELIKE * uses
    if second in PLACE_UNITS and is_namelike and first not in places:
        return True
    shorter, longer = sorted((first, second), key=lambda word: (len(word), -words[word]))
    if len(shorter) == 1 and uses >= FRAGMENT * words[longer] and longer not in places:
        return is_namelike or len(longer) == 1 or second in PLACE_UNITS
    # A person's name takes neither the title before it nor the noun after it.
    has_title = len(first) > 1 and not _is_person(first) and _is_person(second)
    is_whole = len(first) > 2 and _is_person(first) and not _is_person(second)
    is_address = first in places and second in places
    is_usual = 2 * uses >= TOGETHER * (words[first] + words[second])
    return is_usual and is_namelike and not (has_title or is_whole or is_address)


def _is_person(word: str) -> bool:
    return len(word) > 1 and rjieba.tag(word)[0][1] in PERSON_TAGS


def _linked(reading: Reading) -> np.ndarray:
    """The marks that stand within a name: a dot between foreign names, or a space between capitalised Latin words."""
    tokens = reading.tokens

    def on_both_sides(marked: np.ndarray) -> np.ndarray:
        return shifted(marked, tokens.offsets, -1, False) & shifted(marked, tokens.offsets, 1, False)

    is_capitalised = np.array([word.isascii() and word[0].isupper() for word in tokens.words], bool)[tokens.word]
    is_namelike = (reading.chance >= NAMELIKE) | tokens.tagged(*PERSON_TAGS)
    after_given_name = shifted(tokens.tagged(*PERSON_TAGS), tokens.offsets, -1, False)
    dots = tokens.are(*LINKS) & on_both_sides(is_namelike)
    dots |= tokens.are("·") & after_given_name & on_both_sides(tokens.parts != Part.MARK)
    spaces = tokens.are(" ") & on_both_sides(is_capitalised)
    is_tight = shifted(tokens.start, tokens.offsets, 1, 0) == tokens.end
    return (dots | spaces) & on_both_sides(~tokens.tagged(LISTED)) & is_tight


def _continuing(reading: Reading, bound: list[Pair]) -> np.ndarray:
    """Which tokens are joined to the one before."""
    tokens, seconds, wanted = reading.tokens, _adjacent(reading), set(bound)
    pairs, pair_at = _distinct_pairs(tokens, seconds)
    continues = _linked(reading)
    continues |= shifted(continues, tokens.offsets, -1, False)
    continues[seconds] |= np.array([pair in wanted for pair in pairs], bool)[pair_at]
    is_short_verb = (tokens.parts == Part.VERB) & (tokens.end - tokens.start == 1)
    continues |= is_short_verb & shifted(tokens.are(PASSIVE), tokens.offsets, -1, False)  # 被查 is one keyword.

    runs = np.cumsum(~continues) - 1
    return continues & (np.bincount(runs, tokens.end - tokens.start)[runs] <= LONGEST)


def with_compounds(reading: Reading, bound: list[Pair]) -> Reading:
    tokens, continues = reading.tokens, _continuing(reading, bound)
    firsts = np.flatnonzero(~continues)
    if len(firsts) == len(continues):
        return reading
    afters = np.append(firsts[1:], len(continues))
    word, numbers, tags = tokens.word[firsts], dict(zip(tokens.words, count())), list(tokens.tags)
    words = list(tokens.words)
    for row in np.flatnonzero(afters - firsts > 1).tolist():
        text = "".join(tokens.words[piece] for piece in tokens.word[firsts[row] : afters[row]].tolist())
        if text not in numbers:
            numbers[text] = len(words)
            words.append(text)
            tags.append("v" if text[0] == PASSIVE else COMPOUND)
        word[row] = numbers[text]
    keys = tokens.keys + keys_of(words[len(tokens.keys) :])
    offsets = offsets_of(np.bincount(owners(tokens.offsets)[firsts], minlength=len(reading.ids)))
    return structs.replace(
        reading,
        tokens=Tokens(offsets, word, tokens.start[firsts], tokens.end[afters - 1], words, tags, keys),
        chance=np.maximum.reduceat(reading.chance, firsts),
        in_hashtag=reading.in_hashtag[firsts],
        in_date=reading.in_date[firsts],
    )
