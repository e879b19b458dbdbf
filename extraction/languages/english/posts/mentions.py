"""Every place where a post may name somebody or somewhere, with the signs of what the name is there."""

import numpy as np

from extraction.languages.english.names.lookup import Found, Index
from extraction.languages.english.names.matching import Matches, enclosing_sizes
from extraction.languages.english.posts.usage import Usage
from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Kind, Part
from extraction.languages.english.words.tokens import POSSESSIVE, Shape
from extraction.languages.english.words.word_classes import CONTESTS, TITLES
from extraction.languages.posts import Sign, Use
from extraction.pipeline.arrays import ranges, shifted, sums

POSSIBLE, LIKELY, SURE = 5, 40, 80  # The tagger's percentages.
KIND_SIGNS = {Kind.PERSON: Sign.PERSON, Kind.ORGANISATION: Sign.ORGANISATION, Kind.PLACE: Sign.PLACE}


def find_mentions(
    tagged: Tagged, found: Found, listed_names: np.ndarray, tagger_names: Matches, index: Index
) -> tuple[Matches, np.ndarray]:
    """The mentions in text order, and their `Sign`s. `listed_names` has the entry of each of `found.listed`."""
    tokens, count = tagged.tokens, len(tagged.tokens.word)
    mentions = found.possible.where(np.argsort(found.possible.starts, kind="stable"))
    uses = Usage(tokens).of(mentions.starts, mentions.ends)
    chance = sums(tagged.tags.chance, mentions.starts, mentions.ends) // mentions.sizes
    listed_sizes = enclosing_sizes(mentions, found.listed, count)
    tagged_sizes = enclosing_sizes(mentions, tagger_names, count)
    is_listed = listed_sizes == mentions.sizes
    is_demonym = index.is_demonym[mentions.rows]

    # Where a person has said what the words are, no other reading of them is in the running.
    blocked = found.listed.where(np.append(index.is_blocked, False)[listed_names])
    entered = found.listed.where(index.entered[found.listed.rows])
    settled = _overlap(mentions, blocked, count) | (_overlap(mentions, entered, count) & ~is_listed)
    kept = (is_listed | is_demonym | (chance >= POSSIBLE)) & ~settled & ~credits_a_handle(uses)
    signs = {
        Sign.LISTED: is_listed,
        Sign.IN_LISTED: listed_sizes > mentions.sizes,
        Sign.TAGGED: tagged_sizes == mentions.sizes,
        Sign.IN_TAGGED: tagged_sizes > mentions.sizes,
        Sign.LIKELY: chance >= LIKELY,
        Sign.SURE: chance >= SURE,
        **_signs_in_sentence(tagged, mentions),
    }
    flags = uses.astype(np.uint32)
    for sign, marked in signs.items():
        flags |= marked * np.uint32(sign)
    return mentions.where(kept), flags[kept]


def credits_a_handle(uses: np.ndarray) -> np.ndarray:
    """Whoever is retweeted or credited by handle is not what the tweet is about."""
    both = (Use.SOURCE | Use.HANDLE).value
    return uses & both == both


def _overlap(mentions: Matches, others: Matches, tokens: int) -> np.ndarray:
    covered = np.zeros(tokens, bool)
    covered[ranges(others.starts, others.sizes)] = True
    return sums(covered, mentions.starts, mentions.ends) > 0


def _signs_in_sentence(tagged: Tagged, mentions: Matches) -> dict[Sign, np.ndarray]:
    tokens, part, lasts = tagged.tokens, tagged.tags.part, mentions.ends - 1

    def after(marked: np.ndarray) -> np.ndarray:
        return shifted(marked, tokens.offsets, -1, False)[mentions.starts]

    def before(marked: np.ndarray) -> np.ndarray:
        return shifted(marked, tokens.offsets, 1, False)[lasts]

    kinds, contest = tagged.tags.kind[lasts], tokens.are(*CONTESTS)
    return {
        **{sign: kinds == kind for kind, sign in KIND_SIGNS.items()},
        Sign.ADJECTIVE: part[lasts] == Part.ADJECTIVE,
        Sign.ACTS: before(part == Part.VERB),
        Sign.OWNS: before(tokens.are(POSSESSIVE)),
        Sign.MODIFIES: before(part <= Part.PROPER),
        Sign.MODIFIED: after((part == Part.PROPER) & ~tokens.are(*TITLES)),
        Sign.GOVERNED: after(part == Part.PREPOSITION),
        Sign.CONTENDS: after(contest) | before(contest | (tokens.shape == Shape.NUMBER)),
    }
