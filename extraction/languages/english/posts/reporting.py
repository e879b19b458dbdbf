"""How far a post reports a happening: 0 for a remark or an advert, a half for news in general, 1 for a specific fact.

`training.posts.reporting` fits it.
"""

from functools import cache

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from extraction.languages.english.tagging.tagged import Tagged
from extraction.languages.english.tagging.tagger import Part, Span
from extraction.languages.english.words.tokens import Hashtag, Shape
from extraction.languages.english.words.wordlist import DATA, lines
from extraction.pipeline.arrays import offsets_of, owners, shifted

FILE = DATA / "reporting.npz"
# Each token is of one class. A pair of classes is a clue that holds on any subject: a name, and then a verb.
CLASSES = [*(part.name for part in Part), "NAME", "NUMBER", "MARK", "HASHTAG", "START"]
NAME, NUMBER, MARK, HASHTAG, START = range(len(Part), len(CLASSES))
PAIRS = [f"{first} {second}" for first in CLASSES for second in CLASSES]


def clues_of(tagged: Tagged) -> tuple[csr_array, list[str]]:
    """Posts by clues, and the clues. Capitals, links and handles are none, since many collections come without them."""
    tokens, post_count = tagged.tokens, len(tagged.tokens.offsets) - 1
    kinds = {
        HASHTAG: tokens.hashtag != Hashtag.NO,
        NUMBER: tokens.shape == Shape.NUMBER,
        MARK: tokens.shape == Shape.MARK,
        NAME: tagged.tags.span != Span.OUTSIDE,
    }
    counted = (tokens.shape < Shape.LINK) & ~tokens.are("rt", ":")
    classes = np.select(list(kinds.values()), list(kinds), tagged.tags.part.astype(int))[counted]
    posts, words = owners(tokens.offsets)[counted], tokens.word[counted]
    lengths = np.bincount(posts, minlength=post_count)
    pairs = shifted(classes, offsets_of(lengths), -1, START) * len(CLASSES) + classes

    # Which name a post has must not matter: it would tie the model to the subjects that it was fitted on.
    telling = ~np.isin(classes, (NAME, NUMBER, HASHTAG))
    rows, columns = np.append(posts, posts[telling]), np.append(pairs, len(PAIRS) + words[telling])
    # A long post says more than a short one, but not in proportion.
    weights = (lengths[rows] + 4.0) ** -0.5
    clues = [*PAIRS, *tokens.words]
    return csr_array((weights, (rows, columns)), shape=(post_count, len(clues))), clues


@cache
def _model() -> tuple[dict[str, float], float]:
    with np.load(FILE) as file:
        return dict(zip(lines(file["clues"]), file["weights"].tolist(), strict=True)), float(file["bias"])


def reporting(tagged: Tagged) -> np.ndarray:
    (matrix, clues), (weights, bias) = clues_of(tagged), _model()
    return expit(matrix @ np.array([weights.get(clue, 0.0) for clue in clues]) + bias).astype(np.float32)
