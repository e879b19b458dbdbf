"""A shard's tokens sorted into the four slots, in the numbers of the shard's own words."""

from functools import reduce

import numpy as np

from extraction.languages.chinese.posts import word_classes
from extraction.languages.chinese.posts.reading import Reading
from extraction.languages.chinese.posts.vocabulary import Roles
from extraction.languages.chinese.posts.words import Part, Tokens
from extraction.languages.post_parts import date_field
from extraction.languages.posts import Features, Field, Known, Numbering, Sign, Use
from extraction.pipeline.arrays import offsets_of, owners, shifted

# The event model is made for posts of a sentence, and a Weibo post may be an essay. It is given a post's key terms.
KEY_TERMS = 8
REPEATED = 1.0  # What a term's keyness gains for each tenfold of its uses in the post,
LATE = 0.3  # and loses for each tenfold of the way to its first use,
OPENING = 30  # in steps of this many characters.
LEAD = 80  # Characters. A name that comes later and is no key term is mentioned only in passing.
LIKELY, SURE = 0.4, 0.7


def fill_slots(reading: Reading, numbering: Numbering, roles: Roles) -> Features:
    tokens, outside_dates = reading.tokens, ~reading.in_date
    is_name = (numbering.names >= 0)[tokens.word] & outside_dates
    is_keyword = (numbering.stems >= 0)[tokens.word] & outside_dates
    is_mention = (numbering.spellings >= 0)[tokens.word] & outside_dates
    types, parts = roles.types[tokens.word], tokens.parts
    is_place = types == Known.PLACE.value
    is_key = _key_terms(tokens, is_name | is_keyword, roles.keyness)

    is_mention &= (tokens.start < LEAD) | is_key

    signs = _flags(_signs(reading, parts, types, is_name))
    name_uses = signs.astype(np.uint8)  # The lowest flags of a `Sign` are those of a `Use`.
    word_uses = {Use.VERB: parts == Part.VERB, Use.ADJECTIVE: parts == Part.ADJECTIVE, Use.HASHTAG: reading.in_hashtag}
    return Features(
        ids=reading.ids,
        times=reading.times,
        groups=reading.groups,
        traits=reading.traits,
        reporting=reading.reporting,
        statements=reading.statements,
        entities=_field(tokens, is_key & is_name & ~is_place, name_uses),
        dates=date_field(reading.days, reading.times),
        locations=_field(tokens, is_key & is_name & is_place, name_uses),
        keywords=_field(tokens, is_key & is_keyword, _flags(word_uses).astype(np.uint8)),
        mentions=_field(tokens, is_mention, signs),
        forms=np.zeros(0, np.int32),  # They follow from the numbering.
    )


def _key_terms(tokens: Tokens, is_term: np.ndarray, keyness: np.ndarray) -> np.ndarray:
    """Which tokens are uses of the terms that say most of what their post is about."""
    at = np.flatnonzero(is_term)
    posts, words = owners(tokens.offsets)[at], tokens.word[at]
    pairs = posts.astype(np.int64) * len(tokens.words) + words
    _, firsts, pair_at, uses = np.unique(pairs, return_index=True, return_inverse=True, return_counts=True)
    lateness = np.log10(1 + tokens.start[at[firsts]] / OPENING)
    merits = keyness[words[firsts]] + REPEATED * np.log10(uses) - LATE * lateness

    best_first = np.lexsort((firsts, -merits, posts[firsts]))
    ranks = np.empty(len(firsts), int)
    ranks[best_first] = np.arange(len(firsts)) - offsets_of(np.bincount(posts[firsts]))[posts[firsts][best_first]]
    is_key = np.zeros(len(is_term), bool)
    is_key[at] = ranks[pair_at] < KEY_TERMS
    return is_key


def _signs(reading: Reading, parts: np.ndarray, types: np.ndarray, is_name: np.ndarray) -> dict[Sign, np.ndarray]:
    """What each token would show of a name."""
    tokens, is_place = reading.tokens, types == Known.PLACE.value

    def after(marked: np.ndarray) -> np.ndarray:
        return shifted(marked, tokens.offsets, -1, False)

    def before(marked: np.ndarray) -> np.ndarray:
        return shifted(marked, tokens.offsets, 1, False)

    is_credited = after(tokens.among(word_classes.CREDITING)) | before(tokens.among(word_classes.REPORTING))
    contest = tokens.among(word_classes.CONTESTS)
    is_likely = is_name | (reading.chance >= LIKELY)
    return {
        Sign.HASHTAG: reading.in_hashtag,
        # Chinese needs no preposition to say where: 四川地震.
        Sign.SETTING: is_place & (after(tokens.among(word_classes.SETTINGS)) | after(is_place) | before(is_place)),
        Sign.SOURCE: is_credited | (types == Known.OUTLET.value),
        Sign.LISTED: is_name,
        Sign.TAGGED: is_likely,
        Sign.LIKELY: is_likely,
        Sign.SURE: is_place | (reading.chance >= SURE),
        Sign.PERSON: is_likely & (types == Known.PERSON.value),
        Sign.ORGANISATION: is_likely & (types == Known.ORGANISATION.value),
        Sign.PLACE: is_place,
        Sign.ACTS: before(parts == Part.VERB),
        Sign.OWNS: before(tokens.are("的")),
        Sign.MODIFIES: before(parts == Part.NOUN) & ~before(is_place),
        Sign.GOVERNED: after(tokens.among(word_classes.PREPOSITIONS)),
        Sign.CONTENDS: after(contest) | before(contest),
    }


def _flags(marks: dict[Sign, np.ndarray] | dict[Use, np.ndarray]) -> np.ndarray:
    return reduce(np.bitwise_or, (marked * np.uint32(flag) for flag, marked in marks.items()))


def _field(tokens: Tokens, kept: np.ndarray, uses: np.ndarray) -> Field:
    at = np.flatnonzero(kept)
    offsets = np.searchsorted(at, tokens.offsets).astype(np.int32)
    return Field(offsets, tokens.word[at], tokens.start[at], tokens.end[at], uses[at])
