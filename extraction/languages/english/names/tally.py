"""How each word and each likely name is used, counted shard by shard and then added up."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np
from msgspec import Struct

from extraction.languages.english.names.matching import Matches, occurrences, span_keys
from extraction.languages.english.posts.usage import Usage
from extraction.languages.english.tagging.clues import Style, openers, styles
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Kind, name_spans
from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.languages.english.words.word_classes import STOP_WORDS, SURNAMES_TOO, TITLES
from extraction.languages.english.words.wordlist import wordlist
from extraction.languages.posts import Use
from extraction.pipeline.arrays import find, offsets_of, owners, ranges, row_sums, shifted, sums

LEAST_PAIR = 3  # Uses from which any two words in a row are counted.
LONGEST_NAME = 6  # In words, for names that are gathered. A dictionary's may be longer.


class Count(IntEnum):
    SEEN = 0
    ALONE = 1  # Less the uses of an everyday word inside a longer name. All that follows is counted among these.
    TAGGED = 2  # The tagger found just this as a name.
    CHANCE = 3  # The sum of the tagger's percentages.
    SETTING = 4
    SOURCE = 5
    TELLING = 6  # Where a capital would mean something.
    CAPITAL = 7
    HANDLE = 8  # Uses as a handle that is not merely credited. These are in none of the other counts.
    KINDS = 9  # From here on, one for each `Kind`: the sum of the percentages.
    TOGETHER = 13  # Tweets with both its first and its last word, wherever they stand.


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
    title = tokens.are(*TITLES) & (np.roll(tagged.tags.kind, -1) == Kind.PERSON)
    leading = title | tokens.are("the") | (tokens.shape == Shape.MARK)
    year = (tokens.shape == Shape.NUMBER) & ((tokens.length == 4) | (tokens.hashtag > 0))
    trailing = year | (tokens.shape == Shape.MARK)
    for _ in range(3):
        starts = starts + (leading[starts] & (ends - starts > 1))
        ends = ends - (trailing[ends - 1] & (ends - starts > 1))
    kept = (ends - starts <= LONGEST_NAME) & ((ends - starts > 1) | ~trailing[starts])
    return starts[kept], ends[kept]


def few_of_each(groups: np.ndarray) -> np.ndarray:
    """Marks the 1st, 4th, 16th... copy of each text, since a thousand retweets say little more than one does."""
    order = np.argsort(groups, kind="stable")
    copy = np.empty(len(groups), np.int64)
    copy[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order]) + 1
    return np.isin(copy, 4 ** np.arange(12))


def count_phrases(texts: Sequence[str], tagged: Tagged, counted: np.ndarray, sought: np.ndarray) -> Tally:
    """Count words, common pairs, the tagger's names and the sought phrases (keys) in the texts marked as counted."""
    tokens = tagged.tokens
    in_counted = counted[owners(tokens.offsets)]
    wanted = in_counted & (tokens.shape < Shape.MARK) & ~_cut_short(tokens)
    starts, ends = tagged_names(tagged)
    longer = np.unique(
        np.concatenate([span_keys(tagged, starts, ends)[ends - starts > 1], _pairs(tagged, wanted), sought])
    )
    phrases = occurrences(tagged, longer, range(2, LONGEST_NAME + 1))
    singles = np.flatnonzero((wanted & (tokens.shape != Shape.NUMBER)) | (in_counted & (tokens.shape == Shape.HANDLE)))
    # Hashtags are piled up in any order, so one that follows a name is seldom a part of it.
    piled = sums(tokens.hashtag == Hashtag.FIRST_WORD, phrases.starts + 1, phrases.ends) > 0
    phrases = phrases.where(wanted[phrases.starts] & wanted[phrases.ends - 1] & ~piled)
    rows = np.concatenate([tokens.word[singles], phrases.rows + len(tagged.keys)])
    used = np.bincount(rows, minlength=len(tagged.keys) + len(longer)) > 0
    matches = Matches(
        np.append(singles, phrases.starts), np.append(singles + 1, phrases.ends), (np.cumsum(used) - 1)[rows]
    )

    keys, evidence = np.append(tagged.keys, longer)[used], _evidence(tagged, matches, starts, ends)
    example = np.empty(len(keys), np.int64)
    example[matches.rows] = np.arange(len(rows))
    columns = [np.bincount(matches.rows, column, len(keys)) for column in evidence]
    counts = np.array([*columns, _together(tokens, wanted, matches.where(example))], np.int32).T
    written = _written(texts, tagged, matches.where(evidence[Count.TAGGED] | evidence[Count.CAPITAL]), len(keys))
    return Tally(keys, _spelled(tokens, matches.where(example)), counts, *written)


