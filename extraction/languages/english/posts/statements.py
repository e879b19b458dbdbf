"""What a post states, without the "RT @name:" before it and the links and credits after it."""

import numpy as np

from extraction.languages.english.words.tokens import Shape, Tokens
from extraction.pipeline.arrays import offsets_of, owners, shifted

FEWEST_WORDS = 4  # A credit or a link bounds the statement only if that leaves it so many words.
CLOSING = (".", "!", "?", '"', "'", ")", "%", "...")


def statements(tokens: Tokens) -> np.ndarray:
    """For each post, the code points at which its statement starts and ends."""
    offsets, posts = tokens.offsets, owners(tokens.offsets)

    def after(marked: np.ndarray, at_edge: bool = False) -> np.ndarray:
        return shifted(marked, offsets, -1, at_edge)

    handle, link, passing_on = tokens.shape == Shape.HANDLE, tokens.shape == Shape.LINK, tokens.are("rt", "mt")
    before_colon = shifted(tokens.are(":"), offsets, 1, False)
    credit = handle & (after(passing_on) | after(tokens.are('"'), at_edge=True) & before_colon)
    in_prefix = credit | after(credit) & tokens.are(":", "-") | passing_on & after(np.zeros_like(handle), at_edge=True)
    word = (tokens.shape < Shape.MARK) & ~passing_on & ~tokens.are("via")
    word |= handle & after(word)
    words_before = offsets_of(word)

    # Both bounds are tokens. Where a post has several, assigning in order leaves the last one assigned.
    firsts, ends = offsets[:-1].copy(), offsets[1:].copy()
    words_after = words_before[ends[posts]] - words_before[1:]
    opens_the_post = (words_before[:-1] == words_before[firsts[posts]]) & (words_after > 0)
    (prefixes,) = np.nonzero(in_prefix & (words_after >= FEWEST_WORDS) | (in_prefix | link) & opens_the_post)
    firsts[posts[prefixes]] = prefixes + 1
    words_so_far = words_before[:-1] - words_before[firsts[posts]]
    (links,) = np.nonzero(link & (words_so_far >= FEWEST_WORDS))
    ends[posts[links[::-1]]] = links[::-1]

    (fit_to_end,) = np.nonzero((word | after(word) & tokens.are(*CLOSING)) & (np.arange(len(word)) < ends[posts]))
    lasts = ends - 1
    lasts[posts[fit_to_end]] = fit_to_end
    token_ends = tokens.start + tokens.length
    # A hashtag's sign is in no token, so the statement starts after the space that follows its prefix.
    after_prefix = np.minimum(token_ends[firsts - 1] + 1, tokens.start[firsts])
    return np.column_stack([np.where(firsts > offsets[:-1], after_prefix, 0), token_ends[lasts]]).astype(np.int32)
