"""How each word and each likely name is used, counted shard by shard and then added up."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from msgspec import Struct

from extraction.english.arrays import owners, ranges, sums
from extraction.english.clues import Style, openers, styles
from extraction.english.features import Use
from extraction.english.matching import Matches, occurrences, span_keys
from extraction.english.tagged import Tagged
from extraction.english.tagger import Kind, name_spans
from extraction.english.tokens import Shape
from extraction.english.usage import Usage
from extraction.english.word_classes import TITLES

LONGEST_NAME = 6  # In words, for names that are gathered. A dictionary's may be longer.


class Count(IntEnum):
    SEEN = 0
    ALONE = 1  # Not inside a longer name. All that follows is counted among these.
    TAGGED = 2  # The tagger found just this as a name.
    CHANCE = 3  # The sum of the tagger's percentages.
    SETTING = 4
    SOURCE = 5
    TELLING = 6  # Where a capital would mean something.
    CAPITAL = 7
    KINDS = 8  # From here on, one for each `Kind`: the sum of the percentages.


class Tally(Struct):
    keys: np.ndarray
    phrases: list[str]
    counts: np.ndarray  # By phrase and `Count`.
    written: list[str]  # The commonest way in which it is written with a capital, if any.
    written_counts: np.ndarray


def tagged_names(tagged: Tagged) -> tuple[np.ndarray, np.ndarray]:
    """The tagger's names, less the titles before them and the years and signs after them."""
    tokens = tagged.tokens
    starts, ends = name_spans(tagged.tags.span)
    leading = tokens.are("the", *TITLES) | (tokens.shape == Shape.MARK)
    year = (tokens.shape == Shape.NUMBER) & ((tokens.length == 4) | (tokens.hashtag > 0))
    trailing = year | (tokens.shape == Shape.MARK)
    for _ in range(3):
        starts = starts + (leading[starts] & (ends - starts > 1))
        ends = ends - (trailing[ends - 1] & (ends - starts > 1))
    kept = (ends - starts <= LONGEST_NAME) & ((ends - starts > 1) | ~trailing[starts])
    return starts[kept], ends[kept]


def count_phrases(texts: Sequence[str], tagged: Tagged, counted: np.ndarray, sought: np.ndarray) -> Tally:
    """Count the words, the tagger's names and the sought phrases (keys) in the texts that are marked as counted."""
    tokens = tagged.tokens
    wanted = counted[owners(tokens.offsets)] & (tokens.shape < Shape.MARK)
    starts, ends = tagged_names(tagged)
    longer = np.union1d(span_keys(tagged, starts, ends)[ends - starts > 1], sought)
    phrases, singles = occurrences(tagged, longer, range(2, LONGEST_NAME + 1)), np.flatnonzero(wanted)
    phrases = phrases.where(wanted[phrases.starts])
    rows = np.concatenate([tokens.word[singles], phrases.rows + len(tagged.keys)])
    used = np.bincount(rows, minlength=len(tagged.keys) + len(longer)) > 0
    rows = (np.cumsum(used) - 1)[rows]
    matches = Matches(np.append(singles, phrases.starts), np.append(singles + 1, phrases.ends), rows)

    evidence = _evidence(tagged, matches, starts, ends)
    counts = np.array([np.bincount(rows, column, used.sum()) for column in evidence], np.int64).T
    written = _written(texts, tagged, matches.where(evidence[Count.TAGGED] | evidence[Count.CAPITAL]), used.sum())
    keys = np.append(tagged.keys, longer)[used]
    return Tally(keys, _spelled(tagged, matches, len(keys)), counts, *written)


def add_up(tallies: Sequence[Tally]) -> Tally:
    keys, rows = np.unique(np.concatenate([tally.keys for tally in tallies]), return_inverse=True)
    columns = np.concatenate([tally.counts for tally in tallies]).T
    counts = np.array([np.bincount(rows, column, len(keys)) for column in columns], np.int64).T
    votes = np.concatenate([tally.written_counts for tally in tallies])
    order = np.lexsort((-votes, rows))
    best = order[np.searchsorted(rows[order], np.arange(len(keys)))].tolist()
    phrases = [phrase for tally in tallies for phrase in tally.phrases]
    written = [form for tally in tallies for form in tally.written]
    return Tally(keys, [phrases[i] for i in best], counts, [written[i] for i in best], votes[best])


def _evidence(tagged: Tagged, matches: Matches, name_starts: np.ndarray, name_ends: np.ndarray) -> list[np.ndarray]:
    """What each match adds to each `Count`."""
    tokens, tags, (starts, ends, _) = tagged.tokens, tagged.tags, matches
    sizes, name_sizes = ends - starts, name_ends - name_starts
    name = np.full(len(tokens.word), -1)
    name[ranges(name_starts, name_sizes)] = np.repeat(np.arange(len(name_starts)), name_sizes)
    around = np.where(name[starts] == name[ends - 1], np.append(name_sizes, 0)[name[starts]], 0)
    alone = around <= sizes
    chance = sums(tags.chance, starts, ends) // sizes * alone
    uses = Usage(tokens).of(starts, ends) * alone
    in_sentence = styles(tokens)[owners(tokens.offsets)] == Style.SENTENCE
    telling = (in_sentence & ~openers(tokens) & (tokens.hashtag == 0))[starts] & alone
    capital = tokens.shape != Shape.LOWER
    return [
        *(np.ones(len(starts)), alone, around == sizes, chance),
        *(uses & Use.SETTING.value > 0, uses & Use.SOURCE.value > 0),
        *(telling, telling & capital[starts] & capital[ends - 1]),
        *(chance * (tags.kind[ends - 1] == kind) for kind in Kind),
    ]


def _spelled(tagged: Tagged, matches: Matches, phrases: int) -> list[str]:
    example = np.empty(phrases, np.int64)
    example[matches.rows] = np.arange(len(matches.rows))
    words, word = tagged.tokens.words, tagged.tokens.word
    starts, ends, _ = matches.where(example)
    spelled = [words[first] for first in word[starts].tolist()]
    for row in np.flatnonzero(ends - starts > 1).tolist():
        spelled[row] = " ".join([words[each] for each in word[starts[row] : ends[row]].tolist()])
    return spelled


def _written(texts: Sequence[str], tagged: Tagged, matches: Matches, phrases: int) -> tuple[list[str], np.ndarray]:
    tokens = tagged.tokens
    lower = tokens.shape == Shape.LOWER
    run_together = (matches.ends - matches.starts > 1) & (sums(tokens.hashtag, matches.starts, matches.ends) > 0)
    starts, ends, rows = matches.where(~lower[matches.ends - 1] & ~run_together)
    spans = owners(tokens.offsets)[starts], tokens.start[starts], tokens.start[ends - 1] + tokens.length[ends - 1]
    seen = Counter((row, texts[i][a:b]) for row, i, a, b in zip(*(c.tolist() for c in (rows, *spans)), strict=True))
    written, votes = [""] * phrases, [0] * phrases
    for (row, form), count in seen.items():
        # A name in capitals is more often shouted than spelled so.
        weight = count if form.isupper() or form[0].islower() else 3 * count
        if weight > votes[row]:
            written[row], votes[row] = " ".join(form.split()), weight
    return written, np.array(votes, np.int64)
