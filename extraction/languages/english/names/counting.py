"""Counting how a shard's texts use each word and each likely name."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from extraction.languages.english.names.matching import Matches, enclosing_sizes, occurrences, span_keys, tagged_names
from extraction.languages.english.names.phrase_counts import Count, PhraseCounts
from extraction.languages.english.posts.usage import Usage
from extraction.languages.english.tagging.clues import Style, openers, styles
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens
from extraction.languages.english.words.word_classes import STOP_WORDS
from extraction.languages.english.words.wordlist import wordlist
from extraction.languages.posts import Use
from extraction.pipeline.arrays import find, offsets_of, owners, ranges, row_sums, shifted, sums

LEAST_PAIR = 3  # Uses from which any two words in a row are counted.
LONGEST_NAME = 6  # In words, for names that are gathered. A dictionary's may be longer.
SPELLED_VOTES = 3  # Against one for a name all in capitals, which is more often shouted than spelled so.


def few_of_each(groups: np.ndarray) -> np.ndarray:
    """Marks the 1st, 4th, 16th... copy of each text, since a thousand retweets say little more than one does."""
    order = np.argsort(groups, kind="stable")
    first_copy = np.searchsorted(groups[order], groups[order])
    copy_number = np.empty(len(groups), np.int64)
    copy_number[order] = np.arange(len(groups)) - first_copy + 1
    return np.isin(copy_number, 4 ** np.arange(12))


def count_phrases(texts: Sequence[str], tagged: Tagged, counted: np.ndarray, sought: np.ndarray) -> PhraseCounts:
    """Count words, common pairs, the tagger's names and the sought phrases (keys) in the texts marked as counted."""
    tokens = tagged.tokens
    in_counted = counted[owners(tokens.offsets)]
    wanted = in_counted & (tokens.shape < Shape.MARK) & ~_cut_short(tokens)
    names = tagged_names(tagged)
    is_single = (wanted & (tokens.shape != Shape.NUMBER)) | (in_counted & (tokens.shape == Shape.HANDLE))
    singles = np.flatnonzero(is_single)
    phrase_keys, phrases = _longer_phrases(tagged, names, wanted, sought)

    # Words and longer phrases share one numbering, from which the unused are dropped.
    rows = np.concatenate([tokens.word[singles], phrases.rows + len(tagged.keys)])
    used = np.bincount(rows, minlength=len(tagged.keys) + len(phrase_keys)) > 0
    keys = np.append(tagged.keys, phrase_keys)[used]
    renumbered = np.cumsum(used) - 1
    matches = Matches(np.append(singles, phrases.starts), np.append(singles + 1, phrases.ends), renumbered[rows])
    one_of_each = np.empty(len(keys), np.int64)
    one_of_each[matches.rows] = np.arange(len(rows))
    examples = matches.where(one_of_each)

    evidence = _evidence(tagged, matches, names)
    counts = np.zeros((len(keys), Count.TOGETHER + 1), np.int32)
    for column, values in evidence.items():
        counts[:, column] = np.bincount(matches.rows, values, len(keys))
    counts[:, Count.TOGETHER] = _together(tokens, wanted, examples)
    as_names = matches.where(evidence[Count.TAGGED] | evidence[Count.CAPITAL])
    written, votes = _written(texts, tokens, as_names, len(keys))
    return PhraseCounts(keys, _spelled(tokens, examples), counts, written, votes)


def _cut_short(tokens: Tokens) -> np.ndarray:
    """The last word of a tweet that trails off may be half a word."""
    last = shifted(tokens.shape == Shape.LINK, tokens.offsets, 1, True)
    return shifted(tokens.are("...") & last, tokens.offsets, 1, False)


def _longer_phrases(
    tagged: Tagged, names: Matches, wanted: np.ndarray, sought: np.ndarray
) -> tuple[np.ndarray, Matches]:
    """The keys of the phrases of several words that are worth counting, and where they stand."""
    name_keys = span_keys(tagged, names.starts, names.ends)[names.sizes > 1]
    keys = np.unique(np.concatenate([name_keys, _common_pairs(tagged, wanted), sought]))
    found = occurrences(tagged, keys, range(2, LONGEST_NAME + 1))
    # Hashtags are piled up in any order, so one that follows a name is seldom a part of it.
    piled = sums(tagged.tokens.hashtag == Hashtag.FIRST_WORD, found.starts + 1, found.ends) > 0
    return keys, found.where(wanted[found.starts] & wanted[found.ends - 1] & ~piled)