def _cut_short(tokens: Tokens) -> np.ndarray:
    """The last word of a tweet that trails off may be half a word."""
    last = shifted(tokens.shape == Shape.LINK, tokens.offsets, 1, True)
    return shifted(tokens.are("...") & last, tokens.offsets, 1, False)


def _pairs(tagged: Tagged, wanted: np.ndarray) -> np.ndarray:
    tokens = tagged.tokens
    content = wanted & ~tokens.are(*(STOP_WORDS - SURNAMES_TOO))
    starts = np.flatnonzero(content & shifted(content, tokens.offsets, 1, False))
    keys, counts = np.unique(span_keys(tagged, starts, starts + 2), return_counts=True)
    return keys[counts >= LEAST_PAIR]


def _together(tokens: Tokens, wanted: np.ndarray, phrases: Matches) -> np.ndarray:
    """For each phrase, go through the tweets that have the rarer of its end words, and look for the other."""
    tweets = len(tokens.offsets)
    postings = np.unique(tokens.word[wanted].astype(np.int64) * tweets + owners(tokens.offsets)[wanted])
    sizes = np.bincount(postings // tweets, minlength=len(tokens.words))
    first, last = tokens.word[phrases.starts].astype(np.int64), tokens.word[phrases.ends - 1]
    rarer = np.where(sizes[first] <= sizes[last], first, last)
    tried = sizes[rarer] * (phrases.ends - phrases.starts > 1)
    others = (
        np.repeat(first + last - rarer, tried) * tweets + postings[ranges(offsets_of(sizes)[rarer], tried)] % tweets
    )
    return row_sums(find(postings, others) >= 0, offsets_of(tried))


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
    everyday = np.fromiter(map(wordlist().is_ordinary, tokens.words), bool, len(tokens.words))
    shouted = (tokens.shape == Shape.UPPER) & everyday[tokens.word]
    uses, handle = Usage(tokens).of(starts, ends), tokens.shape[starts] == Shape.HANDLE
    source = uses & Use.SOURCE.value > 0
    alone = ((around <= sizes) | (sizes > 1) | ~everyday[tokens.word[starts]]) & ~handle
    chance = sums(tags.chance, starts, ends) // sizes * alone
    in_sentence = styles(tokens)[owners(tokens.offsets)] == Style.SENTENCE
    telling = (in_sentence & ~openers(tokens) & (tokens.hashtag == 0))[starts] & alone
    telling &= ~shouted[starts] & ~shouted[ends - 1]
    capital, kinds = tokens.shape != Shape.LOWER, tags.kind[ends - 1]
    return [
        *(~handle, alone, around == sizes, chance),
        *(alone & (uses & Use.SETTING.value > 0), alone & source),
        *(telling, telling & capital[starts] & capital[ends - 1], handle & ~source),
        *(chance * (kinds == kind) for kind in Kind),
    ]


def _spelled(tokens: Tokens, phrases: Matches) -> list[str]:
    sizes = phrases.ends - phrases.starts
    words = [tokens.words[word] for word in tokens.word[ranges(phrases.starts, sizes)].tolist()]
    return [" ".join(words[start:end]) for start, end in pairwise(offsets_of(sizes).tolist())]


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
