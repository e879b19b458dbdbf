"""A shard's tokens sorted into the four slots. Names are still rows of the dictionary, and keywords the shard's own."""

import numpy as np
from msgspec import Struct

from extraction.languages.english.names.lookup import Index, look_up
from extraction.languages.english.names.matching import Matches
from extraction.languages.english.posts.reading import Reading
from extraction.languages.english.tagging.tagger import Part
from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.languages.english.words.word_classes import STOP_WORDS
from extraction.languages.posts import Features, Field, Use
from extraction.pipeline.arrays import offsets_of, owners, ranges, sums

NAMELIKE = 50  # The tagger's percentage.


class Usages(Struct):
    """What a shard adds to the vocabulary."""

    tweets: int
    names: np.ndarray  # Rows of the dictionary's entries, sorted.
    name_counts: np.ndarray
    words: list[str]
    word_counts: np.ndarray  # For each word: all uses, and those as a verb, an adjective, a hashtag and a name.


def fill_slots(reading: Reading, index: Index) -> tuple[Features, Usages]:
    tokens, tags = reading.tagged.tokens, reading.tagged.tags
    names, uses = look_up(reading.tagged, reading.times, index)
    taken = np.zeros(len(tokens.word), bool)
    taken[ranges(names.starts, names.ends - names.starts)] = True
    dates = _dates(reading, names, taken)

    placed, kept = index.is_place[names.rows], ~index.is_blocked[names.rows]
    used, rows, counts = np.unique(names.rows, return_inverse=True, return_counts=True)
    names = names._replace(rows=rows)
    entities, locations = (_field(tokens, names.where(mask), uses[mask]) for mask in (kept & ~placed, placed))

    content = np.array([len(word) > 1 and word not in STOP_WORDS for word in tokens.words], bool)[tokens.word]
    content &= (tokens.shape < Shape.NUMBER) & ((tags.part <= Part.ADJECTIVE) | (tokens.hashtag > 0))
    at = np.flatnonzero(content & ~taken)
    words, word = np.unique(tokens.word[at], return_inverse=True)
    signs = [tags.part[at] == Part.VERB, tags.part[at] == Part.ADJECTIVE, tokens.hashtag[at] > 0]
    flags = np.array([Use.VERB, Use.ADJECTIVE, Use.HASHTAG], np.uint8) @ signs
    keywords = _field(tokens, Matches(at, at + 1, word), flags)
    word_counts = np.array([np.bincount(word, s, len(words)) for s in (None, *signs, tags.chance[at] >= NAMELIKE)]).T

    features = Features(
        reading.ids, reading.times, reading.groups, reading.traits, entities, dates, locations, keywords, word[:0]
    )
    return features, Usages(len(reading.ids), used, counts, [tokens.words[w] for w in words.tolist()], word_counts)


def _field(tokens: Tokens, matches: Matches, uses: np.ndarray) -> Field:
    lasts = matches.ends - 1
    offsets = np.searchsorted(matches.starts, tokens.offsets).astype(np.int32)
    ends = tokens.start[lasts] + tokens.length[lasts]
    return Field(offsets, matches.rows.astype(np.int32), tokens.start[matches.starts], ends, uses.astype(np.uint8))


def _dates(reading: Reading, names: Matches, taken: np.ndarray) -> Field:
    """Also marks the words of dates as taken. A day inside a longer name ("Sheffield Wednesday") is no date."""
    tokens = reading.tagged.tokens
    places = (owners(tokens.offsets).astype(np.int64) << 32) + tokens.start
    firsts, lasts = (np.searchsorted(places, (reading.days[:, 0] << 32) + reading.days[:, i]) for i in (1, 2))
    in_name = np.zeros(len(taken), bool)
    longer = names.where(names.ends - names.starts > 1)
    in_name[ranges(longer.starts, longer.ends - longer.starts)] = True
    stated = reading.days[sums(in_name, firsts, lasts) < lasts - firsts]
    taken[ranges(firsts, lasts - firsts)] = True

    silent = np.setdiff1d(np.flatnonzero(~np.isnat(reading.times)), stated[:, 0])
    posted = np.column_stack(
        [silent, 0 * silent, 0 * silent, reading.times[silent].astype("datetime64[D]").view(np.int64)]
    )
    both = np.concatenate([stated, posted])
    tweets, starts, ends, days = both[np.argsort(both[:, 0], kind="stable")].astype(np.int32).T.copy()
    offsets = offsets_of(np.bincount(tweets, minlength=len(reading.ids))).astype(np.int32)
    return Field(offsets, days, starts, ends, (ends == 0) * np.uint8(Use.POSTED))