def _common_pairs(tagged: Tagged, wanted: np.ndarray) -> np.ndarray:
    tokens = tagged.tokens
    content = wanted & ~tokens.are(*STOP_WORDS)
    starts = np.flatnonzero(content & shifted(content, tokens.offsets, 1, False))
    keys, counts = np.unique(span_keys(tagged, starts, starts + 2), return_counts=True)
    return keys[counts >= LEAST_PAIR]


def _together(tokens: Tokens, wanted: np.ndarray, phrases: Matches) -> np.ndarray:
    """For each phrase, go through the tweets that have the rarer of its end words, and look for the other."""
    stride = len(tokens.offsets)  # A posting is a word and a tweet that has it: word * stride + tweet.
    postings = np.sort(tokens.word[wanted].astype(np.int64) * stride + owners(tokens.offsets)[wanted])
    postings = postings[np.diff(postings, prepend=-1) > 0]  # `np.unique` hashes them first, which is far slower.
    tweets_with = np.bincount(postings // stride, minlength=len(tokens.words))
    first, last = tokens.word[phrases.starts].astype(np.int64), tokens.word[phrases.ends - 1]
    first_is_rarer = tweets_with[first] <= tweets_with[last]
    rarer, commoner = np.where(first_is_rarer, first, last), np.where(first_is_rarer, last, first)
    tries = tweets_with[rarer] * (phrases.sizes > 1)
    tweets = postings[ranges(offsets_of(tweets_with)[rarer], tries)] % stride
    has_both = find(postings, np.repeat(commoner, tries) * stride + tweets) >= 0
    return row_sums(has_both, offsets_of(tries))


def _evidence(tagged: Tagged, matches: Matches, names: Matches) -> dict[int, np.ndarray]:
    """What each match adds to each `Count`."""
    tokens, tags = tagged.tokens, tagged.tags
    firsts, lasts, sizes = matches.starts, matches.ends - 1, matches.sizes
    name_sizes = enclosing_sizes(matches, names, len(tokens.word))
    everyday = np.fromiter(map(wordlist().is_ordinary, tokens.words), bool, len(tokens.words))[tokens.word]
    uses = Usage(tokens).of(firsts, matches.ends)
    handle, source, setting = (uses & use.value > 0 for use in (Use.HANDLE, Use.SOURCE, Use.SETTING))

    only_a_part = (sizes == 1) & (name_sizes > 1) & everyday[firsts]
    alone = ~only_a_part & ~handle
    chance = sums(tags.chance, firsts, matches.ends) // sizes * alone

    in_sentence = styles(tokens)[owners(tokens.offsets)] == Style.SENTENCE
    capital_would_tell = in_sentence & ~openers(tokens) & (tokens.hashtag == Hashtag.NO)
    shouted = (tokens.shape == Shape.UPPER) & everyday
    telling = alone & capital_would_tell[firsts] & ~shouted[firsts] & ~shouted[lasts]
    capital = tokens.shape != Shape.LOWER
    kinds = tags.kind[lasts]
    return {
        Count.SEEN: ~handle,
        Count.ALONE: alone,
        Count.TAGGED: name_sizes == sizes,
        Count.CHANCE: chance,
        Count.SETTING: alone & setting,
        Count.SOURCE: alone & source,
        Count.TELLING: telling,
        Count.CAPITAL: telling & capital[firsts] & capital[lasts],
        Count.HANDLE: handle & ~source,
        **{Count.KINDS + kind: chance * (kinds == kind) for kind in Kind},
    }


def _spelled(tokens: Tokens, phrases: Matches) -> list[str]:
    words = [tokens.words[word] for word in tokens.word[ranges(phrases.starts, phrases.sizes)].tolist()]
    return [" ".join(words[start:end]) for start, end in pairwise(offsets_of(phrases.sizes).tolist())]


def _written(texts: Sequence[str], tokens: Tokens, matches: Matches, phrases: int) -> tuple[list[str], np.ndarray]:
    """The commonest way in which each phrase is written with a capital, and the votes for it."""
    in_lower_case = tokens.shape[matches.ends - 1] == Shape.LOWER
    run_together = (matches.sizes > 1) & (sums(tokens.hashtag, matches.starts, matches.ends) > 0)
    matches = matches.where(~in_lower_case & ~run_together)
    starts, ends = matches.characters(tokens)
    tweets = owners(tokens.offsets)[matches.starts]
    uses = zip(matches.rows.tolist(), tweets.tolist(), starts.tolist(), ends.tolist(), strict=True)
    seen = Counter((row, texts[tweet][start:end]) for row, tweet, start, end in uses)
    written, votes = [""] * phrases, [0] * phrases
    for (row, form), count in seen.items():
        weight = count if form.isupper() or form[0].islower() else SPELLED_VOTES * count
        if weight > votes[row]:
            written[row], votes[row] = " ".join(form.split()), weight
    return written, np.array(votes, np.int64)
