"""A shard's tokens sorted into the four slots. Names are still rows of the dictionary, and keywords the shard's own."""

import numpy as np
from msgspec import Struct

from extraction.languages.english.names.lookup import Index, look_up, names_meant
from extraction.languages.english.names.matching import Matches, tagged_names
from extraction.languages.english.posts.mentions import credits_a_handle, find_mentions
from extraction.languages.english.posts.reading import Reading
from extraction.languages.english.posts.usage import Usage
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Part
from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.languages.english.words.word_classes import STOP_WORDS
from extraction.languages.post_parts import date_field
from extraction.languages.posts import Features, Field, Use
from extraction.pipeline.arrays import owners, ranges, sums

NAMELIKE = 50  # The tagger's percentage.


class Usages(Struct):
    """What a shard adds to the vocabulary."""

    tweets: int
    names: np.ndarray  # Rows of the dictionary's entries, sorted.
    name_counts: np.ndarray
    phrases: np.ndarray  # Rows of its phrases, sorted.
    words: list[str]
    word_counts: np.ndarray  # For each word: all uses, and those as a verb, an adjective, a hashtag and a name.


def fill_slots(reading: Reading, index: Index) -> tuple[Features, Usages]:
    tagged, tokens = reading.tagged, reading.tagged.tokens
    tagger_names = tagged_names(tagged)
    found = look_up(tagged, tagger_names, index)
    listed = found.listed
    meant = names_meant(listed.rows, reading.times[owners(tokens.offsets)[listed.starts]], index)
    uses = Usage(tokens).of(listed.starts, listed.ends)
    is_name = (meant >= 0) & ~credits_a_handle(uses)
    names, uses = listed._replace(rows=meant).where(is_name), uses[is_name]

    is_place = index.is_place[names.rows]
    is_entity = ~is_place & ~index.is_blocked[names.rows]
    names, used_names, name_counts = _renumbered(names)
    mentions, signs = find_mentions(tagged, found, meant, tagger_names, index)
    mentions, used_phrases, _ = _renumbered(mentions)

    taken = np.zeros(len(tokens.word), bool)
    taken[ranges(names.starts, names.sizes)] = True
    dates = _dates(reading, names, taken)
    keywords, words, word_counts = _keywords(tagged, taken)
    features = Features(
        ids=reading.ids,
        times=reading.times,
        groups=reading.groups,
        traits=reading.traits,
        reporting=reading.reporting,
        statements=reading.statements,
        entities=_field(tokens, names.where(is_entity), uses[is_entity]),
        dates=dates,
        locations=_field(tokens, names.where(is_place), uses[is_place]),
        keywords=keywords,
        mentions=_field(tokens, mentions, signs),
        forms=np.zeros(0, np.int32),  # They are known once there is a vocabulary.
    )
    return features, Usages(len(reading.ids), used_names, name_counts, used_phrases, words, word_counts)


def _renumbered(matches: Matches) -> tuple[Matches, np.ndarray, np.ndarray]:
    """The matches in the shard's own numbers, the row that each number stands for, and how often it is used."""
    rows, numbers, counts = np.unique(matches.rows, return_inverse=True, return_counts=True)
    return matches._replace(rows=numbers), rows, counts


def _field(tokens: Tokens, matches: Matches, uses: np.ndarray) -> Field:
    offsets = np.searchsorted(matches.starts, tokens.offsets).astype(np.int32)
    return Field(offsets, matches.rows.astype(np.int32), *matches.characters(tokens), uses)


def _keywords(tagged: Tagged, taken: np.ndarray) -> tuple[Field, list[str], np.ndarray]:
    """The nouns, verbs, adjectives and words of hashtags that are not taken; with `Usages.words` and their counts."""
    tokens, tags = tagged.tokens, tagged.tags
    has_content = np.array([len(word) > 1 and word not in STOP_WORDS for word in tokens.words], bool)[tokens.word]
    has_content &= tokens.shape < Shape.NUMBER
    has_content &= (tags.part <= Part.ADJECTIVE) | (tokens.hashtag > 0)
    at = np.flatnonzero(has_content & ~taken)
    keywords, words, counts = _renumbered(Matches(at, at + 1, tokens.word[at]))

    verb, adjective, hashtag = tags.part[at] == Part.VERB, tags.part[at] == Part.ADJECTIVE, tokens.hashtag[at] > 0
    namelike = tags.chance[at] >= NAMELIKE
    uses = verb * np.uint8(Use.VERB) | adjective * np.uint8(Use.ADJECTIVE) | hashtag * np.uint8(Use.HASHTAG)
    by_use = [np.bincount(keywords.rows, marked, len(words)) for marked in (verb, adjective, hashtag, namelike)]
    spelled = [tokens.words[word] for word in words.tolist()]
    return _field(tokens, keywords, uses), spelled, np.column_stack([counts, *by_use])


def _dates(reading: Reading, names: Matches, taken: np.ndarray) -> Field:
    """Also marks the words of dates as taken. A day inside a longer name is no date."""
    tokens = reading.tagged.tokens
    tweet, start, end, _ = reading.days.T
    token_positions = (owners(tokens.offsets).astype(np.int64) << 32) + tokens.start
    firsts = np.searchsorted(token_positions, (tweet << 32) + start)
    afters = np.searchsorted(token_positions, (tweet << 32) + end)
    taken[ranges(firsts, afters - firsts)] = True

    in_name = np.zeros(len(taken), bool)
    longer = names.where(names.sizes > 1)
    in_name[ranges(longer.starts, longer.sizes)] = True
    stated = reading.days[sums(in_name, firsts, afters) < afters - firsts]
    return date_field(stated, reading.times)
